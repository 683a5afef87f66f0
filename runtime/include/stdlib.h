#pragma once
#include <cstdlib>

using std::abs, std::div;
