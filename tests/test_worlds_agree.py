"""Searches run in the ideal world and people watch physics, so the two must give the same run."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.random_scenes import random_play, random_scene
from playground.agents.autopilot import Autopilot
from playground.catalog import Catalog, Source
from playground.engine.moves import Call
from playground.engine.step import step
from playground.solver import calls_offered, solve, unlimited
from playground.world.ideal import IDEAL
from playground.world.physics import PHYSICS

CATALOG = Catalog()
PRESETS = [ref for ref, preset in CATALOG.presets.items() if not (preset.exercise or preset.magma)]


def without_poses(result):
    events = [event.model_dump(exclude={"scene"}) for event in result.events]
    return events, result.state.scene.objects, [slot.row for slot in result.state.slots], result.state.outcome


@pytest.mark.slow
@settings(max_examples=30, derandomize=True, deadline=None, database=None)
@given(
    preset=st.sampled_from(PRESETS),
    seed=st.integers(0, 1000),
    faults=st.booleans(),
    roomy=st.booleans(),
    choices=st.lists(st.none() | st.integers(0, 100), min_size=10, max_size=16),
)
def test_both_worlds_give_the_same_results_and_verdicts(preset, seed, faults, roomy, choices):
    """None stands for the autopilot's move, and a number for any call. A roomy run has no limits to end it early."""
    start = CATALOG.start(Source(preset=preset, seed=seed, faults=faults)).state
    ideal = physical = unlimited(start) if roomy else start
    for choice in choices:
        if ideal.outcome != "running":
            break
        move = choose(ideal, choice)
        imagined, real = step(ideal, move, IDEAL), step(physical, move, PHYSICS)
        assert without_poses(imagined) == without_poses(real), move
        ideal, physical = imagined.state, real.state


def choose(state, choice):
    if state.active and (choice is None or state.held) and solve(state, bound=1000).status == "solved":
        return Autopilot().next_move(state)
    if state.held:
        return Call(name="cancel_current_action")
    calls = calls_offered(state)[0]
    return calls[(choice or 0) % len(calls)]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1000, 1008))
def test_both_worlds_agree_on_random_declared_scenes_and_nothing_is_knocked(seed):
    motions = list(random_play(random_scene(seed), Random(seed), 6))
    assert len(motions) == 6
    assert [motion for motion in motions if not motion.sound] == []
