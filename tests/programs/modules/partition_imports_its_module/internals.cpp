module words:internals;
import words;
int words::twice() { return 2 * length("abc"); }
