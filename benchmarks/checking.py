"""Whether a check's time and memory are linear in the stages. Each stage has a finding, and its run is saved."""

import gc
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measure import Result, growth, timed
from playground import At, GoalStage
from playground.catalog import Catalog, Source
from playground.checks.checker import check
from playground.checks.checker.saving import save_evidence
from playground.runs import Store
from playground.world.physics import PHYSICS

STAGES = 10
FACTOR = 10
GOAL = 12
REPEATS = 2


def run() -> list[Result]:
    PHYSICS.warm_up()
    catalog = Catalog()
    with TemporaryDirectory() as folder:
        checks = [partial(checked, catalog, Store(Path(folder)), stages) for stages in (STAGES * FACTOR, STAGES)]
        checks[1]()
        times = [[timed(each)[0] for each in checks] for _ in range(REPEATS)]
        figures = {
            "CPU time": ([min(each) for each in zip(*times, strict=True)], "ms"),
            "added memory at its peak": ([peak_bytes(each) / 2**20 for each in checks], "MB"),
        }
    return growth(f"A check of {STAGES * FACTOR} stages, with its saved run", f"{STAGES} stages", figures, GOAL)


def checked(catalog: Catalog, store: Store, stages: int) -> None:
    source = back_and_forth(stages)
    report = check(catalog, source)
    if len({finding.stage for finding in report.findings}) < stages or not report.stages[-1].confirmed:
        raise RuntimeError("the check did not confirm every stage, with a finding for each")
    save_evidence(store, catalog, source, report.findings)


def back_and_forth(stages: int) -> Source:
    """One cube goes from tray to tray. No stage has a target, and every fifth brings an instruction."""

    def stage(number: int) -> GoalStage:
        color = ("red", "blue")[number % 2]
        said = None if number % 5 else "Move the red cube from tray to tray."
        return GoalStage([At("red_cube_1", f"{color}_tray")], said, target_tool_calls=None, max_tool_calls=3)

    scene = {"colors": ["red", "blue"], "composition": {"table": {"red": 1, "blue": 1}}}
    specs = [stage(number).to_spec() for number in range(stages)]
    return Source(scenario={"format": 2, "environment": "color_sorting", "scene": scene, "stages": specs})


def peak_bytes(action: Callable[[], None]) -> int:
    gc.collect()
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
