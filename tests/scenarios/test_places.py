"""What each of the café, the playroom, the workshop and the depot is there to show."""

import pytest
from playground.scenarios.cafe.counter import FLAVOURS, order_of

from playground.catalog import Source
from playground.engine.events import Called
from playground.engine.syntax import parse_call
from playground.language import understand
from playground.world.frames import Framer
from tests.support.talking import CATALOG, at, preset, told


def calls(game, *lines):
    for line in lines:
        game.make(parse_call(line, game.state.setup))
    return game


def until(game, description):
    """The autopilot plays up to the stage whose description has these words."""
    while description not in game.state.active.row.description:
        game.follow(game.autopilot)
    return game


@pytest.mark.parametrize(
    "ref", ["cafe.UrgentOrder", "blocks.TowerToOrder", "workshop.InspectTheGears", "relay.RedirectedParcel"]
)
def test_the_job_varies_with_the_seed(ref):
    tasks = [CATALOG.task(Source(preset=ref, seed=seed)) for seed in range(6)]
    assert len({str([task.scene_options().items, [stage.to_spec() for stage in task.stages]]) for task in tasks}) > 3


def test_typed_orders_are_brewed_and_served():
    game = told(preset("cafe.FreePlay"), "Make a mocha, please", "make an espresso to go first", "make a caramel")
    assert at(game, "counter") == ["blue_mug", "red_mug", "tumbler"]
    assert all(cup.states["full"] for cup in game.head.scene.items_at("counter"))
    assert at(game, "rack") == ["vanilla_capsule"]


def test_a_coffee_is_of_any_flavour():
    game = told(preset("cafe.FreePlay"), "I'd like a coffee", "make a vanilla coffee to go")
    assert len(at(game, "counter")) == 2
    assert len(at(game, "rack")) == 2
    assert "vanilla_capsule" in at(game, "machine")


def test_a_flavour_that_has_run_out_is_said_to_have():
    game = preset("cafe.UrgentOrder")
    scene, words = game.state.scene, game.state.setup.vocabulary
    (gone,) = (flavour for flavour in FLAVOURS if f"{flavour}_capsule" not in scene.objects)
    assert understand(order_of(gone), scene, words).message.startswith("I have run out of what it takes to make a")
    assert understand(f"is there any {gone}?", scene, words).question.answer(scene).startswith("No")
    used_up = told(preset("cafe.FreePlay"), "make a mocha").state.scene
    assert "run out of what it takes to make a mocha" in understand("make a mocha", used_up, words).message


def test_the_machine_does_not_brew_without_a_cup():
    game = calls(preset("cafe.FreePlay"), "take(mocha_capsule)", "put(machine)", "press(brew)")
    assert "no empty cup" in game.last(Called)[0].message
    assert game.objects["brew"] == "released"


def test_a_drink_of_another_flavour_fails_though_the_cup_is_full():
    game = until(preset("cafe.UrgentOrder"), "is brewed")
    (right,), wrong = at(game, "machine"), at(game, "rack")[0]
    calls(game, f"take({right})", "put(table)")
    calls(game, f"take({wrong})", "put(machine)", "press(brew)")
    assert game.head.scene.item("tumbler").states["full"]
    assert game.outcome == "failed"


def test_the_dome_is_no_use_until_the_block_that_was_taken_is_back():
    game = until(preset("blocks.TowerToOrder"), "_dome")
    *_, taken, dome = (goal.obj_name for goal in game.state.active.stage.goals)
    assert game.objects[taken] == "table"
    top = max(game.head.scene.items_at("site"), key=lambda item: item.position[2])
    calls(game, f"take({dome})", f"put({top.name})")
    assert "_dome" in game.state.active.row.description


def test_nothing_tells_of_a_crack_before_the_gauge_does():
    game = calls(preset("workshop.FreePlay"), "open(drawer)", "look()")
    assert "cracked" not in game.last(Called)[0].message + Framer().frame(game.head.scene).model_dump_json()
    told(game, "put the gears on the gauge", "put the cracked gears in the scrap bin")
    conditions = {(gear.location, gear.states["condition"]) for gear in game.head.scene.items}
    assert conditions == {("scrap_bin", "cracked"), ("gauge", "sound")}


def test_a_cracked_gear_in_stock_fails_the_stage():
    game = until(preset("workshop.InspectTheGears"), "One gear is where")
    cracked = next(gear.name for gear in game.head.scene.items if gear.states["condition"] == "cracked")
    assert calls(game, f"take({cracked})", "put(stock_tray)").outcome == "failed"


def test_a_parcel_changes_hands_on_its_way_to_the_van():
    game = told(preset("relay.FreePlay"), "send the red parcel to the van")
    assert at(game, "van") == ["red_parcel"]
    assert [called.call.robot for called in game.all(Called)] == ["left", "left", "right", "right"]
