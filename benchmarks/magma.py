"""What a call costs in a MAGMA scene, and how soon `test-tools` gives its prompt there, beside our own scenes."""

from collections.abc import Iterator
from functools import partial
from statistics import mean

from benchmarks.measure import Result, timed
from benchmarks.starting import first_prompt, in_turns
from playground.catalog import Catalog, Source
from playground.engine.state import State
from playground.engine.step import step
from playground.engine.syntax import parse_calls
from playground.engine.turn import Step
from playground.world.physics import PHYSICS

SEEDS = 8
OURS, THEIRS = "color_sorting.CleanTablePreset", "magma.color_sorting.CleanTablePreset"
LARGEST = "magma.advanced_delivery.ParallelReceptionOneDelivery"


def run() -> list[Result]:
    """The same takes and puts in MAGMA's colour sorting and in ours, each a whole step with its clip."""
    catalog = Catalog()
    PHYSICS.warm_up()
    calls: dict[str, list[float]] = {OURS: [], THEIRS: []}
    for seed in range(SEEDS):
        for ref, times in calls.items():
            times += _take_and_put(catalog.start(Source(preset=ref, seed=seed)).state)
    results = [
        Result(
            what=f"A take or put in MAGMA's colour sorting, mean CPU time of {len(calls[THEIRS])}",
            measured=mean(calls[THEIRS]),
            unit="ms",
            baseline=mean(calls[OURS]),
            against="the same in ours, in physics",
            goal=1,
        )
    ]
    for ref in (THEIRS, LARGEST):
        prompt, ours = in_turns(partial(first_prompt, ref), partial(first_prompt, OURS))
        what = f"test-tools to its first prompt, {ref.rpartition('.')[0]}, median"
        results.append(
            Result(what=what, measured=prompt, unit="ms", baseline=ours, against="a built-in preset", goal=2)
        )
    return results


def _take_and_put(state: State) -> Iterator[float]:
    cube = next(item for item in state.scene.items if item.location != f"{item.color}_tray")
    for line in (f"take({cube.name})", f"put({cube.color}_tray)"):
        result: Step
        milliseconds, result = timed(partial(step, state, parse_calls(line, state.setup), PHYSICS))
        if not (result.motions and result.motions[0].outcome.clip):
            raise RuntimeError(f"{line} moved nothing")
        state = result.state
        yield milliseconds
