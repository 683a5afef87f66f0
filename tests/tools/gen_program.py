#!/usr/bin/env python3
"""Prints a random C++ program with no undefined behaviour: gen_program.py SEED

It mixes arithmetic, control flow, aliasing, structs by value, virtual calls and exceptions, and prints a checksum
after each step. `compare_programs.py` builds such programs with g++ and with minicpp at every level.
"""

import random
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace

INTEGERS = ["bool", "signed char", "unsigned char", "short", "unsigned short", "int", "unsigned", "long", "u64"]
FLOATS = ["float", "double"]
WORDS = ["int", "unsigned", "long", "u64"]
CONSTANTS = [0, 1, 2, 3, 7, 8, 10, 31, 32, 127, 128, 255, 1000, 65535, 1000000007, 2**31 - 1, 2**32, 2**63 - 1]
DIVISORS = [2, 3, 5, 7, 8, 10, 19, 641, 1024, 1000000007, 2**31 - 1]
STRUCT_COUNT, CLASS_COUNT, FUNCTION_COUNT, ARRAY_LENGTH = 4, 4, 10, 6

INCLUDES = """\
#include <errno.h>
#include <setjmp.h>
#include <cstdio>
#include <cstring>
#include <new>
extern "C" double sqrt(double) noexcept, log(double) noexcept, fabs(double) noexcept, floor(double) noexcept;
extern "C" float sqrtf(float) noexcept;
extern "C" int mallopt(int, int) noexcept;
extern "C" void* mmap(void*, unsigned long, int, int, int, long) noexcept;
"""

PRELUDE = """\
typedef unsigned long u64;
inline u64 checksum;
inline int fuel;
inline void mix(u64 value) { checksum = (checksum ^ value) * 1099511628211ul + (checksum >> 29); }
inline u64 bits(double value) { u64 result; std::memcpy(&result, &value, 8); return result; }
template <class T> const T& pick(const T& a, const T& b) { return a < b ? b : a; }
struct Guard {
    u64 id;
    explicit Guard(u64 id) : id(id) { mix(id); }
    Guard(const Guard&) = delete;
    ~Guard() { mix(~id); }
};
struct Fault { int code; };
struct Worse : Fault {};
struct Base {
    int state = 1;
    virtual int step(int input) { return state ^= input; }
    virtual ~Base() { mix(state); }
};
struct Side {
    unsigned extra = 2;
    virtual unsigned peek() const { return extra; }
    virtual ~Side() {}
};
inline int global_int = 5;
inline unsigned global_unsigned = 6;
inline long global_array[6] = {1, -2, 3};
// Hides a value from the optimiser.
template <class T> T opaque(T value) { volatile T copy = value; return copy; }
// One of four pages, with unreadable ones on either side.
__attribute__((noinline)) inline char* page(int number) {
    static char* pages[4];
    if (pages[number]) return pages[number];
    char* fence = (char*)mmap(nullptr, 3 * 4096, 0, 0x22, -1, 0);
    return pages[number] = (char*)mmap(fence + 4096, 4096, 3, 0x32, -1, 0);
}
"""


@dataclass
class Program:
    """Some files that start with the same header. Joined, they are the same program."""

    header: str
    files: list[str]

    def sources(self) -> list[str]:
        return [INCLUDES + self.header + file for file in self.files]

    def code(self) -> str:
        return self.header + "".join(self.files)

    def as_one_file(self) -> str:
        return INCLUDES + self.code()


@dataclass
class Scope:
    """What a statement may use. Each place is an lvalue and its type."""

    places: list[tuple[str, str]]
    objects: list[str] = field(default_factory=list)
    depth: int = 0
    in_loop: bool = False
    exit: str = "return 0;"

    def inner(self) -> "Scope":
        return replace(self, places=list(self.places), objects=list(self.objects), depth=self.depth + 1)


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.names = 0
        self.structs: list[list[str]] = []
        # The struct that each function takes and returns.
        self.functions: list[int] = []
        self.classes = 0
        # The functions that the header only declares.
        self.definitions: list[str] = []

    def program(self) -> Program:
        parts = [PRELUDE]
        parts += [self.struct() for _ in range(STRUCT_COUNT)]
        parts += [self.function() for _ in range(FUNCTION_COUNT // 2)]
        parts += [self.derived_class() for _ in range(CLASS_COUNT)]
        parts += [self.function() for _ in range(FUNCTION_COUNT // 2)]
        return self.divide("\n".join(parts) + "\n", self.definitions, self.steps())

    def divide(self, header: str, definitions: list[str], steps: list[str]) -> Program:
        """Spreads the definitions, and a `main` that takes the steps, over one file or a few."""
        files = [""] * self.random.choice([1, 1, 1, 2, 3])
        for definition in [*definitions, "\n".join(["int main() {", *steps, "return 0;", "}"])]:
            files[self.random.randrange(len(files))] += definition + "\n"
        return Program(header, files)

    def name(self) -> str:
        self.names += 1
        return f"v{self.names}"

    # Declarations.

    def struct(self) -> str:
        types = self.random.choices([*INTEGERS, *FLOATS, "int"], k=self.random.randint(1, 5))
        self.structs.append(types)
        members = " ".join(f"{type_} m{index};" for index, type_ in enumerate(types))
        return f"struct S{len(self.structs) - 1} {{ {members} }};"

    def members(self, struct: int, variable: str) -> list[tuple[str, str]]:
        return [(f"{variable}.m{index}", type_) for index, type_ in enumerate(self.structs[struct])]

    def global_scope(self) -> Scope:
        return Scope([("global_int", "int"), ("global_unsigned", "unsigned"), ("global_array[2]", "long")])

    def function(self) -> str:
        struct, narrow = self.random.randrange(STRUCT_COUNT), self.random.choice(INTEGERS)
        scope = replace(self.global_scope(), objects=["object"], exit="return s;")
        scope.places += [*self.members(struct, "s"), ("a", narrow), ("(*p)", "int"), ("r", "int")]
        body = self.block(scope, self.random.choice([1, 3, 8]))
        prefix = self.random.choice(["", "static ", "inline "])
        self.functions.append(struct)
        parameters = f"S{struct} s, {narrow} a, int* p, int& r, Base* object"
        head = f"{prefix}S{struct} f{len(self.functions) - 1}({parameters})"
        definition = f"{head} {{\n{body}return s;\n}}"
        if prefix:
            return definition
        self.definitions.append(definition)
        return f"{head};"

    def derived_class(self) -> str:
        bases = self.random.choice(["Base", "Side, Base", "virtual Base", "Side, virtual Base", "Base, virtual Side"])
        scope = replace(self.global_scope(), depth=2)
        scope.places += [("state", "int"), ("input", "int"), ("own", "long")]
        body = self.block(scope, self.random.choice([0, 1, 3]))
        step = f"int step(int input) override {{\n{body}return {self.expression(scope, 2)};\n}}"
        peek = "unsigned peek() const override { return extra + unsigned(own); }" if "Side" in bases else ""
        self.classes += 1
        return f"struct D{self.classes - 1} : {bases} {{\nlong own = {self.classes};\n{step}\n{peek}\n}};"

    def steps(self) -> list[str]:
        steps = []
        for index in range(FUNCTION_COUNT):
            scope = replace(self.global_scope(), objects=["(&object)"])
            steps.append(
                f"fuel = 200;\ntry {{\nD{index % CLASS_COUNT} object;\n{self.call(scope, index)}\n}} "
                f'catch (...) {{ mix(1); }}\nstd::printf("{index} %lx %d %u\\n", checksum, global_int, global_unsigned);'
            )
        return steps

    # Expressions have no side effects, so the order of their evaluation does not matter.

    def expression(self, scope: Scope, depth: int) -> str:
        choose = self.random.choice
        if depth == 0 or self.random.random() < 0.15:
            if self.random.random() < 0.25:
                return f"({choose(INTEGERS)})({choose(['', '-'])}{choose(CONSTANTS)}l)"
            place, type_ = choose(scope.places)
            return f"bits({place})" if type_ in FLOATS else place
        left, right = self.expression(scope, depth - 1), self.expression(scope, depth - 1)
        word, unsigned = choose(WORDS), choose(["unsigned", "u64"])
        count = choose([f"({right} & 31)", str(self.random.randrange(32))])
        rotation = self.random.randrange(1, 32)
        return choose(
            [
                f"({choose(INTEGERS)})(({unsigned}){left} {choose('+-*')} ({unsigned}){right})",
                f"(({unsigned}){left} {choose('+-*')} ({unsigned}){right})",
                f"((short){left} {choose('+-*')} (signed char){right})",
                f"({left} {choose('&|^')} {right})",
                f"(({word}){left} {choose('/%')} {choose(DIVISORS)})",
                f"(({word}){left} {choose('/%')} (({right} & 255) + 1))",
                f"(({word}){left} >> {count})",
                f"(({unsigned}){left} << {count})",
                f"((unsigned){left} << {rotation} | (unsigned){left} >> {32 - rotation})",
                f"({left} {choose(['<', '<=', '>', '>=', '==', '!='])} {right})",
                f"({left} {choose(['&&', '||'])} {right})",
                f"({self.expression(scope, depth - 1)} ? {left} : {right})",
                f"({choose(['!', '~(long)'])}{left})",
                f"pick<{word}>({left}, {right})",
                f"bits(pick<double>((int){left}, (short){right}))",
                f"(long)((int){left} * 0.375 - (short){right})",
            ]
        )

    def value(self, scope: Scope, type_: str) -> str:
        expression = self.expression(scope, self.random.randint(0, 3))
        return f"({type_})((short){expression} / 4.0f)" if type_ in FLOATS else f"({type_}){expression}"

    def int_place(self, scope: Scope) -> str:
        return self.random.choice([place for place, type_ in scope.places if type_ == "int"])

    # Statements.

    def block(self, scope: Scope, length: int) -> str:
        scope = scope.inner()
        simple: list[Callable[[Scope], str]] = [self.assignment] * 4
        simple += [self.declaration] * 3 + [self.observe, self.call, self.use_object, self.leave]
        nested: list[Callable[[Scope], str]] = [self.choice, self.choice, self.loop, self.loop, self.switch, self.try_]
        return "".join(self.random.choice(simple + nested * (scope.depth < 4))(scope) + "\n" for _ in range(length))

    def braces(self, scope: Scope) -> str:
        return f"{{\n{self.block(scope, self.random.randint(1, 4))}}}"

    def assignment(self, scope: Scope) -> str:
        place, type_ = self.random.choice(scope.places)
        operator = self.random.choice(["=", "+=", "*=", "^="] if type_ in ("unsigned", "u64") else ["="])
        return f"{place} {operator} {self.value(scope, type_)};"

    def observe(self, scope: Scope) -> str:
        return f"mix({self.expression(scope, 2)});"

    def struct_value(self, scope: Scope, struct: int) -> str:
        return f"S{struct}{{{', '.join(self.value(scope, type_) for type_ in self.structs[struct])}}}"

    def declaration(self, scope: Scope) -> str:
        name, type_, kind = self.name(), self.random.choice(INTEGERS), self.random.randrange(7)
        if kind == 0:
            return f"Guard {name}({self.expression(scope, 1)});"
        if kind == 1:
            struct = self.random.randrange(STRUCT_COUNT)
            text, places = f"S{struct} {name} = {self.struct_value(scope, struct)};", self.members(struct, name)
        elif kind == 2:
            target = f"{self.expression(scope, 1)} ? &{self.int_place(scope)} : &{self.int_place(scope)}"
            text, places = f"int* {name} = {target};", [(f"(*{name})", "int")]
        elif kind == 3:
            text = f"int {name}[{ARRAY_LENGTH}] = {{{self.value(scope, 'int')}, 4}};"
            places = [(f"{name}[1]", "int"), (f"{name}[(u64){self.expression(scope, 1)} % {ARRAY_LENGTH}]", "int")]
        elif kind == 4:
            text = f"unsigned char* {name} = (unsigned char*)&{self.int_place(scope)};"
            places = [(f"{name}[{self.random.randrange(4)}]", "unsigned char")]
        else:
            text, places = f"{type_} {name} = {self.value(scope, type_)};", [(name, type_)]
        scope.places += places
        return text

    def call(self, scope: Scope, index: int | None = None) -> str:
        if not self.functions:
            return self.observe(scope)
        index = self.random.randrange(len(self.functions)) if index is None else index
        struct, name = self.functions[index], self.name()
        arguments = [self.struct_value(scope, struct), self.expression(scope, 1), "&" + self.int_place(scope)]
        arguments += [self.int_place(scope), self.random.choice(scope.objects or ["this"])]
        results = [f"bits({place})" if type_ in FLOATS else place for place, type_ in self.members(struct, name)]
        observed = " ".join(f"mix({result});" for result in results)
        return f"if (--fuel > 0) {{ S{struct} {name} = f{index}({', '.join(arguments)}); {observed} }}"

    def use_object(self, scope: Scope) -> str:
        target, name = self.random.choice(scope.objects or ["this"]), self.name()
        choices = [
            f"if (--fuel > 0) mix({target}->step({self.value(scope, 'int')}));",
            f"if (Side* {name} = dynamic_cast<Side*>({target})) mix({name}->peek() + {name}->extra++);",
        ]
        if self.classes:
            derived = f"D{self.random.randrange(self.classes)}"
            choices.append(f"if ({derived}* {name} = dynamic_cast<{derived}*>({target})) mix({name}->own);")
            choices.append(f"{{ Base* {name} = new {derived}; {name}->state = {self.value(scope, 'int')}; delete {name}; }}")
            if self.random.random() < 0.3:
                scope.objects.append(name)
                return f"{derived} {name}_object; Base* {name} = &{name}_object;"
        return self.random.choice(choices)

    def leave(self, scope: Scope) -> str:
        ways = [scope.exit, "throw Fault{3};", "throw Worse{{4}};", f"throw {self.value(scope, 'int')};"]
        ways += ["break;", "continue;"] * (3 * scope.in_loop)
        return f"if (({self.expression(scope, 1)} & 7) == 3) {self.random.choice(ways)}"

    def choice(self, scope: Scope) -> str:
        otherwise = f" else {self.braces(scope)}" if self.random.random() < 0.5 else ""
        return f"if ({self.expression(scope, 2)}) {self.braces(scope)}{otherwise}"

    def loop(self, scope: Scope) -> str:
        name, inner = self.name(), replace(scope.inner(), depth=scope.depth, in_loop=True)
        inner.places.append((f"global_array[{name}]", "long"))
        bound = self.random.choice([str(self.random.randrange(ARRAY_LENGTH)), f"(int)({self.expression(scope, 1)} & 3)"])
        return self.random.choice(
            [
                f"for (int {name} = 0; {name} < {bound}; ++{name}) {self.braces(inner)}",
                f"for (unsigned {name} = {bound}; {name}--;) {self.braces(inner)}",
                f"{{ int {name} = 0; do {self.braces(inner)} while (++{name} < {bound}); }}",
            ]
        )

    def switch(self, scope: Scope) -> str:
        labels = [f"case {case}" for case in self.random.sample(range(-4, 12), self.random.randint(1, 6))] + ["default"]
        arms = [f"{label}: {{\n{self.block(scope, 1)}}} {self.random.choice(['break;', ''])}\n" for label in labels]
        return f"switch ((int){self.expression(scope, 2)} % 12) {{\n{''.join(arms)}}}"

    def try_(self, scope: Scope) -> str:
        clauses = [clause for clause in ["Worse&", "Fault", "int"] if self.random.random() < 0.5] or ["..."]
        handlers = [f" catch ({clause}) {{\n{self.block(scope, 1)}{self.random.choice(['', 'throw;'])}}}" for clause in clauses]
        return f"try {self.braces(scope)}{''.join(handlers)}"


if __name__ == "__main__":
    print(Generator(int(sys.argv[1])).program().as_one_file())
