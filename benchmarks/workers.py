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
SEEDS = 60


def run() -> list[Result]:
    """The whole command by the clock, with start-up and saving. The order is 1, 2, 2, 1, so that drift cancels."""
    first, second, third, fourth = (_seconds(workers) for workers in (1, 2, 2, 1))
    return [
        Result(
            what=f"Evaluating {SEEDS} seeds with two workers",
            measured=2 * SEEDS / (second + third),
            unit="episodes/s",
            baseline=2 * SEEDS / (first + fourth),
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
