#!/usr/bin/env python3
"""Prints a random C++ program of what tempts an optimiser to go wrong: gen_hazards.py SEED

It has guarded loads, frees on one path, reused storage, setjmp, virtual bases in initialisers, scopes that share
their stack, deep recursion, atomics, errno, objects that change their class, copies of what was just written, and
like operations on neighbours. Memory that must not be read is unmapped, so a stray load is a crash.
"""

import sys
from collections.abc import Callable
from dataclasses import replace

from gen_program import PRELUDE, Generator, Program, Scope

HELPERS = """\
struct Wide { long first, second; int third; long last; };
struct Huge { long first, second; char padding[100000]; long last; };
struct Left { int value; };
struct Right { int value; };
struct Reader {
    const long* cells;
    int count;
    ~Reader() { for (int i = 0; i < count; ++i) mix(cells[i]); }
};
inline jmp_buf environment;
inline long cells[16];
__attribute__((noinline)) inline long& cell(int index) { return cells[index]; }
__attribute__((noinline)) inline void fill(long* to, int count, u64 seed) {
    for (int i = 0; i < count; ++i) to[i] = seed * (i + 3);
}
__attribute__((noinline)) inline void jump_if(bool wanted) {
    volatile long litter[24];
    for (int i = 0; i < 24; ++i) litter[i] = -1;
    if (wanted) longjmp(environment, 1);
}
inline u64 scratch(u64 seed) { long own[5]; fill(own, 5, seed); return own[seed % 5]; }
"""

STACK_BYTES = 7_500_000


class HazardGenerator(Generator):
    """Each hazard is a function of `int a` and `int n`, with what it needs declared before it."""

    def program(self) -> Program:
        hazards: list[Callable[[str], str]] = [self.guarded_load, self.guarded_load, self.free_on_one_path]
        hazards += [self.reused_storage, self.reused_storage, self.long_jump, self.virtual_bases, self.scopes]
        hazards += [self.scopes, self.atomics, self.domain_error, self.changing_classes, self.fresh_copies]
        hazards += [self.like_operations]
        chosen = self.random.choices(hazards, k=7) + [self.deep_recursion] * (self.random.random() < 0.25)
        definitions = [hazard(f"h{index}") for index, hazard in enumerate(chosen)]
        declarations = "".join(f"void h{index}(int a, int n);\n" for index in range(len(chosen)))
        # Blocks from this size on are mapped one by one, and so unmapped when they are freed.
        steps = ["mallopt(-3, 65536);"]
        for index, hazard in enumerate(chosen):
            rounds = 1 if hazard == self.deep_recursion else 4
            steps.append(f"for (volatile int a = 0; a < {rounds}; a = a + 1) h{index}(a, a * 5 % 7 + 2);")
            steps.append(f'std::printf("{index} %lx %d\\n", checksum, global_int);')
        return self.divide(PRELUDE + HELPERS + declarations, definitions, steps)

    def scope(self) -> Scope:
        return Scope([*self.global_scope().places, ("total", "u64")], exit="return;")

    def filler(self) -> str:
        """Statements that call nothing, and so leave the optimiser free."""
        scope = self.scope()
        return " ".join(self.assignment(scope) for _ in range(self.random.choice([0, 0, 1, 2])))

    def function_of(self, name: str, body: str) -> str:
        return f"void {name}(int a, int n) {{\nu64 total = a;\n{body}\nmix(total);\n}}"

    def repeat(self, body: str) -> str:
        loop = self.random.choice(["for (int i = 0; i < n; ++i)", "for (int i = n; i-- > 0;)"])
        outer = self.random.choice(["", "", "for (int round = 0; round <= a; ++round) "])
        return f"{outer}{loop} {{ {self.filler()} {body} }}"

    def guarded_load(self, name: str) -> str:
        distance = self.random.choice([1, 2, 30, 500])
        setup, always, guarded = self.random.choice(
            [
                (f"long* p = (long*)page(0) - (a & 1) * {distance};", f"p[{distance}]", "p[0]"),
                (f"long* p = (long*)page(0) + 511 - !(a & 1) * {distance};", "p[0]", f"p[{distance}]"),
                ("Wide* p = (Wide*)(page(0) + 4096 - (a & 1 ? 16 : 32));", "p->second", "p->last"),
                ("Wide* p = (Wide*)page(0);", "p->last", "p->first"),
                ("Wide* p = a & 1 ? nullptr : (Wide*)page(0);", "(p ? p->last : 0)", "p->third"),
                ("long* p = (long*)page(0) - (a & 1);", "(a & 1 ? p[1] : p[0])", "p[0]"),
            ]
        )
        use = self.random.choice(
            [
                f"if (!(a & 1)) total += {guarded} * i;",
                f"total += a & 1 ? i : {guarded};",
                f"if (a & 1) continue; {guarded} += i;",
                f"if (a & 1) break; total ^= {guarded};",
            ]
        )
        return self.function_of(name, f"{setup}\ntotal += {always};\n{self.filler()}\n{self.repeat(use)}")

    def free_on_one_path(self, name: str) -> str:
        member, free = self.random.choice(["first", "second", "last"]), "{ delete p; is_alive = false; }"
        use = f"if (is_alive) total += p->{member} * i; else total += i;"
        last_use = f"if (is_alive && i == a) {{ total += p->{member}; {free} }}"
        body = self.random.choice(
            [
                f"if (a & 1) {free}\n{self.filler()}\n{self.repeat(use)}",
                f"for (int j = 0; j < n; ++j) {{ {self.repeat(use)} if (is_alive && j == a) {free} }}",
                f"for (int j = 0; j < n; ++j) {self.repeat(last_use)}",
                self.repeat(f"{use} if (is_alive && i == a) {free}"),
            ]
        )
        setup = "Huge* p = opaque(new Huge);\np->first = 3; p->second = a; p->last = n;\nbool is_alive = true;"
        return self.function_of(name, f"{setup}\ntotal += p->last;\n{body}\nif (is_alive) delete p;")

    def reused_storage(self, name: str) -> str:
        """Both pointers lead to the same bytes, which are read only as what was last built there, or as bytes."""
        kinds = {"int": "*{}", "float": "*{}", "Left": "{}->value", "Right": "{}->value", "unsigned": "*{}"}
        steps, earlier = [], []
        for _ in range(self.random.randint(3, 8)):
            kind, pointer = self.random.choice(list(kinds)), self.name()
            storage = self.random.choice(["first", "second"])
            steps.append(f"{kind}* {pointer} = new ({storage}) {kind}{{{self.random.randrange(3)}}};")
            earlier.append((kind, pointer))
            same = [kinds[kind].format(other) for other_kind, other in earlier if other_kind == kind]
            if self.random.random() < 0.4:
                steps.append(f"{self.random.choice(same)} = {self.random.randrange(3)};")
            either = self.random.choice(["first", "second"])
            as_bytes = f"{{ unsigned copy; std::memcpy(&copy, {either}, 4); total = total * 7 + copy; }}"
            steps.append(self.random.choice(["", as_bytes, f"total = total * 5 + (u64){self.random.choice(same)};"]))
        body = "\n".join(steps)
        body = self.repeat(body) if self.random.random() < 0.5 else body
        setup = "int storage;\nvoid* first = opaque(&storage);\nvoid* second = opaque(&storage);"
        return self.function_of(name, f"{setup}\n{body}\nstd::memcpy(&a, first, 4);\nmix(a);")

    def long_jump(self, name: str) -> str:
        """Nothing that is read after the jump has changed since `setjmp`, unless it is volatile."""

        def locals_(count: int) -> tuple[str, str]:
            names = [self.name() for _ in range(count)]
            forms = ["long& {} = cell({});", "const long& {} = cell({}) + a;", "long {} = cell({}) * n;"]
            text = " ".join(self.random.choice(forms).format(local, self.random.randrange(16)) for local in names)
            return text, " + 3 * ".join(names)

        (before, kept), (after, used) = locals_(self.random.randint(1, 9)), locals_(self.random.randint(1, 9))
        ending = self.random.choice([f"jump_if(a & 1); mix({used}); passes = 9;", "jump_if(a & 1); return;"])
        return (
            f"void {name}(int a, int n) {{\nfill(cells, 16, a + 1);\nvolatile int passes = 0;\n{before}\n"
            f"if (setjmp(environment) == 0) {{ passes = 1; {after} {ending} }}\nmix({kept} + passes);\n}}"
        )

    def virtual_bases(self, name: str) -> str:
        choose = self.random.choice
        extra = choose(["", "int spare = 1;", "virtual void touch() {}", "char text[24] = {};"])
        argument = choose(["this", "&*this", f"static_cast<{name}_log*>(this)", f"({name}_log*)this, lines"])
        user = choose(["", "virtual "]) + f"{name}_user"
        bases = choose([f"virtual {name}_log, {user}", f"virtual Side, virtual {name}_log, {user}"])
        initializer = f"{name}_user({argument})"
        top = choose([f"virtual {name}_middle", f"Base, {name}_middle", f"Wide, virtual {name}_middle"])
        repeated = f": {initializer}" if "virtual" in user else ""
        return (
            f"struct {name}_log {{ {extra} int lines = 7; }};\n"
            f"struct {name}_user {{ {name}_log* log; int seen; "
            f"{name}_user({name}_log* log, int more = 0) : log(log), seen(log->lines + more) {{}} }};\n"
            f"struct {name}_middle : {bases} {{ {name}_middle() : {initializer} {{}} }};\n"
            f"struct {name}_top : {top} {{ long own = 2; {name}_top() {repeated} {{}} }};\n"
        ) + self.function_of(
            name,
            f"{name}_middle middle; {name}_top top;\n"
            "total += (middle.log == &middle) + 2 * (top.log == &top) + 4 * middle.seen + 64 * top.seen;",
        )

    def changing_classes(self, name: str) -> str:
        """Virtual calls in a loop make more on their own objects, which may have been rebuilt or given another vptr."""
        choose, count = self.random.choice, self.random.randint(2, 5)
        text = (
            f"struct {name}_root {{ int state = 1; virtual int inner(int x) {{ return x + state; }}\n"
            "virtual int outer(int x) { return inner(x) ^ state++; } };\n"
            f"void {name}_rebuild({name}_root* object);\n"
        )
        for index in range(count):
            base = f"{name}_c{self.random.randrange(index)}" if index and choose([True, False]) else f"{name}_root"
            inner = f"int inner(int x) override {{ return x * {index + 2} + state; }}"
            change = choose(["state += x;", f"if (x % 3 == 0) {name}_rebuild(this);"])
            outer = f"int outer(int x) override {{ {change} return std::launder<{name}_root>(this)->inner(x + 1); }}"
            members = choose([inner, outer, inner + outer, ""])
            text += f"struct {name}_c{index} : {base} {{ {members} }};\n"
        text += f"void {name}_rebuild({name}_root* object) {{ new (object) {name}_c{self.random.randrange(count)}; }}\n"
        objects = ", ".join(f"new {name}_c{index}" for index in range(count))
        borrow = "if (i == a) std::memcpy((void*)object, (void*)all[0], 8);"
        step = f"auto* object = std::launder(all[(i + a) % {count}]); total = total * 3 + object->outer(i);"
        again = choose(["", borrow]) + " total += std::launder(object)->inner(a);"
        return text + self.function_of(name, f"{name}_root* all[] = {{{objects}}};\n{self.repeat(step + again)}")

    def fresh_copies(self, name: str) -> str:
        """A struct is copied just after some of its members are written, perhaps through another pointer too."""
        choose = self.random.choice
        types = self.random.choices(["char", "short", "int", "long", "float", "double"], k=self.random.randint(2, 7))
        members = " ".join(f"{type_} m{index};" for index, type_ in enumerate(types))
        writes = [f"{choose(['from', 'from', 'other'])}->m{index} = i + {index};" for index in range(len(types))]
        written = " ".join(self.random.choices(writes, k=len(writes)))
        reads = " ".join(f"total = total * 5 + (long)to->m{index};" for index in range(len(types)))
        pointers = "auto *from = all + opaque(a % 3), *to = all + opaque(n % 3), *other = all + opaque(a / 2);"
        return f"struct {name}_record {{ {members} }};\n" + self.function_of(
            name, f"{name}_record all[3] = {{}}; {pointers}\n{self.repeat(f'{written} *to = *from; {reads}')}"
        )

    def like_operations(self, name: str) -> str:
        """Each of four neighbours gets the same arithmetic, through pointers that may be the same or overlap."""
        choose = self.random.choice
        type_, is_array = choose(["float", "double", "unsigned"]), choose([False, False, True])
        members = [f"m[{index}]" if is_array else f"m{index}" for index in range(4)]
        formula = choose(["to->@ + from->@ * k", "from->@ - other->@", "from->@ * k - to->@", "(from->@ + k) * other->@"])
        steps = [f"to->{member} = {formula.replace('@', member)};" for member in members]
        intruder = choose(["", "", f"other->{choose(members)} = k;", f"k = other->{choose(members)};", "mix(i);"])
        steps.insert(self.random.randrange(4), intruder)
        declared = "m[4]" if is_array else ", ".join(members)
        reset = " ".join(f"one.{member} = ++total % 9;" for member in members)
        reads = " ".join(f"mix(bits(one.{member}));" for member in members)
        return (
            f"struct {name}_row {{ {type_} {declared}; }};\n"
            f"__attribute__((noinline)) void {name}_step({name}_row* to, {name}_row* from, {name}_row* other, "
            f"{type_} k, int i) {{ {' '.join(steps)} }}\n"
        ) + self.function_of(
            name,
            f"{name}_row all[2];\nfor (int i = 0; i < 8; ++i) {{ for (auto& one : all) {{ {reset} }}\n"
            f"{name}_step(all + i % 2, all + i / 2 % 2, all + i / 4, n, i); for (auto& one : all) {{ {reads} }} }}",
        )

    def scopes(self, name: str) -> str:
        """The function can call itself, so even its small locals share their space."""
        body = self.nested_scope([], 0)
        again = self.random.choice(["", f"if (a == 3) {name}(opaque(1), n);"])
        return self.function_of(name, f"try {{ {body} }} catch (int) {{ total += scratch(total); }}\n{again}")

    def nested_scope(self, arrays: list[tuple[str, int]], depth: int) -> str:
        arrays, steps = list(arrays), []
        for _ in range(self.random.randint(2, 5)):
            local, count, kind = self.name(), self.random.choice([1, 2, 5, 9]), self.random.randrange(8)
            declared = f"long {local}[{count}];"
            if kind == 0:
                steps.append(f"{declared} fill({local}, {count}, total);")
            elif kind == 1:
                steps.append(f"long {local}[{count}] = {{{self.random.randrange(2)}}}; mix(*opaque({local}));")
            elif kind == 2:
                reader = f"Reader {local}_reader{{cells, 0}}; total += opaque(1);"
                steps.append(f"{reader} {declared} fill({local}, {count}, total); {local}_reader.cells = {local};")
            elif kind == 3:
                steps.append(f"const Wide& {local}_wide = Wide{{a, n, 1, 2}};")
                steps.append(f"const long* {local} = &{local}_wide.last; total += *opaque({local});")
                count = 1
            else:
                inner = self.nested_scope(arrays, depth + 1) if depth < 3 else ""
                loops = ["", "if (total & 1)", "for (int k = 0; k < 2; ++k)", "for (int k = 0; k < a; ++k)"]
                others = ["total += scratch(total);", "if (total % 11 == 0) throw 1;", "if (total % 13 == 0) return;"]
                steps.append(f"{self.random.choice(loops)} {{ {inner} }}" if kind < 7 else self.random.choice(others))
                continue
            arrays.append((local, count))
        steps += [f"total = total * 3 + {local}[total % {count}];" for local, count in arrays[-4:]]
        return "\n".join(steps)

    def deep_recursion(self, name: str) -> str:
        """It goes as deep as the frames of `g++ -O0` allow, with a little to spare."""
        count, cases = self.random.choice([0, 8, 32]), self.random.randint(1, 5)
        step = f"return {name}_down(depth - 1) * 3 + "
        arms = [f"long own[{count}]; fill(own, {count}, depth); {step}own[{case}];" for case in range(cases)]
        arms = arms if count else [f"{step}{case};" for case in range(cases)]
        arms.append(f"total_of(depth); {step}1;")
        switch = "".join(f"case {case}: {{ {arm} }}\n" for case, arm in enumerate(arms))
        size = self.random.choice([20, 4000])
        rare = f"static u64 {name}_rare() {{ long big[{size}]; fill(big, 20, 1); return big[9]; }}"
        return (
            f"{rare}\nstatic u64 {name}_down(int depth) {{\nif (depth == 0) return {name}_rare();\n"
            f"auto total_of = [](int seed) {{ mix(scratch(seed)); }};\nswitch (depth % {len(arms)}) {{\n{switch}}}\n"
            "return 0;\n}\n"
        ) + self.function_of(name, f"total += {name}_down({STACK_BYTES // (8 * count + 80)} + a);")

    def atomics(self, name: str) -> str:
        scope, steps = replace(self.scope(), places=[("global_int", "int"), ("own", "int"), ("(*p)", "int")]), []
        for _ in range(self.random.randint(2, 6)):
            target, value, order = "&" + self.int_place(scope), self.value(scope, "int"), self.random.choice([0, 5])
            operation = self.random.choice(["fetch_add", "sub_fetch", "fetch_xor", "or_fetch", "exchange_n"])
            atomic = [
                f"total += __atomic_{operation}({target}, {value}, {order});",
                f"__atomic_store_n({target}, {value}, {order});",
                f"total += __atomic_load_n({target}, {order});",
                f"total += __atomic_compare_exchange_n({target}, &expected, {value}, false, {order}, 0);",
            ]
            steps += [self.random.choice(atomic), self.assignment(scope)]
        setup = "int own = n, expected = 0;\nint* p = a & 1 ? &own : &global_int;"
        return self.function_of(name, f"{setup}\n{self.repeat(' '.join(steps))}\nmix(own + 5l * expected);")

    def domain_error(self, name: str) -> str:
        function = self.random.choice(["sqrt", "sqrtf", "log"])
        operand = self.random.choice(["a - 1.5", "i - 1.5", "(a - 2.0) * (i + 1)", "(a - 2.0) * (a - 2.0) + 1"])
        use = f"errno = 0; double root = {function}({operand}); total += errno + (root > 1);"
        return self.function_of(name, self.repeat(use))


if __name__ == "__main__":
    print(HazardGenerator(int(sys.argv[1])).program().as_one_file())
