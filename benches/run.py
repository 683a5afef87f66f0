#!/usr/bin/env python3
"""Time minicpp beside g++ and clang, print the ratios, and end with a score against the goals.

Each figure is the median of several runs, taken in turns so that all compilers meet the same machine.
A ratio above 1 means that minicpp is quicker. Peak memory needs GNU time (/usr/bin/time).
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from harness import Bench, Failure, Rival, flags_of, print_heading, print_mean
from shapes import SHAPES, project

ROOT = Path(__file__).resolve().parent.parent
HUMAN = ROOT / "examples/human.cpp"
SYSTEM_GXX = [1]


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


def small_builds(bench: Bench) -> None:
    bench.heading("Build a small program")
    bench.judge("Build human.cpp", [bench.build_row("human.cpp", [HUMAN])], SYSTEM_GXX, 40)
    bench.build_row("with <bits/stdc++.h>", [ROOT / "benches/everything_included.cpp"])


def course_builds(bench: Bench) -> None:
    bench.heading("Build course programs")
    sources = golden_programs("examples", "tests/programs/course")
    print_mean([bench.build_row(source.stem, [source]) for source in sources])


def modern_builds(bench: Bench) -> None:
    bench.heading("Build C++23 programs")
    sources = [source for source in golden_programs("tests/programs") if "-std=c++23" in flags_of(source)]
    rows = [bench.build_row(source.stem, [source]) for source in sources]
    print_mean(rows)
    bench.judge("Build C++23 programs", rows, bench.newest("g++"), 60, 20)


def framework_builds(bench: Bench) -> None:
    bench.heading("Build with frameworks")
    includes_one = re.compile(r"#include <(catch2|doctest|eigen3|Eigen|fmt|glm|nlohmann)/").search
    sources = [source for source in golden_programs("tests/programs/system") if includes_one(source.read_text())]
    rows = [bench.build_row(source.stem, [source]) for source in sources]
    print_mean(rows)
    bench.judge("Build with frameworks", rows, SYSTEM_GXX, 10, 5)


def large_builds(bench: Bench) -> None:
    bench.heading("Build large programs")
    source = generated(bench, 100_000)
    row = bench.build_row("100,000 lines, -O0", [source], ["-O0"])
    bench.judge("Build 100,000 lines at -O0", [row], bench.newest("clang"), 4)
    bench.build_row("100,000 lines, by default", [source])
    files = [bench.write(f"project/{name}", text) for name, text in project(20).items()]
    bench.build_row("21 files", [path for path in files if path.suffix == ".cpp"])


def other_commands(bench: Bench) -> None:
    output = ["-w", "-o", str(bench.scratch / "output")]
    for source in (HUMAN, generated(bench, 10_000)):
        print_heading(f"Other commands on {source.name}", ["the command", "minicpp build"])
        build = [bench.minicpp, "build", str(source), *output]
        bench.row("check", [[bench.minicpp, "check", str(source)], build])
        for words in (["layout"], ["explain"], ["explain", "--run"], ["build", "-g"], ["build", "--checked"]):
            bench.row(" ".join(words), [[bench.minicpp, *words, str(source), *output], build])
        case = bench.write(f"{source.stem}/case.cpp", source.read_text())
        case.with_suffix(".stdout").write_bytes(subprocess.check_output(bench.executable([bench.minicpp], case)))
        bench.row("test", [[bench.minicpp, "test", str(case)], build])


def scaling(bench: Bench) -> None:
    print(f"\n{'Ten times the size':<34}{'time':>10}{'memory':>10}{'at full size':>16}")

    def lines(size: int) -> str:
        return generated(bench, size).read_text()

    growths = []
    for label, size, make in [("lines", 1_000_000, lines), *SHAPES]:
        sources = [bench.write(f"shape{count}.cpp", make(count)) for count in (size // 10, size)]
        commands = [[bench.minicpp, "-w", str(source), "-o", str(bench.scratch / "program")] for source in sources]
        small, large = bench.median_times(commands)
        least, most = (bench.peak_memory(command) for command in commands)
        memory = f"{most / least:9.1f}x" if least and most else " " * 10
        print(f"{f'{size:,} {label}':<34}{large / small:9.1f}x{memory}{large * 1000:13.0f} ms", flush=True)
        growths.append(large / small)
    bench.note("Build ten times the size", f"at most {max(growths):.1f}x", "at most 20x", max(growths) <= 20)


def optimised_runs(bench: Bench) -> None:
    for kind, mean, least in (("numeric", 1.0, 0.7), ("objects", 1.6, 0.95)):
        bench.heading(f"Run {kind}, -O2", "-O2")
        rows = [bench.row(path.stem, bench.executables(path, ["-O2"], ["-O2"])) for path in run_time_programs(kind)]
        print_mean(rows)
        bench.judge(f"Run {kind} at -O2", rows, bench.newest("g++") + bench.newest("clang"), mean, least)


def everyday_runs(bench: Bench) -> None:
    programs = run_time_programs("numeric") + run_time_programs("objects")
    bench.heading("Run, default level")
    print_mean([bench.row(path.stem, bench.executables(path, [], [])) for path in programs])
    bench.heading("Run, -g")
    rows = [bench.row(path.stem, bench.executables(path, ["-g"], [])) for path in programs]
    print_mean(rows)
    bench.judge("Run with -g", rows, SYSTEM_GXX, 1.0)


def checked_runs(bench: Bench) -> None:
    print_heading("Run with checks", ["minicpp --checked", "g++ -O0 with sanitizers"])
    compilers = [[bench.minicpp, "--checked"], ["g++", "-fsanitize=address,undefined"]]
    programs = run_time_programs("numeric") + run_time_programs("objects")
    print_mean([bench.row(path.stem, [bench.executable(one, path) for one in compilers]) for path in programs])


def stream_runs(bench: Bench) -> None:
    bench.heading("Copy a million from cin to cout")
    data = bench.write("numbers.txt", "".join(f"{index * 2654435761 % 10**9}\n" for index in range(10**6)))
    programs = bench.executables(ROOT / "benches/streams.cpp", [], [])
    for mode in ("numbers", "lines"):
        bench.row(mode, [[*program, mode] for program in programs], data)


def container_runs(bench: Bench) -> None:
    bench.heading("Containers, -O2", "-O2")
    programs = bench.executables(ROOT / "benches/containers.cpp", ["-O2"], ["-O2"])
    rows = []
    for workload in subprocess.check_output(programs[0], text=True).split():
        commands = [[*program, workload] for program in programs]
        if len({subprocess.check_output(command) for command in commands}) > 1:
            raise Failure(f"the checksums of {workload} differ")
        rows.append(bench.row(workload, commands))
    print_mean(rows)


def grading(bench: Bench) -> None:
    print_heading("Test 200 small cases", ["minicpp test", "a shell loop over g++"])
    for case in range(200):
        bench.write(f"cases/{case}.cpp", f"#include <iostream>\nint main() {{ std::cout << {case} * 3 << '\\n'; }}\n")
        bench.write(f"cases/{case}.stdout", f"{case * 3}\n")
    folder = str(bench.scratch / "cases")
    loop = 'for f in "$0"/*.cpp; do g++ "$f" -o "$0/a" && "$0/a" | cmp - "${f%.cpp}.stdout" || exit 1; done'
    bench.row("all cases", [[bench.minicpp, "test", folder], ["sh", "-c", loop, folder]])


def judge_memory(bench: Bench) -> None:
    pairs = [(row.memories[0], row.memories[column]) for row in bench.builds for column in bench.newest("clang")]
    if shares := [ours / theirs for ours, theirs in pairs if ours and theirs]:
        bench.note("Peak memory of a build, beside clang's", f"at most {max(shares):.0%}", "less", max(shares) < 1)


SECTIONS: dict[str, Callable[[Bench], None]] = {
    "small": small_builds,
    "course": course_builds,
    "modern": modern_builds,
    "frameworks": framework_builds,
    "large": large_builds,
    "commands": other_commands,
    "scaling": scaling,
    "optimised": optimised_runs,
    "everyday": everyday_runs,
    "checked": checked_runs,
    "streams": stream_runs,
    "containers": container_runs,
    "grading": grading,
}


def newest_installed(name: str) -> str | None:
    """Such as `clang++-22`, or else the plain name."""
    names = (path.name for folder in os.get_exec_path() for path in Path(folder).glob(f"{name}-*"))
    versions = [int(suffix) for found in names if (suffix := found.removeprefix(f"{name}-")).isdigit()]
    return f"{name}-{max(versions)}" if versions else shutil.which(name)


def find_rivals(others: list[str]) -> list[Rival]:
    rivals: dict[str, Rival] = {}
    for path in filter(None, ["g++", newest_installed("g++"), *others, newest_installed("clang++")]):
        rival = Rival.at(path)
        rivals.setdefault(str(rival), rival)
    return list(rivals.values())


def release_build() -> str:
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    return str(ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release/minicpp")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(SECTIONS)} (default: all)")
    parser.add_argument("--minicpp", help="the binary to time (default: make a release build)")
    parser.add_argument("--seconds", type=float, default=3, help="how long to repeat each row (default: 3)")
    parser.add_argument("--rival", action="append", default=[], help="one more compiler, such as a g++ 16")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"no section is called {unknown.pop()}")
    if not shutil.which("g++"):
        parser.error("g++ must be installed")
    status = 0
    with tempfile.TemporaryDirectory() as scratch:
        rivals = find_rivals(arguments.rival)
        bench = Bench(arguments.minicpp or release_build(), rivals, Path(scratch), arguments.seconds)
        for name in arguments.sections or SECTIONS:
            try:
                SECTIONS[name](bench)
            except Failure as failure:
                print(f"{name}: {failure}", file=sys.stderr)
                status = 1
    judge_memory(bench)
    print(f"\n{'Work':<66}{'Measured':<26}Goal", *bench.score, sep="\n")
    return status


if __name__ == "__main__":
    sys.exit(main())
