// Each module has its own `factor`, which its implementation units and its templates find.
#include <cstdio>
import imperial;
import metric;

int factor() { return 1; }

int main() { std::printf("%d %s, %g in, %d\n", centimetres(2), small_unit(), inches(0.5), factor()); }
