#!/usr/bin/env python3
"""Checks that random programs print what g++'s builds do, at every level: compare_programs.py MINICPP FIRST LAST"""

import subprocess
import sys
import tempfile
from pathlib import Path

from gen_program import Generator


def output_of(compiler: list[str], source: Path) -> str:
    """What the program prints, or what went wrong."""
    program = source.with_suffix("")
    built = subprocess.run([*compiler, str(source), "-o", str(program)], capture_output=True, text=True, check=False)
    if built.returncode != 0:
        return f"the build failed: {built.stderr[:400]}"
    try:
        ran = subprocess.run([program], capture_output=True, text=True, timeout=20, check=False)
    except subprocess.TimeoutExpired:
        return "the program did not end"
    return f"{ran.stdout}status {ran.returncode}"


def main(minicpp: str, first: int, last: int) -> int:
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "random.cpp")
        for seed in range(first, last + 1):
            source.write_text(Generator(seed).program())
            expected = output_of(["g++", "-w"], source)
            if not expected.endswith("status 0"):
                sys.exit(f"seed {seed}: with g++, {expected}")
            for level in ["-O0", "-O1", "-O2"]:
                actual = output_of([minicpp, "build", "-w", level], source)
                if actual != expected:
                    failures += 1
                    print(f"seed {seed} differs at {level}: {actual[-400:]}", flush=True)
    print(f"{last - first + 1} programs, {failures} differences")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])))
