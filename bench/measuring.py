"""What the benchmarks share: a row of results, and taking turns with a peer."""

import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import median


@dataclass(frozen=True)
class Row:
    measure: str
    ours: str
    against: str
    ratio: float
    least: float | None = None  # the target, if there is one
    most: float | None = None

    @property
    def verdict(self) -> str:
        if self.least is not None:
            return f"{self.least:g}× or more: {'met' if self.ratio >= self.least else 'MISSED'}"
        if self.most is not None:
            return f"{self.most:g}× or less: {'met' if self.ratio <= self.most else 'MISSED'}"
        return "none"


def cpu_time() -> float:
    """Of this process, its threads and the children that it has waited for."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def rates(*sides: Callable[[], float], rounds: int, clock: Callable[[], float] = cpu_time) -> list[float]:
    """Each side does some work and says how much. They go turn about; this gives each one's median work a second."""
    found: list[list[float]] = [[] for _ in sides]
    for _ in range(rounds):
        for side, taken in zip(sides, found, strict=True):
            start = clock()
            taken.append(side() / (clock() - start))
    return [median(taken) for taken in found]


def seconds(*sides: Callable[[], object], rounds: int, clock: Callable[[], float] = cpu_time) -> list[float]:
    """The same for sides that each do one job."""

    def once(side: Callable[[], object]) -> Callable[[], float]:
        return lambda: len([side()])

    return [1 / rate for rate in rates(*map(once, sides), rounds=rounds, clock=clock)]


def python(*arguments: str) -> str:
    """It may keep its bytecode whatever the shell says, as an installed package does."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    return subprocess.check_output([sys.executable, *arguments], env=environment, encoding="utf-8")


def command(line: str) -> str:
    """Run the real command."""
    return python("-m", "cardwright.cli", *line.split())
