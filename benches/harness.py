"""Times commands in turns, prints their ratios, and keeps the score against the goals."""

import math
import os
import re
import statistics
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

GNU_TIME = "/usr/bin/time"
TURNS = 3
Command = list[str]


class Failure(Exception):
    """A command failed or printed the wrong output, so its time would mean nothing."""


@dataclass
class Rival:
    path: str
    name: str
    # What lets its programs find its own libstdc++, wherever that is installed.
    link_flag: str
    library_flags: Sequence[str] = ()

    @staticmethod
    def at(path: str) -> "Rival":
        def ask(flag: str) -> str:
            return subprocess.check_output([path, flag], text=True).strip()

        library = Path(ask("-print-file-name=libstdc++.so")).resolve()
        family = "clang" if "clang" in ask("--version") else "g++"
        version = ask("-dumpversion").split(".")[0]
        return Rival(path, f"{family} {version}", f"-Wl,-rpath,{library.parent}")

    def on_library_of(self, gxx: "Rival") -> "Rival":
        """clang takes the system's libstdc++, which may be too old for C++23."""
        libgcc = Path(subprocess.check_output([gxx.path, "-print-libgcc-file-name"], text=True).strip())
        return Rival(self.path, self.name, gxx.link_flag, [f"--gcc-install-dir={libgcc.parent}"])

    def command(self, *flags: str) -> Command:
        return [self.path, self.link_flag, *self.library_flags, *flags]


@dataclass
class Cost:
    seconds: float
    mebibytes: float


# What minicpp's command costs, and then each of the others.
Row = list[Cost]


def ratio(row: Row, columns: Sequence[int]) -> float:
    """How many times faster minicpp is than the fastest of some columns."""
    return min(row[column].seconds for column in columns) / row[0].seconds


@dataclass
class Bench:
    minicpp: str
    system_gxx: Rival
    newest_gxx: Rival
    clang: Rival
    scratch: Path
    seconds_per_command: float
    # For each build, minicpp's peak memory over clang's.
    memory_shares: list[float] = field(default_factory=list)
    score: list[str] = field(default_factory=list)

    def measure(self, commands: Sequence[Command], stdin: Path | None = None, stdout: bytes | None = None) -> Row:
        """Run the commands in turns. One that spends all its time on its first run is timed by that alone."""
        row = [self.first_run(command, stdin, stdout) for command in commands]
        samples: list[list[float]] = [[] for _ in commands]
        for _ in range(TURNS):
            for command, first, times in zip(commands, row, samples, strict=True):
                runs = int(self.seconds_per_command / first.seconds)
                times += [run(command, stdin) for _ in range(math.ceil(runs / TURNS))]
        for cost, times in zip(row, samples, strict=True):
            cost.seconds = statistics.median(times or [cost.seconds])
        return row

    def first_run(self, command: Command, stdin: Path | None, stdout: bytes | None) -> Cost:
        """Check the output and find the peak memory. A child of this script would inherit the interpreter's peak."""
        report, output = self.scratch / "memory", self.scratch / "stdout"
        seconds = run([GNU_TIME, "-f", "%M", "-o", str(report), *command], stdin, output)
        if stdout is not None and output.read_bytes() != stdout:
            raise Failure(f"wrong output: {' '.join(command)}")
        return Cost(seconds, int(report.read_text()) / 1024)

    def row(self, label: str, commands: Sequence[Command], stdin: Path | None = None) -> Row:
        return print_row(label, self.measure(commands, stdin))

    def build_row(self, label: str, words: Sequence[str], rivals: Sequence[Rival], flags: Sequence[str] = ()) -> Row:
        """minicpp with `flags`, and each rival at -O0. The last rival is clang."""
        common = [*words, "-w", "-o", str(self.scratch / "program")]
        row = self.row(label, [[self.minicpp, "build", *common, *flags], *(one.command(*common) for one in rivals)])
        self.memory_shares.append(row[0].mebibytes / row[-1].mebibytes)
        return row

    def run_row(self, source: Path, compilers: Sequence[Command]) -> Row:
        programs = [self.executable(compiler, source) for compiler in compilers]
        return print_row(source.stem, self.measure(programs, stdout=source.with_suffix(".stdout").read_bytes()))

    def executable(self, compiler: Command, source: Path) -> Command:
        """Build a program. A folder stands for all the files in it."""
        path = self.scratch / re.sub(r"\W+", "-", " ".join([source.stem, *compiler]))[:200]
        files = sorted(source.glob("*.cpp")) if source.is_dir() else [source]
        run([compiler[0], "-std=c++17", *compiler[1:], "-w", *map(str, files), "-o", str(path)])
        return [str(path)]

    def write(self, name: str, text: str) -> Path:
        path = self.scratch / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return path

    def judge(self, work: str, ratios: Sequence[float], mean: float, least: float = 0) -> None:
        """Score some ratios by their geometric mean and their worst."""
        figure, goal = f"{statistics.geometric_mean(ratios):.2f}x", f"{mean}x"
        if least:
            figure, goal = f"{figure}, worst {min(ratios):.2f}x", f"{goal}, none under {least}x"
        self.note(work, figure, goal, statistics.geometric_mean(ratios) >= mean and min(ratios) >= least)

    def note(self, work: str, figure: str, goal: str, is_met: bool) -> None:
        self.score.append(f"{work:<66}{figure:<26}{goal:<26}{'met' if is_met else 'MISSED'}")


def flags_of(source: Path) -> list[str]:
    """Those of a golden test's `// flags:` line."""
    found = re.search(r"^// flags:(.*)", source.read_text(), re.MULTILINE)
    return found[1].split() if found else ["-std=c++17"]


def run(command: Command, stdin: Path | None = None, stdout: Path | None = None) -> float:
    """The seconds from starting a command to its end."""
    streams = [
        (os.POSIX_SPAWN_OPEN, 0, str(stdin or os.devnull), os.O_RDONLY, 0),
        (os.POSIX_SPAWN_OPEN, 1, str(stdout or os.devnull), os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600),
        (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0),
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


def print_row(label: str, row: Row) -> Row:
    line = f"{label[:33]:<34}"
    for column, cost in enumerate(row):
        line += f"{cost.seconds * 1000:8.1f} ms{cost.mebibytes:5.0f} MiB"
        line += f"{ratio(row, [column]):8.2f}x" if column > 0 else ""
    print(line, flush=True)
    return row


def print_mean(rows: Sequence[Row]) -> None:
    line = f"{'geometric mean':<54}"
    for column in range(1, len(rows[0])):
        line += f"{statistics.geometric_mean(ratio(row, [column]) for row in rows):28.2f}x"
    print(line, flush=True)
