import pytest

from playground.app.clicks import meaning_of_click
from playground.catalog import Catalog, Source
from playground.engine.step import step
from playground.engine.turn import RefusedError
from playground.solver.choices import outside_stages
from playground.world.ideal import IDEAL

KITCHEN, TWO_ARMS, CUBES = "tabletop.FreePlay", "tabletop.TwoArms", "color_sorting.FreePlay"


@pytest.fixture(scope="module")
def catalog():
    return Catalog()


def meaning_of_last(catalog, preset, names):
    """Click each name in turn, and take the first call where there is a choice."""
    state = outside_stages(catalog.start(Source(preset=preset)).state)
    *earlier, last = names.split()
    for name in earlier:
        meaning = meaning_of_click(state, name)
        state = step(state, meaning.calls[0] if hasattr(meaning, "calls") else meaning, IDEAL).state
    return meaning_of_click(state, last)


@pytest.mark.parametrize(
    ("preset", "names", "call"),
    [
        (KITCHEN, "soda", 'take(name="soda")'),
        (KITCHEN, "soda sink", 'put(target="sink")'),
        (KITCHEN, "soda blue_mug", 'put(target="shelf")'),
        (KITCHEN, "soda cookbook", 'put(target="cookbook")'),
        (CUBES, "red_cube_1 red_tray red_cube_2 red_cube_1", 'put(target="red_tray")'),
        (KITCHEN, "drawer", 'open(place="drawer")'),
        (KITCHEN, "drawer drawer", 'close(place="drawer")'),
        (KITCHEN, "drawer yellow_sponge drawer", 'put(target="drawer")'),
        (TWO_ARMS, "water", 'right.take(name="water")'),
        (TWO_ARMS, "water soda", 'left.take(name="soda")'),
        (TWO_ARMS, "water mat", 'right.put(target="mat")'),
        (TWO_ARMS, "water soda basket", 'left.put(target="basket")'),
    ],
)
def test_a_click_is_the_motion_that_the_rules_allow_by_the_robot_that_can_make_it(catalog, preset, names, call):
    assert str(meaning_of_last(catalog, preset, names)) == call


@pytest.mark.parametrize(
    ("preset", "names", "cause"),
    [
        (KITCHEN, "sink", "the gripper is empty"),
        (KITCHEN, "soda water", "already holds soda"),
        (KITCHEN, "soda drawer", "drawer is closed"),
        (KITCHEN, "ghost", "no longer in the scene"),
        (TWO_ARMS, "water basket", "not on the side of right"),
    ],
)
def test_a_click_that_can_mean_nothing_is_refused_with_the_cause(catalog, preset, names, cause):
    with pytest.raises(RefusedError, match=cause):
        meaning_of_last(catalog, preset, names)


@pytest.mark.magma
@pytest.mark.parametrize(
    ("preset", "names", "calls"),
    [
        ("make_coffee.ConstrainedPreset", "milky", ['load_capsule(name="milky")']),
        ("make_coffee.ConstrainedPreset", "mug", ["place_mug()", 'load_capsule(name="mug")']),
        ("make_coffee.ConstrainedPreset", "coffee_maker", ["press_button()", "place_mug()"]),
        ("laundry.LaundryFromDetergentPreset", "jeans washing_machine_basket", ["drop()"]),
        (
            "warehouse_sorting.NoManuPreset",
            "ref_obj_1 area2 ref_obj_2 ref_obj_1",
            ['depose(target="area2")', 'remove_location(location_name="area2")'],
        ),
        ("delivery_box.SimplePreset", "donut_1", ['take(type_obj="donut")']),
        ("hall_sorting.SortTypesByHall", "Hall3", ['robot1.move_to(hall="Hall3")', 'robot2.move_to(hall="Hall3")']),
    ],
)
def test_in_a_magma_scene_a_click_offers_the_calls_that_name_or_move_the_thing(catalog, preset, names, calls):
    assert [str(call) for call in meaning_of_last(catalog, f"magma.{preset}", names).calls] == calls
