"""Whether physics does what the ideal world says on random declared scenes, and knocks nothing."""

from random import Random

from benchmarks.measure import Result
from benchmarks.random_scenes import random_play, random_scene

SCENES = 300
MOTIONS = 6


def run() -> list[Result]:
    scenes = [random_scene(seed) for seed in range(SCENES)]
    played = [motion for seed, scene in enumerate(scenes) for motion in random_play(scene, Random(seed), MOTIONS)]
    two_armed, crowded = sum(len(scene.robots) > 1 for scene in scenes), sum(len(scene.items) >= 12 for scene in scenes)
    among = f"{len(played):,} in {SCENES} scenes, {two_armed} with two arms and {crowded} with 12 items or more"
    counts = {
        f"Motions that failed, of {among}": sum(motion.failure is not None for motion in played),
        "Items knocked": sum(len(motion.knocked) for motion in played),
        "Motions after which the two worlds differ": sum(not motion.agree for motion in played),
    }
    return [Result(what=what, measured=count, unit="", goal=0) for what, count in counts.items()]
