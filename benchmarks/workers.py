"""How much faster `playground evaluate` is with two workers than with one. It needs two idle cores."""

import json
import os
import subprocess
import sysconfig
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Result

PRESET = "color_sorting.CleanTablePreset"
SEEDS = 150


def run() -> list[Result]:
    """The whole command by the clock, with start-up and saving. The order is 2, 1, 2, so that drift cancels."""
    before, alone, after = (_seconds(workers) for workers in (2, 1, 2))
    return [
        Result(
            what=f"Evaluating {SEEDS} seeds with two workers",
            measured=2 * SEEDS / (before + after),
            unit="episodes/s",
            baseline=SEEDS / alone,
            against="one worker",
            goal=1.7,
            bound="at least",
        )
    ]


def _seconds(workers: int) -> float:
    command = [str(Path(sysconfig.get_path("scripts"), "playground")), "evaluate", PRESET, "--agent", "autopilot"]
    command += ["--seeds", str(SEEDS), "--workers", str(workers), "--json"]
    with TemporaryDirectory() as home:
        start = time.perf_counter()
        done = subprocess.run(command, env=os.environ | {"PLAYGROUND_HOME": home}, capture_output=True, text=True)
        seconds = time.perf_counter() - start
    if done.returncode or json.loads(done.stdout)["succeeded"] != SEEDS:
        raise RuntimeError(f"not every episode succeeded: {done.stderr or done.stdout}")
    return seconds
