// Memory from new must not go to free.
// flags: --checked
#include <cstdlib>

int main() { std::free(new int); }
