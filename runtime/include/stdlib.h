#pragma once
#include <cstdlib>

using std::abs; using std::div;
