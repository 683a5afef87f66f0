export module words;
import std;
export namespace words { using Word = std::string; void show(const Word& word); int twice(); }
namespace words { int length(const Word& word); }
int words::length(const Word& word) { return word.size(); }
void words::show(const Word& word) { std::println("{}", length(word)); }
