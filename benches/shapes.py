"""Programs that are large in one way, each as a function of its size."""

from collections.abc import Callable


def each(size: int, line: Callable[[int], str]) -> str:
    return "".join(line(index) + "\n" for index in range(size))


def summing_main(size: int, step: Callable[[int], str]) -> str:
    return f"int main(int count, char**) {{\nlong sum = count;\n{each(size, step)}return sum == 0;\n}}\n"


def long_function(size: int) -> str:
    return summing_main(size, lambda i: f"if (sum % {i % 7 + 2}) sum += {i}; else sum ^= sum >> 3;")


def long_initialiser(size: int) -> str:
    elements = ",\n".join(str(index * 7919 % 1000) for index in range(size))
    return f"int table[] = {{{elements}}};\nint main(int count, char**) {{ return table[count] == 0; }}\n"


def deep_hierarchy(size: int) -> str:
    body = "{{ int m{0} = {0}; virtual int f() {{ return m{0}; }} }};\n"
    classes = "".join(f"struct C{depth} : C{depth - 1} {body.format(depth)}" for depth in range(1, size + 1))
    return f"struct C0 {body.format(0)}{classes}int main() {{ C0* p = new C{size}; return p->f() == 0; }}\n"


def namespaces(size: int) -> str:
    declarations = each(size, lambda i: f"namespace n{i} {{ int f{i}() {{ return {i}; }} }} using namespace n{i};")
    return declarations + summing_main(size, lambda i: f"sum += f{i}();")


def overloads(size: int) -> str:
    declarations = each(size, lambda i: f"struct S{i} {{}}; int f(S{i}) {{ return {i}; }}")
    return declarations + summing_main(size, lambda i: f"sum += f(S{i}());")


def catches(size: int) -> str:
    classes = each(size, lambda i: f"struct E{i} {{}};") + "void test(int x) { if (x) throw E7(); }\n"
    calls = each(size, lambda i: f"test(count > {i});")
    handlers = each(size, lambda i: f"catch (E{i}&) {{ return {i}; }}")
    return f"{classes}int main(int count, char**) {{\ntry {{\n{calls}}}\n{handlers}}}\n"


def records(size: int) -> str:
    table = each(size, lambda i: f'{{"w{i}", "x", {i}}},')
    return f"#include <string>\nstruct S {{ std::string a, b; int c; }};\nS table[] = {{\n{table}}};\nint main() {{}}\n"


def loops(size: int) -> str:
    main = summing_main(size, lambda i: f"for (int i = 0; i < count + {i % 50}; i++) sum += a[i] ^= {i};")
    return "int a[100];\n" + main


def members(size: int) -> str:
    fields = each(size, lambda i: f"std::string m{i};")
    main = "int main() { S* a = new S; S* b = new S(*a); *a = *b; delete a; delete b; }\n"
    return f"#include <string>\nstruct S {{\n{fields}}};\n{main}"


def call_chain(size: int) -> str:
    chain = each(size, lambda i: f'int f{i + 1}(int x) {{ if (x == {i + 7}) puts("a"); return f{i}(x + 1) ^ {i}; }}')
    main = f"int main(int count, char**) {{ return f{size}(count) == -1; }}\n"
    return f"#include <stdio.h>\nint f0(int x) {{ return x; }}\n{chain}{main}"


def project(size: int) -> dict[str, str]:
    """A header and `size` source files, each with a class that uses the library as the others do."""
    header = (
        "#include <iostream>\n#include <map>\n#include <memory>\n#include <string>\n#include <vector>\n"
        "struct Part { virtual ~Part() = default; virtual void add(const std::string&) = 0; };\n"
    ) + each(size, lambda i: f"std::unique_ptr<Part> make{i}();")
    part = """#include "parts.h"
struct Part{0} : Part {{
    std::map<std::string, std::vector<int>> seen;
    void add(const std::string& word) override {{ seen[word + "{0}"].push_back({0}); }}
    ~Part{0}() {{ for (auto& [word, list] : seen) std::cout << word << list.size() << '\\n'; }}
}};
std::unique_ptr<Part> make{0}() {{ return std::make_unique<Part{0}>(); }}
"""
    main = '#include "parts.h"\nint main() {\n' + each(size, lambda i: f'make{i}()->add("word");') + "}\n"
    return {"parts.h": header, "main.cpp": main} | {f"part{i}.cpp": part.format(i) for i in range(size)}


# What each is called, its full size, and how to write it.
SHAPES: list[tuple[str, int, Callable[[int], str]]] = [
    ("statements in a function", 20_000, long_function),
    ("initialisers", 100_000, long_initialiser),
    ("levels of a hierarchy", 1_000, deep_hierarchy),
    ("using-directives", 2_000, namespaces),
    ("overloads", 20_000, overloads),
    ("handlers", 20_000, catches),
    ("records with strings", 2_000, records),
    ("loops in a function", 2_000, loops),
    ("members", 2_000, members),
    ("functions in a chain", 2_000, call_chain),
]
