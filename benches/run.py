#!/usr/bin/env python3
"""Time minicpp beside g++ and the newest clang installed, and print the ratios.

Each figure is the best of several runs, taken in turns so that all compilers meet the same machine.
A ratio above 1 means that minicpp is quicker. Peak memory needs GNU time (/usr/bin/time).
"""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GNU_TIME = Path("/usr/bin/time")
Command = list[str]


class Failure(Exception):
    """A command failed or printed the wrong output, so its time would mean nothing."""


@dataclass
class Bench:
    minicpp: str
    rivals: list[str]
    scratch: Path
    seconds_per_row: float

    def best_times(self, commands: Sequence[Command], stdin: Path | None = None) -> list[float]:
        """Run the commands in turns until the row's time is spent. Quick ones run more often in each turn."""
        best = [run(command, stdin) for command in commands]
        deadline = time.perf_counter() + self.seconds_per_row - sum(best)
        turns = 1
        # The first turn meets cold caches, so it is never the only one.
        while turns < 3 or time.perf_counter() < deadline:
            turns += 1
            for index, command in enumerate(commands):
                repeats = max(1, min(20, int(0.1 / best[index])))
                best[index] = min(best[index], *(run(command, stdin) for _ in range(repeats)))
        return best

    def build_commands(self, source: Path, flags: Sequence[str] = ()) -> list[Command]:
        """minicpp with `flags`, then each rival at -O0."""
        files = [str(source), "-w", "-o", str(self.scratch / "program")]
        return [[self.minicpp, "build", *files, *flags], *([rival, "-std=c++17", *files] for rival in self.rivals)]

    def build_row(self, label: str, source: Path, flags: Sequence[str] = ()) -> list[float]:
        commands = self.build_commands(source, flags)
        times = self.best_times(commands)
        print_row(label, times, [self.peak_memory(command) for command in commands])
        return times

    def peak_memory(self, command: Command, stdin: Path | None = None) -> float | None:
        """In MiB. A child of this script would inherit the interpreter's own peak."""
        if not GNU_TIME.exists():
            return None
        report = self.scratch / "memory"
        run([str(GNU_TIME), "-f", "%M", "-o", str(report), *command], stdin)
        return int(report.read_text()) / 1024

    def executable(self, compiler: str, source: Path, flags: Sequence[str]) -> Command:
        path = self.scratch / f"{source.stem}-{Path(compiler).name}{''.join(flags)}"
        run([compiler, "-std=c++17", "-w", str(source), *flags, "-o", str(path)])
        expected = source.with_suffix(".stdout")
        if (
            expected.exists()
            and subprocess.run([path], capture_output=True, check=False).stdout != expected.read_bytes()
        ):
            raise Failure(f"{path.name} printed the wrong output")
        return [str(path)]

    def write(self, name: str, text: str) -> Path:
        path = self.scratch / name
        path.write_text(text)
        return path

    def heading(self, title: str, flags: str = "-O0") -> None:
        print_heading(title, ["minicpp", *(f"{Path(rival).name} {flags}" for rival in self.rivals)])


def run(command: Command, stdin: Path | None = None) -> float:
    """The seconds from starting a command to its end."""
    streams = [
        (os.POSIX_SPAWN_OPEN, 0, str(stdin or os.devnull), os.O_RDONLY, 0),
        (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
    ]
    environment = dict(os.environ)
    start = time.perf_counter()
    _, status = os.waitpid(os.posix_spawnp(command[0], command, environment, file_actions=streams), 0)
    seconds = time.perf_counter() - start
    if status != 0:
        raise Failure(f"failed: {' '.join(command)}")
    return seconds


def print_heading(title: str, columns: Sequence[str]) -> None:
    print(f"\n{title:<34}{columns[0]:>20}" + "".join(f"{column:>29}" for column in columns[1:]), flush=True)


def print_row(label: str, times: Sequence[float], memories: Sequence[float | None]) -> None:
    cells = [
        f"{seconds * 1000:8.1f} ms" + (f"{memory:5.0f} MiB" if memory else " " * 9)
        for seconds, memory in zip(times, memories, strict=True)
    ]
    rivals = "".join(f"{cell}{seconds / times[0]:8.2f}x" for cell, seconds in zip(cells[1:], times[1:], strict=True))
    print(f"{label:<34}{cells[0]}{rivals}", flush=True)


def print_mean(label: str, rows: Sequence[Sequence[float]]) -> None:
    ratios = [statistics.geometric_mean(row[column] / row[0] for row in rows) for column in range(1, len(rows[0]))]
    print(f"{label:<54}" + "".join(f"{ratio:28.2f}x" for ratio in ratios), flush=True)


def small_builds(bench: Bench) -> None:
    bench.heading("Build a small program")
    human = ROOT / "examples/human.cpp"
    bench.build_row("human.cpp", human)
    bench.build_row("with <bits/stdc++.h>", ROOT / "benches/everything_included.cpp")

    print_heading("Other commands on human.cpp", ["the command", "minicpp build"])
    for name in ("check", "layout", "explain"):
        commands = [[bench.minicpp, name, str(human)], bench.build_commands(human)[0]]
        print_row(name, bench.best_times(commands), [bench.peak_memory(command) for command in commands])


def course_builds(bench: Bench) -> None:
    bench.heading("Build course programs")
    rows = []
    for folder in ("examples", "tests/programs/course"):
        sources = sorted(path.with_suffix(".cpp") for path in (ROOT / folder).rglob("*.stdout"))
        # A folder of modules has no single source, and the rivals would need flags of their own for it.
        rows += [bench.build_row(source.name, source) for source in sources if source.exists()]
    print_mean("geometric mean", rows)
    against_faster = statistics.geometric_mean(min(row[1:]) / row[0] for row in rows)
    print(f"against the faster rival on each: {against_faster:.2f}x")


def generated(bench: Bench, lines: int) -> Path:
    script = ROOT / "benches/gen_large.py"
    return bench.write(f"large{lines}.cpp", subprocess.check_output([sys.executable, script, str(lines)], text=True))


def large_builds(bench: Bench) -> None:
    bench.heading("Build 100,000 lines")
    source = generated(bench, 100_000)
    bench.build_row("minicpp -O0", source, ["-O0"])
    bench.build_row("minicpp by default", source)


def long_function(size: int) -> str:
    lines = "".join(f"    if (sum % {line % 7 + 2}) sum += {line}; else sum ^= sum >> 3;\n" for line in range(size))
    return f"int main(int count, char**) {{\n    unsigned sum = count;\n{lines}    return sum == 0;\n}}\n"


def long_initialiser(size: int) -> str:
    elements = ",\n".join(str(index * 7919 % 1000) for index in range(size))
    return f"int table[] = {{{elements}}};\nint main(int count, char**) {{ return table[count] == 0; }}\n"


def deep_hierarchy(size: int) -> str:
    body = "{{ int m{0} = {0}; virtual int f() {{ return m{0}; }} }};\n"
    classes = "".join(f"struct C{depth} : C{depth - 1} {body.format(depth)}" for depth in range(1, size + 1))
    return f"struct C0 {body.format(0)}{classes}int main() {{ C0* p = new C{size}; return p->f() == 0; }}\n"


def scaling(bench: Bench) -> None:
    print(f"\n{'Cost per unit at 10x the size':<34}{'time':>10}{'memory':>10}{'at full size':>16}")
    shapes: list[tuple[str, int, Callable[[int], Path]]] = [
        ("1,000,000 lines", 1_000_000, lambda size: generated(bench, size)),
        ("a function of 20,000 lines", 20_000, lambda size: bench.write(f"f{size}.cpp", long_function(size))),
        ("100,000 initialisers", 100_000, lambda size: bench.write(f"i{size}.cpp", long_initialiser(size))),
        ("a hierarchy 1,000 deep", 1_000, lambda size: bench.write(f"h{size}.cpp", deep_hierarchy(size))),
    ]
    for label, size, make in shapes:
        commands = [bench.build_commands(make(count))[0] for count in (size // 10, size)]
        small, large = bench.best_times(commands)
        least, most = (bench.peak_memory(command) for command in commands)
        memory = f"{most / least / 10:9.2f}x" if least and most else " " * 10
        print(f"{label:<34}{large / small / 10:9.2f}x{memory}{large * 1000:13.0f} ms", flush=True)


def run_times(bench: Bench) -> None:
    sources = sorted((ROOT / "benches/programs").glob("*.cpp"))
    for title, ours, theirs in (("Run, default level", [], "-O0"), ("Run, -O2", ["-O2"], "-O2")):
        bench.heading(title, theirs)
        rows = []
        for source in sources:
            commands = [bench.executable(bench.minicpp, source, ours)]
            commands += [bench.executable(rival, source, [theirs]) for rival in bench.rivals]
            rows.append(bench.best_times(commands))
            print_row(source.stem, rows[-1], [bench.peak_memory(command) for command in commands])
        print_mean("geometric mean", rows)


def checked_times(bench: Bench) -> None:
    print_heading("Run with checks", ["minicpp --checked", "g++ -O0 with sanitizers"])
    rows = []
    for source in sorted((ROOT / "benches/programs").glob("*.cpp")):
        commands = [
            bench.executable(bench.minicpp, source, ["--checked"]),
            bench.executable("g++", source, ["-fsanitize=address,undefined"]),
        ]
        rows.append(bench.best_times(commands))
        print_row(source.stem, rows[-1], [None, None])
    print_mean("geometric mean", rows)


def stream_times(bench: Bench) -> None:
    bench.heading("Copy a million from cin to cout")
    data = bench.write("numbers.txt", "".join(f"{index * 2654435761 % 10**9}\n" for index in range(10**6)))
    source = ROOT / "benches/streams.cpp"
    programs = [bench.executable(compiler, source, []) for compiler in (bench.minicpp, *bench.rivals)]
    for mode in ("numbers", "lines"):
        commands = [[*program, mode] for program in programs]
        print_row(mode, bench.best_times(commands, data), [bench.peak_memory(command, data) for command in commands])


def container_times(bench: Bench) -> None:
    bench.heading("Containers, -O2", "-O2")
    source = ROOT / "benches/containers.cpp"
    programs = [bench.executable(compiler, source, ["-O2"]) for compiler in (bench.minicpp, *bench.rivals)]
    rows = []
    for workload in subprocess.check_output(programs[0], text=True).split():
        commands = [[*program, workload] for program in programs]
        if len({subprocess.check_output(command) for command in commands}) > 1:
            raise Failure(f"the checksums of {workload} differ")
        rows.append(bench.best_times(commands))
        print_row(workload, rows[-1], [bench.peak_memory(command) for command in commands])
    print_mean("geometric mean", rows)


def grading(bench: Bench) -> None:
    print_heading("Test 200 small cases", ["minicpp test", "a shell loop over g++"])
    folder = bench.scratch / "cases"
    folder.mkdir()
    for case in range(200):
        (folder / f"{case}.cpp").write_text(
            f"#include <iostream>\nint main() {{ std::cout << {case} * 3 << '\\n'; }}\n"
        )
        (folder / f"{case}.stdout").write_text(f"{case * 3}\n")
    loop = 'for f in "$0"/*.cpp; do g++ "$f" -o "$0/a" && "$0/a" | cmp - "${f%.cpp}.stdout" || exit 1; done'
    commands = [[bench.minicpp, "test", str(folder)], ["sh", "-c", loop, str(folder)]]
    print_row("all cases", bench.best_times(commands), [None, None])


SECTIONS: dict[str, Callable[[Bench], None]] = {
    "small": small_builds,
    "course": course_builds,
    "large": large_builds,
    "scaling": scaling,
    "run": run_times,
    "checked": checked_times,
    "streams": stream_times,
    "containers": container_times,
    "grading": grading,
}


def newest_clang() -> str | None:
    names = (path.name for folder in os.get_exec_path() for path in Path(folder).glob("clang++-*"))
    versions = [int(match[1]) for name in names if (match := re.fullmatch(r"clang\+\+-(\d+)", name))]
    return f"clang++-{max(versions)}" if versions else shutil.which("clang++")


def release_build() -> str:
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    return str(ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release/minicpp")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(SECTIONS)} (default: all)")
    parser.add_argument("--minicpp", help="the binary to time (default: make a release build)")
    parser.add_argument("--seconds", type=float, default=3, help="how long to repeat each row (default: 3)")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"no section is called {unknown.pop()}")
    if not shutil.which("g++"):
        parser.error("g++ must be installed")
    rivals = [rival for rival in ("g++", newest_clang()) if rival]
    for rival in rivals:
        print(subprocess.check_output([rival, "--version"], text=True).splitlines()[0])
    status = 0
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(arguments.minicpp or release_build(), rivals, Path(scratch), arguments.seconds)
        for name in arguments.sections or SECTIONS:
            try:
                SECTIONS[name](bench)
            except Failure as failure:
                print(f"{name}: {failure}", file=sys.stderr)
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
