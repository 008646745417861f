from math import dist

import pytest

from playground.world.errors import SceneError
from playground.world.ideal import IDEAL
from playground.world.physics import PHYSICS, settings
from playground.world.physics.motions import plan
from playground.world.physics.simulation import Simulation
from playground.world.physics.world import CLIENTS
from playground.world.ready_made import READY_MADE
from playground.world.rules import check_possible
from tests.support.worlds import declared, pick, place, play, press, slide

DRAWER = declared(
    places={"drawer": {"kind": "drawer"}},
    items={"ball": {"kind": "ball", "at": "drawer"}, "water": {"kind": "bottle", "at": "drawer"}},
)


def furthest_shift(items, others):
    return max(dist(item.position, other.position) for item, other in zip(items, others, strict=True))


def tower(height, position, **others):
    items = {
        f"c{n}": {"kind": "cube", "at": f"c{n - 1}"} if n else {"kind": "cube", "position": position}
        for n in range(height)
    }
    return declared(items=items | {name: {"kind": "cube", "position": at} for name, at in others.items()})


@pytest.mark.parametrize("kind", READY_MADE)
def test_each_ready_made_kind_is_carried_into_a_bin_and_gets_its_states(kind):
    kinds, places = {kind: {"states": {"wet": False}}}, {"sink": {"kind": "bin", "sets": {"wet": True}}}
    start = declared(kinds=kinds, places=places, items={"it": {"kind": kind}})
    real, ideal = (play(world, start, pick("it"), place("sink")) for world in (PHYSICS, IDEAL))
    assert (real.key, real.states) == (ideal.key, {"it": {"wet": True}})
    assert dist(real.item("it").position, ideal.item("it").position) < 0.003


def test_a_drawer_is_drawn_by_its_handle_and_its_contents_ride_along():
    outcome = PHYSICS.perform(DRAWER, slide("open", "drawer"))
    ideal = play(IDEAL, DRAWER, slide("open", "drawer"))
    assert (outcome.failure, outcome.scene.key) == (None, ideal.key)
    assert furthest_shift(outcome.scene.items, ideal.items) < 0.003
    assert outcome.clip.places["drawer"][-1][:2] == pytest.approx(ideal.place("drawer").center, abs=0.002)
    assert play(PHYSICS, outcome.scene, slide("close", "drawer")).key == DRAWER.key


def test_a_drawer_too_stiff_for_the_arm_stays_closed(monkeypatch):
    monkeypatch.setattr(settings, "DRAWER_BRAKE", 5000.0)
    outcome = PHYSICS.perform(DRAWER, slide("open", "drawer"))
    assert outcome.scene.objects["drawer"] == "closed"
    assert outcome.failure.startswith("drawer stuck")


@pytest.mark.slow
def test_a_tower_of_six_is_built_and_stands():
    scene = declared(items={f"c{n}": {"kind": "cube"} for n in range(6)})
    for n in range(1, 6):
        scene = play(PHYSICS, scene, pick(f"c{n}"), place(f"c{n - 1}"))
    assert [item.location for item in scene.items] == ["table", "c0", "c1", "c2", "c3", "c4"]
    assert dist(scene.item("c5").position, (*scene.item("c0").position[:2], 0.22)) < 0.003


@pytest.mark.slow
@pytest.mark.parametrize("kinds", [["cube"] * 7, ["plate"] * 6 + ["bottle"], ["light", "heavy"]])
def test_a_stack_does_not_creep_while_the_arm_works_elsewhere(kinds):
    weights = {noun: {"like": "cube", "mass": mass} for noun, mass in (("light", 0.02), ("heavy", 0.5))}
    items = {f"c{n}": {"kind": kind, "at": f"c{n - 1}"} for n, kind in enumerate(kinds)}
    start = declared(kinds=weights, items=items | {"c0": {"kind": kinds[0], "position": [0.65, -0.25]}}, buttons=["go"])
    after = play(PHYSICS, start, *[press("go")] * 3)
    assert furthest_shift(start.items, after.items) < 0.001


def test_only_balance_keeps_a_tower_up():
    scene = tower(2, [0.5, 0.0], other=[0.4, 0.3])
    overhanging = scene.with_item(scene.item("c1").but(position=(0.525, 0.0, 0.06)))
    assert play(PHYSICS, overhanging, pick("other")).location_of("c1") == "table"


def test_the_path_rises_over_a_tower_between_its_ends():
    scene = tower(6, [0.55, 0.0], load=[0.45, -0.35], base=[0.45, 0.35])
    after = play(PHYSICS, scene, pick("load"), place("base"))
    assert furthest_shift(scene.items[:6], after.items[:6]) < 0.001


def test_the_hand_turns_to_keep_its_palm_off_a_close_neighbour():
    scene = declared(items={n: {"kind": "cube", "position": [0.5, y]} for n, y in (("a", -0.1), ("b", 0), ("c", 0.1))})
    assert play(PHYSICS, scene, pick("a"), place("b"), pick("c")).objects == {"a": "b", "b": "table", "c": "gripper"}


def test_an_item_behind_a_tall_stack_is_refused_and_the_wrist_would_indeed_strike_it():
    scene = tower(6, [0.45, 0.0], far=[0.56, 0.0])
    with pytest.raises(SceneError, match="cannot reach past the tall stack with c5 to far"):
        check_possible(scene, pick("far"))
    assert PHYSICS.perform(scene, pick("far")).scene.location_of("c5") != "c4"
    assert scene.key != tower(6, [0.45, 0.0], far=[0.45, 0.3]).key


def test_a_hand_is_not_caught_in_a_stack_that_a_person_builds_under_it():
    scene = play(PHYSICS, declared(items={f"c{n}": {"kind": "cube"} for n in range(6)}), pick("c0"), place("table"))
    for n in range(1, 5):
        scene = scene.move_item(f"c{n}", f"c{n - 1}")
    assert furthest_shift(scene.items[:5], play(PHYSICS, scene, pick("c5")).items[:5]) < 0.001


@pytest.mark.slow
def test_two_arms_hand_an_item_over_and_stay_apart():
    scene = declared(
        robots=["left", "right"],
        places={"mat": {"kind": "pad"}, "crate": {"kind": "tray", "side": "right"}},
        items={"soda": {"kind": "can", "side": "left"}, "pen": {"kind": "pen", "side": "right"}},
    )
    moves = [
        pick("pen", "right"),
        pick("soda", "left"),
        place("mat", "left"),
        place("crate", "right"),
        pick("soda", "right"),
    ]
    for primitive in moves:
        with CLIENTS.borrow() as client:
            simulation = Simulation(client, scene, primitive)
            for step, hand in enumerate(plan(scene, primitive)):
                simulation.follow([hand])
                assert step % 10 or not client.getClosestPoints(*simulation.arms.values(), 0.03)
            simulation.settle()
            scene = simulation.scene()
    assert scene.objects == {"soda": "right_gripper", "pen": "crate"}
