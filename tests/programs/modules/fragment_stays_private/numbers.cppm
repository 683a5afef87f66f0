module;
#include <vector>
#include "helper.h"
export module numbers;
export std::vector<int> numbers() { return {helper(), 2}; }
