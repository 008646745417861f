"""Whether a long history slows the engine and the store. The world is the ideal one, so physics hides nothing."""

from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.measure import Result, timed
from playground.catalog import Catalog, Source
from playground.engine.moves import Call
from playground.engine.run import Node, Note, Run
from playground.runs import Store
from playground.world.ideal import IDEAL

REPEATS = 80
GOAL = 1.5
CALLS_A_STAGE = 9
_LOOK = Call(name="get_object_state")


def run() -> list[Result]:
    with TemporaryDirectory() as folder:
        catalog = Catalog()
        short, long = (StoredRun(catalog, Path(folder, str(steps)), stages=60, steps=steps) for steps in (10, 500))
        fresh = StoredRun(catalog, Path(folder, "fresh"), stages=4, steps=1)
        return [
            _compared("A move at step 500, stored", long.move, "at step 10", short.move),
            _compared("A rewind at step 500, stored", long.rewind, "at step 10", short.rewind),
            _compared("A move with 60 stages and 500 steps, stored", long.move, "in a fresh run", fresh.move),
        ]


class StoredRun:
    """A stored run in which each stage takes a few looks and then one cube."""

    def __init__(self, catalog: Catalog, folder: Path, *, stages: int, steps: int) -> None:
        source = Source(scenario=_scenario(stages))
        self.run = Run.starting_with(catalog.start(source))
        self.recorder = Store(folder).create(source, self.run, "History")
        self.head = self.run.root
        for _ in range(steps):
            self.head, _ = self.run.grow(self.head, _next_call(self.head), IDEAL)
        self.recorder.save(self.head)

    def move(self) -> None:
        """Always from the same step. The note differs each time, so that each move makes a new step to store."""
        node, _ = self.run.grow(self.head, _LOOK, IDEAL, Note(agent={"attempt": len(self.run.nodes)}))
        self._save(node)

    def rewind(self) -> None:
        assert self.head.parent
        self._save(self.head.parent)

    def _save(self, head: Node) -> None:
        self.recorder.save(head)
        if self.recorder.problem:
            raise RuntimeError(self.recorder.problem)


def _scenario(stages: int) -> dict[str, object]:
    """One cube goes back and forth between the trays."""

    def stage(number: int) -> dict[str, object]:
        arguments = {
            "n": 1,
            "assignment": {("red_tray", "blue_tray")[number % 2]: {"red": 1}},
            "instruction": "none" if number else "Move the red cube from tray to tray.",
            "max_tool_calls": CALLS_A_STAGE + 1,
        }
        return {"type": "SortByColorStage", "arguments": arguments}

    return {
        "format": 1,
        "name": "Back and forth",
        "environment": "color_sorting",
        "scene": {"colors": ["red", "blue"], "composition": {"table": {"red": 3, "blue": 3}}},
        "stages": [stage(number) for number in range(stages)],
    }


def _next_call(head: Node) -> Call:
    if head.scene.held:
        return Call(name="put", arguments={"target": ("red_tray", "blue_tray")[head.board.index % 2]})
    if head.board.stages[head.board.index].calls == CALLS_A_STAGE - 2:
        return Call(name="take", arguments={"name": "red_cube_1"})
    return _LOOK


def _compared(what: str, action: Callable[[], None], against: str, baseline: Callable[[], None]) -> Result:
    """Taken in turns, so that both meet the same machine."""
    measured, base = zip(*((timed(action)[0], timed(baseline)[0]) for _ in range(REPEATS)), strict=True)
    return Result(
        what=f"{what}, median CPU time",
        measured=median(measured),
        unit="ms",
        baseline=median(base),
        against=against,
        goal=GOAL,
    )
