"""The many ways to put one request."""

import pytest

from playground.catalog import Catalog, Source
from playground.language import Context, Quota, Request, Unclear, understand
from playground.solver import solve
from tests.support.wordings import PANEL, SORTING, said, scene_of, wishes

PAIR = scene_of(colors=("red", "blue"), composition={"table": {"red": 1, "blue": 1}})
CATALOG = Catalog()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Here's another task for you: put both cubes in the blue tray.", "red1,blue1>blue"),
        ("put the red cube in the red tray and tell me when it is done", "red1>red"),
        ("Sort the red cube. Let me know once you're finished.", "red1>red"),
        ("take the red cube and the blue cube and drop both in the red tray", "red1>red blue1>red"),
        ("put the following in the red tray: the blue cube and the red cube", "blue1>red red1>red"),
        ("1. sort the blue cube 2. sort the red cube", "blue1>blue; red1>red"),
        ("First, sort the blue cube. Second, sort the red one.", "blue1>blue; red1>red"),
        ("put the blue cube in the red tray first and the red cube in the blue tray second", "blue1>red; red1>blue"),
        ("put either cube in the blue tray", "1 of red1,blue1>blue"),
        ("put the red cube in either the blue or the red tray", "red1>blue"),
        ("put the red cube in a tray", "red1>red"),
        ("put the red cube in the blue tray and the blue cube in the other tray", "red1>blue blue1>red"),
        ("put the cubes in different trays", "red1>red blue1>blue"),
        ("put the blocks in bowls with mismatched colors", "red1>blue blue1>red"),
        ("In the blue tray, put the red cube.", "red1>blue"),
        ("On the table, move the red cube into the blue tray.", "red1>blue"),
        ("tidy up by putting everything in the red tray", "red1,blue1>red"),
        ("sort the cubes: red in the blue tray, blue in the red tray", "red1>blue blue1>red"),
        ("find the blue cube and pick it up", "blue1>gripper"),
        ("grasp the blue cube, then lift it", "blue1>gripper"),
        ("put the red cube or the blue cube in the blue tray", "red1>blue"),
        ("put the red cube and the blue cube in the blue tray and the red tray respectively", "red1>blue blue1>red"),
        ("move the red cube to the blue tray, then the red tray", "red1>blue; red1>red"),
        ("sort the red cube, then return it to its original spot", "red1>red; red1>table"),
        ("fill the red tray with the blue cube and the red cube", "blue1>red red1>red"),
        ("there should be at least one cube in the red tray", "1 of red1,blue1>red"),
        ("put away the cubes", "red1>red blue1>blue"),
    ],
)
def test_the_wording_around_a_request_does_not_change_it(line, expected):
    assert wishes(line, PAIR) == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Press the following in order: sw2, sw4 and sw1.", "sw2; sw4; sw1"),
        ("press these buttons in exactly this order: sw3, sw0", "sw3; sw0"),
        ("press sw1 second and sw0 first", "sw0; sw1"),
        ("press either sw3 or sw4", "sw3"),
        ("press sw2 now, before resuming your current task", "sw2"),
    ],
)
def test_a_list_is_pressed_in_its_order(line, expected):
    assert wishes(line, PANEL) == expected


@pytest.mark.parametrize(
    "line",
    [
        "a bad idea: press sw1",
        "never do this task: press sw1",
        "press sw2 third and sw1 second",
        "press sw1 and tell me a story",
        "press sw1 so that sw2 is pressed",
    ],
)
def test_what_carries_meaning_is_not_dropped(line):
    assert isinstance(said(line, PANEL), Unclear)


@pytest.mark.parametrize(
    ("line", "absent"),
    [
        ("put the yellow cube in the red tray", True),
        ("put a red cube in the yellow tray", True),
        ("put nine red cubes in the red tray", True),
        ("put the cube that you are holding in the red tray", False),
        ("put the red cube in the red tray", False),
        ("put the zebra in the red tray", False),
    ],
)
def test_only_what_is_nowhere_in_the_scene_is_absent(line, absent):
    assert said(line, SORTING).absent is absent


def test_a_choice_that_the_robot_made_is_in_the_words_of_the_request():
    assert said("put the red cube in either tray", PAIR).worded("as typed") == "Put red_cube_1 in the red tray."


def test_things_are_put_away_in_the_only_place_there_is():
    assert wishes("put away the red cubes", scene_of(colors=("white",), composition={"table": {"red": 2}})) == (
        "red1,red2>white"
    )


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("now do the red ones", "1 of red1,red2>blue"),
        ("the blue ones next", "blue1>green"),
        ("do the rest", "1 of red1,red2>blue blue1>green"),
        ("sort the cubes", "red1,red2>red blue1>blue"),
    ],
)
def test_a_request_is_read_in_the_light_of_the_task(line, expected):
    task = (
        Quota(items=("red_cube_1", "red_cube_2"), location="blue_tray", count=1),
        Quota(items=("blue_cube_1",), location="green_tray", count=1),
    )
    assert wishes(line, SORTING, Context(task=task)) == expected


@pytest.mark.parametrize("preset", [ref for ref, each in CATALOG.presets.items() if not (each.magma or each.exercise)])
def test_every_request_of_a_built_in_preset_is_understood(preset):
    state, context = CATALOG.start(Source(preset=preset, seed=1)).state, Context()
    for entry in (way.states[0] for way in solve(state).ways):
        if (row := entry.active.row).kind == "action" and row.instruction:
            meaning = understand(row.instruction, entry.scene, state.setup.vocabulary, context)
            assert isinstance(meaning, Request), (row.instruction, meaning)
            context = meaning.context
