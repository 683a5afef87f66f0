#!/usr/bin/env python3
"""Checks that random programs print what g++'s builds do, at every level.

What g++'s build prints is kept in a cache, under a hash of the program, so a second run needs only minicpp.
"""

import argparse
import hashlib
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from gen_coroutines import CoroutineGenerator
from gen_hazards import HazardGenerator
from gen_loops import LoopGenerator
from gen_program import INCLUDES, Generator, Program

GENERATORS = {"general": Generator, "hazards": HazardGenerator, "loops": LoopGenerator, "coroutines": CoroutineGenerator}
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "minicpp-random-programs")
# minicpp's signed arithmetic wraps.
REFERENCE = ["g++", "-w", "-fwrapv", "-std=gnu++17"]
# Its initialisers narrow constants, which C++11 forbids.
CSMITH_FLAGS = ["-I/usr/include/csmith", "-std=gnu++98"]
# Starting g++ and its linker costs as much as compiling a program, so this many share one run.
BATCH_SIZE = 20
TIMED_OUT = "the program did not end"


def build(command: list[str], folder: Path, files: list[str]) -> str | None:
    """Builds `folder/program`, or says what went wrong."""
    sources = [folder / f"file{index}.cpp" for index in range(len(files))]
    for source, text in zip(sources, files):
        source.write_text(text)
    built = subprocess.run([*command, *sources, "-o", folder / "program"], capture_output=True, text=True, check=False)
    return f"the build failed: {built.stderr[:600]}" if built.returncode != 0 else None


def run(folder: Path, *arguments: str, seconds: int = 60) -> str:
    try:
        ran = subprocess.run([folder / "program", *arguments], capture_output=True, timeout=seconds, check=False)
    except subprocess.TimeoutExpired:
        return TIMED_OUT
    return f"{ran.stdout.decode(errors='replace')}status {ran.returncode}"


def cached(text: str) -> Path:
    return CACHE / hashlib.sha256(text.encode()).hexdigest()


def expected_outputs(programs: list[Program], folder: Path) -> list[str]:
    """Those that the cache lacks are built as one, each in a namespace, and an argument picks which runs."""
    missing = [program for program in programs if not cached(program.as_one_file()).exists()]
    if missing:
        spaces = "".join(f"namespace p{index} {{\n{program.code()}\n}}\n" for index, program in enumerate(missing))
        mains = ", ".join(f"p{index}::main" for index in range(len(missing)))
        main_ = f"int (*mains[])() = {{{mains}}};\nint main(int, char** words) {{ return mains[*words[1] - 'A'](); }}\n"
        if failure := build(REFERENCE, folder, [INCLUDES + spaces + main_]):
            sys.exit(f"with g++, {failure}")
    for index, program in enumerate(missing):
        cached(program.as_one_file()).write_text(run(folder, chr(ord("A") + index)))
    return [cached(program.as_one_file()).read_text() for program in programs]


def csmith_case(seed: int, folder: Path) -> tuple[list[str], str]:
    """A program from csmith and its output. Generating is slow too, so the cache holds both."""
    # It would write `(x, NULL)`, which is no null pointer.
    command = ["csmith", "--lang-cpp", "--no-comma-operators",  "--max-funcs", "5", "--seed", str(seed)]
    source = cached(" ".join(command))
    if not source.exists():
        source.write_text(subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout)
    text = source.read_text()
    if not cached(text).exists():
        failure = build(REFERENCE + CSMITH_FLAGS, folder, [text])
        cached(text).write_text(failure or run(folder, seconds=2))
    return [text], cached(text).read_text()


def compare(minicpp: str, kind: str, seeds: range) -> tuple[int, int]:
    """Gives the number of programs that were compared, and of builds that differed."""
    compared = differences = 0
    with tempfile.TemporaryDirectory() as name:
        folder, flags = Path(name), ["-w"]
        if kind == "csmith":
            cases = [csmith_case(seed, folder) for seed in seeds]
            flags += CSMITH_FLAGS
        else:
            programs = [GENERATORS[kind](seed).program() for seed in seeds]
            cases = list(zip([program.sources() for program in programs], expected_outputs(programs, folder)))
        for seed, (files, expected) in zip(seeds, cases):
            if not expected.endswith("status 0"):
                # csmith promises neither that a program ends, nor that it is valid C++.
                if kind != "csmith":
                    differences += 1
                    print(f"{kind} {seed} fails with g++: {expected[-200:]}", flush=True)
                continue
            compared += 1
            for level in ["-O0", "-O1", "-O2"]:
                actual = build([minicpp, "build", level, *flags], folder, files) or run(folder)
                if actual != expected:
                    differences += 1
                    lines = [line for line in actual.splitlines() if line not in expected.splitlines()]
                    print(f"{kind} {seed} differs at {level}:", *lines[:4], sep="\n    ", flush=True)
    return compared, differences


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("minicpp")
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("last", type=int, help="the last seed")
    parser.add_argument("--kinds", nargs="+", choices=[*GENERATORS, "csmith"], default=list(GENERATORS))
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    CACHE.mkdir(parents=True, exist_ok=True)
    seeds = range(options.first, options.last + 1)
    batches = [(kind, seeds[at : at + BATCH_SIZE]) for at in range(0, len(seeds), BATCH_SIZE) for kind in options.kinds]
    with ThreadPoolExecutor(options.jobs) as pool:
        counts = list(pool.map(lambda batch: compare(options.minicpp, *batch), batches))
    compared, differences = (sum(column) for column in zip(*counts))
    print(f"{compared} programs, {differences} differences")
    return 1 if differences or not compared else 0


if __name__ == "__main__":
    sys.exit(main())
