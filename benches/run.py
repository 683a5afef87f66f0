#!/usr/bin/env python3
"""Time minicpp beside g++ and clang, print the ratios, and end with a score against the goals.

Each figure is the median of several runs, taken in turns so that all compilers meet the same machine. A command that
takes longer than --seconds runs once. A ratio above 1 means that minicpp is quicker. It needs GNU time and valgrind.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from harness import Bench, Command, Failure, Rival, flags_of, print_heading, print_mean, print_row, ratio
from shapes import SHAPES, project

ROOT = Path(__file__).resolve().parent.parent
HUMAN = ROOT / "examples/human.cpp"


def golden_programs(*folders: str) -> list[Path]:
    """Those of one file. For a folder of modules, the rivals would need flags of their own."""
    sources = (path.with_suffix(".cpp") for folder in folders for path in (ROOT / folder).rglob("*.stdout"))
    return sorted(source for source in sources if source.exists())


def run_time_programs(kind: str) -> list[Path]:
    outputs = sorted((ROOT / "benches/programs" / kind).glob("*.stdout"))
    return [path.with_suffix("") if path.with_suffix("").is_dir() else path.with_suffix(".cpp") for path in outputs]


def generated(bench: Bench, lines: int) -> Path:
    script = ROOT / "benches/gen_large.py"
    return bench.write(f"large{lines}.cpp", subprocess.check_output([sys.executable, script, str(lines)], text=True))


def build_heading(title: str, rivals: list[Rival]) -> list[Rival]:
    print_heading(title, ["minicpp", *(f"{rival.name} -O0" for rival in rivals)])
    return rivals


def build_each(bench: Bench, title: str, gxx: Rival, sources: list[Path], *flags: str) -> list[float]:
    """Gives the ratios beside `gxx`."""
    rivals = build_heading(title, [gxx, bench.clang.on_library_of(gxx)])
    rows = [bench.build_row(source.stem, [str(source), *flags_of(source), *flags], rivals) for source in sources]
    print_mean(rows)
    return [ratio(row, [1]) for row in rows]


def small_builds(bench: Bench) -> None:
    rivals = build_heading("Build a small program", [bench.system_gxx, bench.newest_gxx, bench.clang])
    row = bench.build_row("human.cpp", [str(HUMAN), "-std=c++17"], rivals)
    bench.judge(f"Build human.cpp, against {bench.system_gxx.name}", [ratio(row, [1])], 40)
    bench.build_row("with <bits/stdc++.h>", [str(ROOT / "benches/everything_included.cpp"), "-std=c++17"], rivals)


def course_builds(bench: Bench) -> None:
    build_each(bench, "Build the examples", bench.system_gxx, golden_programs("examples"))


def modern_builds(bench: Bench) -> None:
    names = (ROOT / "benches/modern_programs.txt").read_text().split()
    sources = [ROOT / "tests/programs" / name for name in names]
    ratios = build_each(bench, "Build C++23 programs", bench.newest_gxx, sources, "-std=c++23", "-latomic")
    bench.judge(f"Build C++23 programs, against {bench.newest_gxx.name}", ratios, 60, 20)


def import_builds(bench: Bench) -> None:
    print_heading("Build one std::println", ["with import std", f"{bench.newest_gxx.name} with <print>"])
    body, output = 'int main() { std::println("Hello, {}!", "world"); }\n', ["-o", str(bench.scratch / "program")]
    importing = bench.write("importing.cpp", f"import std;\n{body}")
    including = bench.write("including.cpp", f"#include <print>\n{body}")
    rival = bench.newest_gxx.command("-std=c++23", str(including), *output)
    row = bench.row("one line", [[bench.minicpp, str(importing), *output], rival])
    bench.judge(f"Build with import std, against {bench.newest_gxx.name}", [ratio(row, [1])], 100)


def framework_builds(bench: Bench) -> None:
    includes_one = re.compile(r"#include <(catch2|doctest|eigen3|Eigen|fmt|glm|nlohmann)/").search
    sources = [source for source in golden_programs("tests/programs/system") if includes_one(source.read_text())]
    ratios = build_each(bench, "Build with frameworks", bench.system_gxx, sources)
    bench.judge(f"Build with frameworks, against {bench.system_gxx.name}", ratios, 10, 5)


def large_builds(bench: Bench) -> None:
    rivals = build_heading("Build large programs", [bench.clang])
    source = str(generated(bench, 100_000))
    row = bench.build_row("100,000 lines, -O0", [source], rivals, ["-O0"])
    bench.judge(f"Build 100,000 lines at -O0, against {bench.clang.name}", [ratio(row, [1])], 4)
    bench.build_row("100,000 lines, by default", [source], rivals)
    files = [bench.write(f"project/{name}", text) for name, text in project(10).items()]
    bench.build_row("11 files", [str(path) for path in files if path.suffix == ".cpp"], rivals)


def other_commands(bench: Bench) -> None:
    output = ["-w", "-o", str(bench.scratch / "output")]
    for source in (HUMAN, generated(bench, 10_000)):
        print_heading(f"Other commands on {source.name}", ["the command", "minicpp build"])
        build = [bench.minicpp, "build", str(source), *output]
        bench.row("check", [[bench.minicpp, "check", str(source)], build])
        for words in (["layout"], ["explain"], ["explain", "--run", "--format", "html"], ["build", "-g"], ["build", "--checked"]):
            bench.row(" ".join(words), [[bench.minicpp, *words, str(source), *output], build])
        case = bench.write(f"{source.stem}/case.cpp", source.read_text())
        case.with_suffix(".stdout").write_bytes(subprocess.check_output(bench.executable([bench.minicpp], case)))
        bench.row("test", [[bench.minicpp, "test", str(case)], build])


def scaling(bench: Bench) -> None:
    print(f"\n{'Ten times the size':<34}{'time':>10}{'memory':>10}{'at full size':>16}")

    def lines(size: int) -> str:
        return generated(bench, size).read_text()

    growths = []
    for label, size, make in [("lines", 200_000, lines), *SHAPES]:
        sources = [bench.write(f"shape{count}.cpp", make(count)) for count in (size // 10, size)]
        commands = [[bench.minicpp, "-w", str(source), "-o", str(bench.scratch / "program")] for source in sources]
        small, large = bench.measure(commands)
        line = f"{f'{size:,} {label}':<34}{large.seconds / small.seconds:9.1f}x"
        print(f"{line}{large.mebibytes / small.mebibytes:9.1f}x{large.seconds * 1000:13.0f} ms", flush=True)
        growths.append(large.seconds / small.seconds)
    bench.note("Build ten times the size", f"at most {max(growths):.1f}x", "at most 20x", max(growths) <= 20)


def optimising_compilers(bench: Bench, title: str) -> list[Command]:
    print_heading(title, ["minicpp -O2", f"{bench.newest_gxx.name} -O2", f"{bench.clang.name} -O2"])
    return [[bench.minicpp, "-O2"], bench.newest_gxx.command("-O2"), bench.clang.command("-O2")]


def optimised_runs(bench: Bench, kind: str, mean: float, least: float) -> None:
    compilers = optimising_compilers(bench, f"Run {kind}")
    rows = [bench.run_row(path, compilers) for path in run_time_programs(kind)]
    print_mean(rows)
    work = f"Run {kind} at -O2, against {bench.newest_gxx.name} or {bench.clang.name}"
    bench.judge(work, [ratio(row, [1, 2]) for row in rows], mean, least)


def everyday_runs(bench: Bench) -> None:
    print_heading("Run unoptimised", ["minicpp -g", f"{bench.system_gxx.name} -O0", "minicpp by default"])
    compilers = [[bench.minicpp, "-g"], bench.system_gxx.command(), [bench.minicpp]]
    rows = [bench.run_row(path, compilers) for path in run_time_programs("numeric") + run_time_programs("objects")]
    print_mean(rows)
    bench.judge(f"Run with -g, against {bench.system_gxx.name} -O0", [ratio(row, [1]) for row in rows], 1.0)


def checked_runs(bench: Bench) -> None:
    print_heading("Run with checks", ["minicpp --checked", "g++ -O0 with sanitizers", "g++ -O0 under valgrind"])
    gxx = bench.system_gxx
    compilers = [[bench.minicpp, "--checked"], gxx.command("-fsanitize=address,undefined"), gxx.command()]
    rows = []
    # These runs are long, so a sample must do.
    for path in (run_time_programs("numeric") + run_time_programs("objects"))[::4]:
        checked, sanitized, plain = (bench.executable(compiler, path) for compiler in compilers)
        commands = [checked, sanitized, ["valgrind", "-q", *plain]]
        rows.append(print_row(path.stem, bench.measure(commands, stdout=path.with_suffix(".stdout").read_bytes())))
    print_mean(rows)
    bench.judge("Run with --checked, against the sanitizers", [ratio(row, [1]) for row in rows], 1.0)
    bench.judge("Run with --checked, against valgrind", [ratio(row, [2]) for row in rows], 10)


def stream_runs(bench: Bench) -> None:
    print_heading("Copy a million from cin to cout", ["minicpp", f"{bench.system_gxx.name} -O0"])
    data = bench.write("numbers.txt", "".join(f"{index * 2654435761 % 10**9}\n" for index in range(10**6)))
    compilers = [[bench.minicpp], bench.system_gxx.command()]
    programs = [bench.executable(compiler, ROOT / "benches/streams.cpp") for compiler in compilers]
    for mode in ("numbers", "lines"):
        bench.row(mode, [[*program, mode] for program in programs], data)


def container_runs(bench: Bench) -> None:
    run_workloads(bench, optimising_compilers(bench, "Containers"), ROOT / "benches/containers.cpp")


def library_runs(bench: Bench) -> None:
    print_heading("Regex, ranges and format", ["minicpp -O2", f"{bench.newest_gxx.name} -O2"])
    flags = ["-O2", "-std=c++23"]
    run_workloads(bench, [[bench.minicpp, *flags], bench.newest_gxx.command(*flags)], ROOT / "benches/library.cpp")


def run_workloads(bench: Bench, compilers: list[Command], source: Path) -> None:
    """The program lists its workloads, and runs the one that it is given."""
    programs = [bench.executable(compiler, source) for compiler in compilers]
    rows = []
    for workload in subprocess.check_output(programs[0], text=True).split():
        commands = [[*program, workload] for program in programs]
        rows.append(print_row(workload, bench.measure(commands, stdout=subprocess.check_output(commands[1]))))
    print_mean(rows)


def grading(bench: Bench) -> None:
    print_heading("Test 30 small cases", ["minicpp test", "a shell loop over g++"])
    for case in range(30):
        bench.write(f"cases/{case}.cpp", f"#include <iostream>\nint main() {{ std::cout << {case} * 3 << '\\n'; }}\n")
        bench.write(f"cases/{case}.stdout", f"{case * 3}\n")
    folder = str(bench.scratch / "cases")
    loop = 'for f in "$0"/*.cpp; do g++ "$f" -o "$0/a" && "$0/a" | cmp - "${f%.cpp}.stdout" || exit 1; done'
    bench.row("all cases", [[bench.minicpp, "test", folder], ["sh", "-c", loop, folder]])


SECTIONS: dict[str, Callable[[Bench], None]] = {
    "small": small_builds,
    "course": course_builds,
    "modern": modern_builds,
    "import": import_builds,
    "frameworks": framework_builds,
    "large": large_builds,
    "commands": other_commands,
    "scaling": scaling,
    "numeric": lambda bench: optimised_runs(bench, "numeric", 1.0, 0.7),
    "objects": lambda bench: optimised_runs(bench, "objects", 1.6, 0.95),
    "everyday": everyday_runs,
    "checked": checked_runs,
    "streams": stream_runs,
    "containers": container_runs,
    "library": library_runs,
    "grading": grading,
}


def newest_installed(name: str) -> str:
    """Such as `clang++-22`, or else the plain name."""
    names = (path.name for folder in os.get_exec_path() for path in Path(folder).glob(f"{name}-*"))
    versions = [int(suffix) for found in names if (suffix := found.removeprefix(f"{name}-")).isdigit()]
    return f"{name}-{max(versions)}" if versions else name


def release_build() -> str:
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    return str(ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release/minicpp")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(SECTIONS)} (default: all)")
    parser.add_argument("--minicpp", help="the binary to time (default: make a release build)")
    parser.add_argument("--seconds", type=float, default=0.4, help="how long to repeat each command (default: 0.4)")
    parser.add_argument("--gxx", default=newest_installed("g++"), help="the newest g++, beside the system's")
    parser.add_argument("--clang", default=newest_installed("clang++"), help="the clang to compare with")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"no section is called {unknown.pop()}")
    try:
        system_gxx, newest_gxx, clang = map(Rival.at, ["g++", arguments.gxx, arguments.clang])
    except FileNotFoundError as error:
        parser.error(f"{error.filename} must be installed")
    status = 0
    with tempfile.TemporaryDirectory() as scratch:
        minicpp = arguments.minicpp or release_build()
        bench = Bench(minicpp, system_gxx, newest_gxx, clang, Path(scratch), arguments.seconds)
        for name in arguments.sections or SECTIONS:
            try:
                SECTIONS[name](bench)
            except Failure as failure:
                print(f"{name}: {failure}", file=sys.stderr)
                status = 1
    if share := max(bench.memory_shares, default=0):
        bench.note("Peak memory of a build, beside clang's", f"at most {share:.0%}", "less", share < 1)
    print(f"\n{'Work':<66}{'Measured':<26}Goal", *bench.score, sep="\n")
    return status


if __name__ == "__main__":
    sys.exit(main())
