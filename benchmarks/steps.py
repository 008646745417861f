"""Whether a run's time and memory are linear in its steps. Each leaves a log entry, which a verifier is given."""

import gc
import tracemalloc
from functools import partial

from benchmarks.measure import Result, growth, timed
from playground import BaseTask, BaseToolsAPI, GoalStage, Log, Pressed, ToolResult
from playground.catalog import Catalog
from playground.cli.garbage import collect_seldom
from playground.engine.moves import Call
from playground.engine.run import Run
from playground.engine.step import start
from playground.play.dialogue import PlaySession
from playground.world.ideal import IDEAL

STEPS = 1000
FACTOR = 10
GOAL = 12
REPEATS = 3


class NoteTools(BaseToolsAPI):
    def note(self) -> ToolResult:
        """Log a list."""
        return ToolResult("Noted.", log=Log(["a", "note"]))


class ReadsTheLastEntry(GoalStage):
    def verif_log_completion(self, stage_log: list[Log], full_log: list[Log]) -> int:
        return int(stage_log[-1].content == full_log[-1].content)


def run() -> list[Result]:
    Catalog()  # It loads the environment.
    sizes = (STEPS * FACTOR, STEPS)
    times = [[milliseconds(steps) for steps in sizes] for _ in range(REPEATS)]
    figures = {"CPU time": ([min(each) for each in zip(*times, strict=True)], "ms")}
    figures["added memory"] = ([added_bytes(steps) / 2**20 for steps in sizes], "MB")
    return growth(f"A run of {sizes[0]:,} steps", f"{STEPS:,} steps", figures, GOAL)


def played(steps: int) -> Run:
    task = BaseTask()
    task.environment, task.Tools_cls = "press_button", NoteTools
    task.stages = [ReadsTheLastEntry([Pressed("sw0")], "Take notes.", max_tool_calls=steps + 1)]
    run = Run.starting_with(start(task))
    session = PlaySession(run, run.root, IDEAL)
    for _ in range(steps):
        session.make(Call(name="note"))
    return run


def milliseconds(steps: int) -> float:
    """With the terminal's collector. What was there before is frozen, so a run pays for its own objects alone."""
    thresholds = gc.get_threshold()
    collect_seldom()
    gc.collect()
    gc.freeze()
    gc.collect()  # It puts off the next full collection by the size of what the last one kept.
    try:
        return timed(partial(played, steps))[0]
    finally:
        gc.unfreeze()
        gc.set_threshold(*thresholds)


def added_bytes(steps: int) -> int:
    gc.collect()
    tracemalloc.start()
    try:
        _kept = played(steps)
        return tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
