"""What a motion costs beyond its physics steps: the rebuild, the control, the clip and the read-back."""

from functools import partial
from random import Random
from statistics import mean

from benchmarks.measure import Result, timed
from playground.world.layout import SceneOptions, lay_out
from playground.world.physics import PHYSICS, settings
from playground.world.physics.clients import Client
from playground.world.physics.simulation import Simulation
from playground.world.primitives import Primitive
from playground.world.ready_made import READY_MADE
from playground.world.scene import Scene

SEEDS = 8
SIX_CUBES = SceneOptions(colors=("red", "blue"), composition={"table": {"red": 3, "blue": 3}})
MIXED_SEEDS = 3
MIXED = SceneOptions.model_validate(
    {
        "places": {kind: {"kind": kind, "capacity": 2} for kind in ("pad", "tray", "bin", "drawer")},
        "items": {f"{kind}_1": {"kind": kind} for kind in READY_MADE},
    }
)


def run() -> list[Result]:
    PHYSICS.warm_up()
    sorted_cubes = [(scene, _sorting(scene)) for scene in (lay_out(SIX_CUBES, Random(seed)) for seed in range(SEEDS))]
    mixed = [(scene, _tidying(scene)) for scene in (lay_out(MIXED, Random(seed)) for seed in range(MIXED_SEEDS))]
    return [_measure("A take or put, 6 cubes", sorted_cubes), _measure("A motion among 12 mixed items", mixed)]


def _measure(what: str, plays: list[tuple[Scene, list[Primitive]]]) -> Result:
    """Each call is followed at once by its baseline, so that both meet the same machine."""
    client = Client()
    calls, baselines = [], []
    for scene, primitives in plays:
        for primitive in primitives:
            milliseconds, outcome = timed(partial(PHYSICS.perform, scene, primitive))
            if outcome.failure or not outcome.clip:
                raise RuntimeError(f"{what}: {outcome.failure}")
            calls.append(milliseconds)
            baselines.append(_bare_steps(client, scene, (len(outcome.clip.joints) - 1) * settings.STEPS_PER_FRAME))
            scene = outcome.scene
    return Result(
        what=f"{what}, mean CPU time of {len(calls)}",
        measured=mean(calls),
        unit="ms",
        baseline=mean(baselines),
        against="as many bare physics steps",
        goal=2.4,
    )


def _carrying(name: str, target: str) -> list[Primitive]:
    return [Primitive(action="pick", target=name), Primitive(action="place", target=target)]


def _sorting(scene: Scene) -> list[Primitive]:
    return [primitive for cube in scene.cubes for primitive in _carrying(cube.name, f"{cube.color}_tray")]


def _tidying(scene: Scene) -> list[Primitive]:
    """Two items to each place, through the drawer's opening and closing."""
    targets = [name for name in scene.locations[1:] for _ in range(2)]
    moves = [
        primitive for item, at in zip(scene.items, targets, strict=False) for primitive in _carrying(item.name, at)
    ]
    return [Primitive(action="open", target="drawer"), *moves, Primitive(action="close", target="drawer")]


def _bare_steps(client: Client, scene: Scene, steps: int) -> float:
    """Milliseconds for `steps` steps of the scene, already built and with the arm holding still."""
    Simulation(client, scene)

    def step_through() -> None:
        step = client.stepSimulation
        for _ in range(steps):
            step()

    return timed(step_through)[0]
