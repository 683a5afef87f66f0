#pragma once
#include <csetjmp>
