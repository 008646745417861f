"""What searching costs beside physics: a hint, a check, one long stage, and a tower."""

from functools import partial
from itertools import pairwise
from statistics import median

from benchmarks.measure import Result, timed
from playground import At, GoalStage
from playground.agents.autopilot import Autopilot
from playground.catalog import Catalog, Source
from playground.checks.checker import check
from playground.engine.moves import Move
from playground.engine.state import State
from playground.engine.step import step
from playground.solver import solve
from playground.world.physics import PHYSICS

PRESET = "color_sorting.CleanTablePreset"
SEEDS = 12
REPEATS = 3
"""Each figure is the median of this many, so that a garbage collection is not taken for the worst seed."""
COLORS = ("red", "blue", "green", "yellow")
LONG_STAGE = {
    "environment": "color_sorting",
    "scene": {"colors": COLORS, "composition": {"table": dict.fromkeys(COLORS, 6)}},
    "stages": [
        {
            "type": "SortByColorStage",
            "arguments": {
                "n": 24,
                "assignment": {f"{color}_tray": {color: 6} for color in COLORS},
                "instruction": "Sort them all.",
                "target_tool_calls": 48,
                "max_tool_calls": 48,
            },
        }
    ],
}
TOWER = "abcdef"
TOWER_ORDERS = ("fedcba", "bcdefa", "caefbd")
"""From the bottom up."""


def run() -> list[Result]:
    PHYSICS.warm_up()
    catalog = Catalog()
    check(catalog, Source(preset=PRESET, seed=SEEDS))
    hints, checks = [], []
    for seed in range(SEEDS):
        source = Source(preset=PRESET, seed=seed)
        state = catalog.start(source).state
        moves = solve(state).moves
        actions = (partial(_play, state, moves), partial(_hint, state), partial(check, catalog, source))
        rounds = [[timed(action)[0] for action in actions] for _ in range(REPEATS)]
        playing, hint, checking = map(median, zip(*rounds, strict=True))
        hints.append((hint, playing / len(moves)))
        checks.append((checking, playing))
    hint, call = max(hints, key=lambda pair: pair[0] / pair[1])
    checking, playing = max(checks, key=lambda pair: pair[0] / pair[1])
    solving, solution = timed(partial(solve, catalog.start(Source(scenario=LONG_STAGE)).state))
    moved = len(solution.calls) // 2 if solution.status == "solved" else 0
    worst = f"CleanTablePreset, worst of {SEEDS} seeds"
    return [
        Result(
            what=f"A hint from cold, {worst}",
            measured=hint,
            unit="ms",
            baseline=call,
            against="one physics call",
            goal=2,
            bound="under",
        ),
        Result(
            what=f"A check, {worst}",
            measured=checking,
            unit="ms",
            baseline=playing,
            against="its physics playthrough",
            goal=3,
            bound="under",
        ),
        Result(what="Cubes moved in solving one stage", measured=moved, unit="cubes", goal=24, bound="at least"),
        Result(what="Solving that stage", measured=solving, unit="ms"),
        max(map(_rearranging, TOWER_ORDERS), key=lambda result: result.ratio or 0),
    ]


def _rearranging(order: str) -> Result:
    items = {name: {"kind": "cube", "at": below} for below, name in pairwise(("mat", *TOWER))}
    goals = [At(name, below) for below, name in pairwise(("mat", *order))]
    stage = GoalStage([*goals], "Rebuild the tower.", target_tool_calls=24, max_tool_calls=24)
    scene = {"places": {"mat": {"kind": "pad"}}, "items": items}
    scenario = {"format": 2, "environment": "tabletop", "scene": scene, "stages": [stage.to_spec()]}
    state = Catalog().start(Source(scenario=scenario)).state
    solving, solution = timed(partial(solve, state))
    return Result(
        what=f"Solving the rearranging of a tower of {len(TOWER)}, worst of {len(TOWER_ORDERS)} orders",
        measured=solving,
        unit="ms",
        baseline=timed(partial(_play, state, solution.moves))[0],
        against="playing it in physics",
        goal=1,
        bound="under",
    )


def _hint(state: State) -> Move:
    return Autopilot().next_move(state)


def _play(state: State, moves: list[Move]) -> None:
    for move in moves:
        state = step(state, move, PHYSICS).state
    if state.outcome != "succeeded":
        raise RuntimeError(f"the solution ended as {state.outcome} in physics")
