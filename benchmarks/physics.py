"""What a take or put costs beyond its physics steps: the rebuild, the control, the clip and the read-back."""

from functools import partial
from random import Random
from statistics import mean

from benchmarks.measure import Result, timed
from playground.world.layout import SceneOptions, lay_out
from playground.world.physics import PHYSICS, settings
from playground.world.physics.clients import Client
from playground.world.physics.simulation import Simulation
from playground.world.primitives import Primitive
from playground.world.scene import Scene

SEEDS = 8
SIX_CUBES = SceneOptions(colors=("red", "blue"), composition={"table": {"red": 3, "blue": 3}})


def run() -> list[Result]:
    """Sort seeded scenes. Each call is followed at once by its baseline, so that both meet the same machine."""
    PHYSICS.warm_up()
    client = Client()
    calls, baselines = [], []
    for seed in range(SEEDS):
        scene = lay_out(SIX_CUBES, Random(seed))
        for primitive in _sorting(scene):
            milliseconds, outcome = timed(partial(PHYSICS.perform, scene, primitive))
            if outcome.failure or not outcome.clip:
                raise RuntimeError(f"seed {seed}: {outcome.failure}")
            calls.append(milliseconds)
            baselines.append(_bare_steps(client, scene, (len(outcome.clip.joints) - 1) * settings.STEPS_PER_FRAME))
            scene = outcome.scene
    return [
        Result(
            what=f"A take or put, 6 cubes, mean CPU time of {len(calls)}",
            measured=mean(calls),
            unit="ms",
            baseline=mean(baselines),
            against="as many bare physics steps",
            goal=2.4,
        )
    ]


def _sorting(scene: Scene) -> list[Primitive]:
    primitives = []
    for cube in scene.cubes:
        primitives += [
            Primitive(action="pick", target=cube.name),
            Primitive(action="place", target=f"{cube.color}_tray"),
        ]
    return primitives


def _bare_steps(client: Client, scene: Scene, steps: int) -> float:
    """Milliseconds for `steps` steps of the scene, already built and with the arm holding still."""
    Simulation(client, scene)

    def step_through() -> None:
        step = client.stepSimulation
        for _ in range(steps):
            step()

    return timed(step_through)[0]
