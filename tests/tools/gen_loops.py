#!/usr/bin/env python3
"""Prints a random C++ program of loops over arrays, for the loop optimiser: gen_loops.py SEED

The loops mix narrow and wide elements, selects, conditional stores and reductions, and count in every way. Each runs
several times: on arrays that are apart, that overlap at short distances, and that end where memory does.
"""

import random
import sys

from gen_program import PRELUDE, Generator, Program

INTEGERS = ["unsigned char", "signed char", "short", "unsigned short", "int", "int", "int", "unsigned", "long", "u64"]
FLOATS = ["float", "double"]
COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]
# How many elements a loop may reach on either side of those that it counts through.
MARGIN = 3

HELPERS = """\
template <class T> struct Span {
    T* data;
    T* end;
    T& operator[](long index) const { return data[index]; }
    T& at(u64 index) const { if (index >= u64(end - data)) throw 1; return data[index]; }
};
template <class T> const T& least(const T& a, const T& b) { return b < a ? b : a; }
template <class T> T clamp(T x, T low, T high) { return x > low ? (x < high ? x : high) : low; }
inline void note(double x) { mix(x == x ? bits(x) : 1); }
template <class T> __attribute__((noinline)) T* numbers(int number, int seed) {
    T* first = (T*)page(number);
    u64 state = seed * 3 + number;
    for (u64 i = 0; i < 4096 / sizeof(T); ++i) {
        state = state * 6364136223846793005ul + 1442695040888963407ul;
        first[i] = T(0.5) > 0 ? T((short)(state >> 48) / 64.0) : T((long)(state ^ state >> 32) >> (seed & 1) * 58);
    }
    return first;
}
template <class T> __attribute__((noinline)) void digest(T* first) {
    for (u64 i = 0; i < 4096 / sizeof(T); ++i) T(0.5) > 0 ? note(first[i]) : mix(first[i]);
}
"""


class Kernel:
    """One function with one loop. It writes to `out`, and reads that, `a`, `b`, `*factor` and `k`."""

    def __init__(self, source: random.Random, name: str) -> None:
        self.random, self.name = source, name
        usual = source.choice(INTEGERS + FLOATS * 2)
        self.types = {array: source.choice([usual] * 24 + INTEGERS + FLOATS) for array in ["out", "a", "b"]}
        self.is_tame = source.random() < 0.7
        self.stride = 1 if self.is_tame else source.choice([1, 1, 2, 3])
        self.uses_spans = source.random() < 0.4
        self.results: list[tuple[str, str]] = []

    def element(self, array: str) -> str:
        near = f"i + {self.random.randint(-MARGIN, MARGIN)}".replace("+ -", "- ")
        indices = ["i"] * (12 if array == "out" else 5) + [f"(int)({near})", f"(long){near}", "n - 1 - i"]
        index = self.random.choice(indices if self.is_tame else [*indices, "i / 2", "0"])
        is_checked = self.uses_spans and index == "i" and self.random.random() < 0.15
        return f"{array}.at(i)" if is_checked else f"{array}[{index}]"

    def strided(self) -> tuple[str, str]:
        """A member of each of `n` structs, the last of which lacks the later members because the page ends there."""
        type_, stride = self.random.choice(["unsigned char", "short", "int"]), self.random.randint(2, 3)
        stride += type_ != "int" and self.random.random() < 0.3
        return f"((const {type_}*)edge)[((long)i - n + 1) * {stride} - {self.random.randint(1, stride)}]", type_

    def leaf(self) -> tuple[str, str]:
        array = self.random.choice(["a", "a", "b", "b", "out"])
        others = [("k", "int"), ("*factor", self.types["out"]), ("(int)i", "int")]
        others += [("out[n / 3]", self.types["out"]), self.strided(), self.strided()]
        others += [("edge[-1 - (unsigned char)(i + k)]", "unsigned char")] * (not self.is_tame)
        others += [(str(self.random.choice([1, 3, 100, 255, 40000, -7])), "int")]
        return (self.element(array), self.types[array]) if self.random.random() < 0.7 else self.random.choice(others)

    def integer(self, depth: int) -> str:
        choose = self.random.choice
        if depth == 0:
            leaf, type_ = self.leaf()
            return f"(int)clamp<{type_}>({leaf}, -30000, 30000)" if type_ in FLOATS else f"({leaf})"
        left, right, type_ = self.integer(depth - 1), self.integer(self.random.randrange(depth)), choose(INTEGERS)
        return choose(
            [
                *[f"({left} {operator} {right})" for operator in "++-*&|^"],
                f"({left} {choose(['>>', '<<'])} {choose([1, 2, 7, 8, 15, 17, '(k & 15)'])})",
                f"({left} {choose('/%')} {choose([2, 3, 9, 7, 16, 255, 1000, 1000000007])})",
                f"({type_}){left}",
                f"({choose('-~!')}{left})",
                f"({left} < 0 ? -{left} : {left})",
                f"{choose(['pick', 'least'])}<{type_}>({left}, {right})",
                f"clamp<int>({left}, 0, 255)",
                self.condition(depth - 1),
                f"({self.condition(0)} ? {left} : {right})",
            ]
        )

    def floating(self, depth: int, type_: str) -> str:
        choose = self.random.choice
        if depth == 0:
            return f"({type_})({self.leaf()[0]})"
        left, right = self.floating(depth - 1, type_), self.floating(self.random.randrange(depth), type_)
        return choose(
            [
                *[f"({left} {operator} {right})" for operator in "+-**"],
                f"({left} / ({right} * {right} + 1))",
                f"({type_}){self.floating(depth - 1, choose(FLOATS))}",
                f"({type_}){self.integer(depth - 1)}",
                f"({type_}){choose(['fabs', 'floor', '-'])}({left})",
                f"({type_})sqrt({left} * {left} + 2)",
                f"{choose(['pick', 'least'])}<{type_}>({left}, {right})",
                f"({self.condition(0)} ? {left} : {right})",
            ]
        )

    def condition(self, depth: int) -> str:
        type_ = self.types[self.random.choice(["a", "b"])]
        test = f"({self.value(type_, depth)} {self.random.choice(COMPARISONS)} {self.value(type_, 0)})"
        if self.random.random() < 0.15:
            return f"({test} {self.random.choice(['&&', '||', '&'])} {self.condition(0)})"
        return test

    def value(self, type_: str, depth: int) -> str:
        return self.floating(depth, type_) if type_ in FLOATS else self.integer(depth)

    def store(self) -> str:
        if self.random.random() < 0.12:
            before = f"out[(long)i {self.random.choice('+-')} {self.stride}]"
            return f"out[i] = {before} + {self.value(self.types['out'], self.random.randint(0, 1))};"
        if self.random.random() < 0.15:
            return f"out[i] = {self.random.choice(['0', '-1', 'k', '*factor', 'a[i]', 'a[i]'])};"
        operator = self.random.choice(["=", "=", "+=", "-="])
        return f"{self.element('out')} {operator} {self.value(self.types['out'], self.random.randint(0, 3))};"

    def reduction(self) -> str:
        type_, name = self.random.choice(INTEGERS + ["long", "double"]), f"r{len(self.results)}"
        self.results.append((name, type_))
        value = self.value(type_, self.random.randint(0, 2))
        forms = [f"{name} += {value};", f"{name} -= {value};", f"if {self.condition(0)} ++{name};"]
        forms += [f"{name} = {extreme}<{type_}>({name}, {value});" for extreme in ["pick", "least"]]
        forms += [f"{{ {type_} x = {value}; if (x {self.random.choice(COMPARISONS)} {name}) {name} = x; }}"]
        if type_ not in FLOATS:
            forms += [f"{name} {self.random.choice('&|^')}= {value};", f"global_unsigned += {value};"]
        if type_ not in FLOATS and not self.is_tame:
            forms += [f"{name} = {name} * 3 + {value};", f"{name} = {value} - {name};", f"out[i] = {name} += {value};"]
            forms += [f"{name} += {value}; {name} ^= 5;", f"{name} = {value};", f"{name} += {name} + 3;"]
        return self.random.choice(forms)

    def statement(self) -> str:
        kind = self.random.randrange(10 if self.is_tame else 12)
        if kind < 4:
            return self.store()
        if kind < 7:
            return self.reduction()
        type_ = self.types["out"]
        if kind == 7:
            return f"if {self.condition(1)} out[i] = {self.value(type_, 1)}; else out[i] = {self.value(type_, 1)};"
        if kind == 8:
            return f"{{ {type_} x = {self.value(type_, 1)}; if (x < out[i]) out[i] = x; }}"
        if kind == 9:
            return f"if {self.condition(0)} {{ {self.statement()} }}"
        return f"if {self.condition(1)} {self.random.choice(['break', 'continue'])};"

    def header(self) -> str:
        type_, step = self.random.choice(["int", "int", "int", "unsigned", "long", "u64", "short"]), self.stride
        headers = [f"for ({type_} i = start; i < n; i += {step})"] * 3
        headers += [f"for (int i = start; i <= n - 1; i += {step})", f"for (int i = n - 1; i >= start; i -= {step})"]
        headers += [f"for ({type_} i = start; i != ({type_})n; ++i)", f"for ({type_} i = n; i-- > ({type_})start;)"]
        headers += [f"for ({type_} i = start; i < n && i < k + 40; ++i)"]
        headers += [f"for (int i = start, j = n - 1; i {self.random.choice(['<', '<='])} j; ++i, j -= {step})"]
        if self.uses_spans:
            headers += [f"for ({type_} i = start; i < out.end - out.data; ++i)"] * 2
        return self.random.choice(headers)

    def parameters(self) -> str:
        form = "const Span<{}>& {}" if self.uses_spans else "{}* {}"
        arrays = ", ".join(form.format(type_, array) for array, type_ in self.types.items())
        return f"{arrays}, const {self.types['out']}* factor, const unsigned char* edge, int start, int n, int k"

    def definition(self) -> str:
        body = "\n".join(self.statement() for _ in range(self.random.choice([1, 1, 1, 2, 2, 3])))
        before = "".join(f"{type_} {name} = k;\n" for name, type_ in self.results)
        after = "".join(f"{'note' if type_ in FLOATS else 'mix'}({name});\n" for name, type_ in self.results)
        inlining = self.random.choice(["", "__attribute__((noinline)) "])
        return f"{inlining}void {self.name}({self.parameters()}) {{\n{before}{self.header()} {{\n{body}\n}}\n{after}}}"

    def calls(self) -> str:
        """Odd rounds put arrays of one type on one page, and each array starts or ends at the edge of its page."""
        lines, out = [], self.types["out"]
        for number, (array, type_) in enumerate(self.types.items()):
            last = f"4096 / sizeof({type_}) - n - {MARGIN}"
            lines.append(f"{type_}* {array} = numbers<{type_}>({number}, round / 2) + (round & 2 ? {last} : {MARGIN});")
            if array != "out" and type_ == out:
                distance = f"(round & 2 ? -1 : 1) * {self.random.choice([0, 1, 2, 3, 4, 7, 8, 15, 16, 17, 33])}"
                moved = self.random.choice([array, "out"])
                lines.append(f"if (round & 1) {{ {array} = out; {moved} += {distance}; }}")
        lines.append(f"{out} own = 3, *factor = round % 3 == 1 ? out + n / 2 : &own;")
        arrays = [f"{{{array}, {array} + n - (round == 5 && n)}}" if self.uses_spans else array for array in self.types]
        call = f"{self.name}({', '.join(arrays)}, factor, edge, least(round % 3, n), n, round * 37 - 20);"
        lines.append(f"try {{ {call} }} catch (int) {{ mix(2); }}\ndigest(({out}*)page(0));")
        counts = ", ".join(str(self.random.choice([0, 1, 8, 9, 16, 17, 33, 34, 50, 65, 100, 290])) for _ in range(8))
        body = "\n".join(lines)
        return f"for (int round = 0; round < 8; ++round) {{\nstatic int counts[] = {{{counts}}};\n" + (
            f"const int n = opaque(counts[round]);\n{body}\n}}"
        )


class LoopGenerator(Generator):
    def program(self) -> Program:
        kernels = [Kernel(self.random, f"loop{index}") for index in range(6)]
        declarations = "".join(f"void {kernel.name}({kernel.parameters()});\n" for kernel in kernels)
        definitions = [kernel.definition() for kernel in kernels]
        steps = ["const unsigned char* edge = numbers<unsigned char>(3, 0) + 4096;"]
        for kernel in kernels:
            steps += [kernel.calls(), f'std::printf("{kernel.name} %lx %u\\n", checksum, global_unsigned);']
        return self.divide(PRELUDE + HELPERS + declarations, definitions, steps)


if __name__ == "__main__":
    print(LoopGenerator(int(sys.argv[1])).program().as_one_file())
