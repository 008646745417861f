import pytest

from playground.catalog import Catalog, Source
from playground.world import geometry
from playground.world.frames import Framer
from playground.world.furniture import furniture_of
from playground.world.looks import PAINTS, paint_of, place_look


@pytest.fixture(scope="module")
def kitchen():
    return Catalog().start(Source(preset="tabletop.FreePlay")).state.scene


def things(scene):
    return {thing.name: thing for thing in Framer().frame(scene).things}


def test_every_colour_name_has_a_paint_and_other_text_never_reaches_the_page():
    assert set(geometry.COLOR_NAMES) <= set(PAINTS)
    assert [paint_of(color) for color in ("#A0b1c2", "#12345", "#;top:0")] == ["#A0b1c2", *[PAINTS["grey"]] * 2]


def test_a_look_is_gathered_once_however_many_frames_use_it(kitchen):
    framer = Framer()
    framer.frame(kitchen)
    looks = dict(framer.looks)
    framer.frame(kitchen.move_item("soda", "sink").set_open("drawer", open=True))
    assert framer.looks == looks
    assert things(kitchen)["red_mug"].look == things(kitchen)["blue_mug"].look


def test_a_label_shows_the_states_that_hold_and_a_description_shows_all(kitchen):
    shown = things(kitchen)
    assert (shown["red_mug"].detail, shown["blue_mug"].detail) == ("dirty", "")
    assert shown["blue_mug"].description == "blue mug, not dirty, on shelf"


def test_an_item_whose_name_is_plain_to_see_has_no_label(kitchen):
    shown = things(kitchen.add_item("mug", "green"))
    assert (shown["green_mug_1"].title, shown["water"].title) == ("", "water")


def test_a_drawer_slides_and_what_is_in_it_names_it(kitchen):
    shown = things(kitchen.set_open("drawer", open=True))
    assert shown["drawer"].slide[:2] == kitchen.place("drawer").travel
    assert (shown["drawer"].detail, shown["black_pen"].within, shown["soda"].within) == ("open", "drawer", None)


def test_a_basin_fills_the_box_around_the_walls_that_physics_collides_with(kitchen):
    sink = kitchen.place("sink")
    (basin,) = place_look(sink).pieces
    wall = furniture_of(sink).fixed[1]
    assert (basin.wall, basin.size[2], basin.floor) == pytest.approx((wall.size[0], wall.size[2], sink.floor))
