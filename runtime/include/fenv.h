#pragma once
#include <cfenv>
