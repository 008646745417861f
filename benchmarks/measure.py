"""What a benchmark reports, and the means of measuring that benchmarks share."""

import os
import platform
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar

import psutil

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Result:
    """One figure and its goal."""

    what: str
    measured: float
    unit: str
    baseline: float | None = None
    """In the same unit, and measured in the same run."""
    against: str = ""
    """What the baseline is, in a few words."""
    goal: float | None = None
    """With a baseline, a bound on `measured / baseline`; without one, on `measured`. None only reports."""
    bound: Literal["at most", "under", "at least"] = "at most"

    def __post_init__(self) -> None:
        if self.baseline is not None and self.baseline <= 0:
            raise ValueError(f"{self.what}: a baseline must be above zero, not {self.baseline}.")

    @property
    def ratio(self) -> float | None:
        return None if self.baseline is None else self.measured / self.baseline

    @property
    def holds(self) -> bool:
        if self.goal is None:
            return True
        figure = self.measured if self.ratio is None else self.ratio
        return {"at most": figure <= self.goal, "under": figure < self.goal, "at least": figure >= self.goal}[
            self.bound
        ]


def timed(action: Callable[[], T], clock: Callable[[], float] = time.process_time) -> tuple[float, T]:
    """The milliseconds that `action` takes, and its result. Other programs disturb CPU time, the default, least."""
    start = clock()
    result = action()
    return (clock() - start) * 1000, result


def hardware() -> str:
    """This machine, in one line."""
    memory = psutil.virtual_memory().total / 2**30
    return (
        f"{_processor()}, {os.cpu_count()} cores, {memory:.0f} GB, "
        f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
    )


def _processor() -> str:
    details = Path("/proc/cpuinfo")
    for line in details.read_text().splitlines() if details.exists() else ():
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return platform.processor() or "unknown processor"


def growth(large: str, small: str, figures: dict[str, tuple[list[float], str]], goal: float) -> list[Result]:
    """A large case against a small one. `figures` gives each cost's two values, the large one first, and its unit."""
    return [
        Result(what=f"{large}, {cost}", measured=measured, unit=unit, baseline=baseline, against=small, goal=goal)
        for cost, ((measured, baseline), unit) in figures.items()
    ]
