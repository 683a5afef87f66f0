"""Times commands in turns, prints their ratios, and keeps the score against the goals."""

import os
import re
import statistics
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

GNU_TIME = Path("/usr/bin/time")
Command = list[str]


class Failure(Exception):
    """A command failed or printed the wrong output, so its time would mean nothing."""


@dataclass
class Rival:
    path: str
    family: str
    version: int
    # What lets its programs find its own libstdc++, wherever that is installed.
    link_flags: list[str]

    @staticmethod
    def at(path: str) -> "Rival":
        def ask(flag: str) -> str:
            return subprocess.check_output([path, flag], text=True).strip()

        library = Path(ask("-print-file-name=libstdc++.so")).resolve()
        family = "clang" if "clang" in ask("--version") else "g++"
        return Rival(path, family, int(ask("-dumpversion").split(".")[0]), [f"-Wl,-rpath,{library.parent}"])

    def __str__(self) -> str:
        return f"{self.family} {self.version}"


@dataclass
class Row:
    """The seconds and MiB of minicpp, and then of each rival. A rival that refuses the program has none."""

    times: list[float | None]
    memories: list[float | None]

    def ratio(self, columns: Sequence[int]) -> float | None:
        """How many times faster minicpp is than the fastest of some rivals."""
        ours, theirs = self.times[0], [seconds for column in columns if (seconds := self.times[column])]
        return min(theirs) / ours if ours and theirs else None


@dataclass
class Bench:
    minicpp: str
    # The system's g++ comes first.
    rivals: list[Rival]
    scratch: Path
    seconds_per_row: float
    builds: list[Row] = field(default_factory=list)
    score: list[str] = field(default_factory=list)

    def newest(self, family: str) -> list[int]:
        """The column of a family's newest compiler, if there is one."""
        found = [(rival.version, column) for column, rival in enumerate(self.rivals, 1) if rival.family == family]
        return [max(found)[1]] if found else []

    def median_times(self, commands: Sequence[Command], stdin: Path | None = None) -> list[float]:
        """Run the commands in turns until the row's time is spent. Quick ones run more often in each turn."""
        # The first turn meets cold caches, so it only tells how long each takes.
        first = [run(command, stdin) for command in commands]
        deadline = time.perf_counter() + self.seconds_per_row - sum(first)
        samples: list[list[float]] = [[] for _ in commands]
        turns = 0
        while turns < 3 or time.perf_counter() < deadline:
            turns += 1
            for command, seconds, times in zip(commands, first, samples, strict=True):
                times += [run(command, stdin) for _ in range(max(1, min(20, int(0.1 / seconds))))]
        return [statistics.median(times) for times in samples]

    def row(self, label: str, commands: Sequence[Command | None], stdin: Path | None = None) -> Row:
        """Time and print one command for each column."""
        times = iter(self.median_times([command for command in commands if command], stdin))
        row = Row(
            [next(times) if command else None for command in commands],
            [self.peak_memory(command, stdin) if command else None for command in commands],
        )
        print_row(label, row)
        return row

    def build_row(self, label: str, sources: Sequence[Path], flags: Sequence[str] = ()) -> Row:
        """minicpp with `flags`, and each rival that accepts the program at -O0."""
        common = [*map(str, sources), *flags_of(sources[0]), "-w", "-o", str(self.scratch / "program")]
        theirs = [[rival.path, *common] for rival in self.rivals]
        ours = [self.minicpp, "build", *common, *flags]
        self.builds.append(self.row(label, [ours, *(command if works(command) else None for command in theirs)]))
        return self.builds[-1]

    def peak_memory(self, command: Command, stdin: Path | None = None) -> float | None:
        """In MiB. A child of this script would inherit the interpreter's own peak."""
        if not GNU_TIME.exists():
            return None
        report = self.scratch / "memory"
        run([str(GNU_TIME), "-f", "%M", "-o", str(report), *command], stdin)
        return int(report.read_text()) / 1024

    def executable(self, compiler: Command, source: Path) -> Command:
        """Build a program, and check its output if that is known. A folder stands for all the files in it."""
        path = self.scratch / re.sub(r"\W+", "-", " ".join([source.stem, *compiler]))[:200]
        files = sorted(source.glob("*.cpp")) if source.is_dir() else [source]
        run([*compiler, "-std=c++17", "-w", *map(str, files), "-o", str(path)])
        expected = source.with_suffix(".stdout")
        if expected.exists() and subprocess.check_output([path]) != expected.read_bytes():
            raise Failure(f"{path.name} printed the wrong output")
        return [str(path)]

    def executables(self, source: Path, ours: Sequence[str], theirs: Sequence[str]) -> list[Command]:
        compilers = [[self.minicpp, *ours], *([rival.path, *theirs, *rival.link_flags] for rival in self.rivals)]
        return [self.executable(compiler, source) for compiler in compilers]

    def write(self, name: str, text: str) -> Path:
        path = self.scratch / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return path

    def heading(self, title: str, flags: str = "-O0") -> None:
        print_heading(title, ["minicpp", *(f"{rival} {flags}" for rival in self.rivals)])

    def judge(self, work: str, rows: Sequence[Row], columns: Sequence[int], mean: float, least: float = 0) -> None:
        """Score some rows against the fastest rival in `columns`, by their geometric mean and their worst."""
        ratios = [ratio for row in rows if (ratio := row.ratio(columns))]
        if not ratios:
            return
        against = " or ".join(str(self.rivals[column - 1]) for column in columns)
        figure, goal = f"{statistics.geometric_mean(ratios):.2f}x", f"{mean}x"
        if least:
            figure, goal = f"{figure}, worst {min(ratios):.2f}x", f"{goal}, none under {least}x"
        is_met = statistics.geometric_mean(ratios) >= mean and min(ratios) >= least
        self.note(f"{work}, against {against}", figure, goal, is_met)

    def note(self, work: str, figure: str, goal: str, is_met: bool) -> None:
        self.score.append(f"{work:<66}{figure:<26}{goal:<26}{'met' if is_met else 'MISSED'}")


def flags_of(source: Path) -> list[str]:
    """Those of a golden test's `// flags:` line."""
    found = re.search(r"^// flags:(.*)", source.read_text(), re.MULTILINE)
    return found[1].split() if found else ["-std=c++17"]


def works(command: Command) -> bool:
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def run(command: Command, stdin: Path | None = None) -> float:
    """The seconds from starting a command to its end."""
    streams = [
        (os.POSIX_SPAWN_OPEN, 0, str(stdin or os.devnull), os.O_RDONLY, 0),
        (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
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


def print_row(label: str, row: Row) -> None:
    line = f"{label[:33]:<34}"
    for column, (seconds, memory) in enumerate(zip(row.times, row.memories, strict=True)):
        line += f"{seconds * 1000:8.1f} ms" if seconds else f"{'refused':>11}"
        line += f"{memory:5.0f} MiB" if memory else " " * 9
        if column > 0:
            line += f"{ratio:8.2f}x" if (ratio := row.ratio([column])) else " " * 9
    print(line, flush=True)


def print_mean(rows: Sequence[Row]) -> None:
    line = f"{'geometric mean':<54}"
    for column in range(1, len(rows[0].times)):
        ratios = [ratio for row in rows if (ratio := row.ratio([column]))]
        line += f"{statistics.geometric_mean(ratios):28.2f}x" if ratios else " " * 29
    print(line, flush=True)
