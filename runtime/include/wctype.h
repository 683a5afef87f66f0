#pragma once
#include <cwctype>
