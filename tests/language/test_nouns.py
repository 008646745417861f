"""Requests in scenes that are not cubes and trays."""

import pytest

from playground.contract.questions import suggest_questions
from playground.contract.vocabulary import DEFAULT_VOCABULARY, Vocabulary
from playground.language import Question, Unclear, examples, understand
from playground.world.things import Place
from tests.support.wordings import BLOCKS, KITCHEN, SORTING, TWO_ARMS, WAREHOUSE, said, wishes


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("put the pots on the shelf", "jam,honey>shelf"),
        ("put the bottles in the sink", "water_bottle>sink"),
        ("put everything but the jars on the shelf", "marker,water_bottle,saucer>shelf"),
        ("put the dirty jar in the sink", "jam>sink"),
        ("clean jars go on the shelf", "honey>shelf"),
        ("put the jars that are not dirty on the shelf", "honey>shelf"),
        ("move the jam jar and the bottle of water to the bin", "jam>sink water_bottle>sink"),
        ("put the jam, the pen and the blue one on the shelf", "jam>shelf marker>shelf water_bottle>shelf"),
        ("put the things that are not jars on the shelf", "marker,water_bottle,saucer>shelf"),
        ("put one of the two jars on the shelf", "1 of jam,honey>shelf"),
        ("put the small things on the shelf", "jam,honey,marker,saucer>shelf"),
        ("take the pen which lies in the drawer and drop it in the sink on the table", "marker>sink"),
        ("wash the jam, then put it on the shelf", "jam>sink; jam>shelf"),
        ("put the biggest thing on the plate", "water_bottle>saucer"),
        ("take the pen out of the drawer", "marker>table"),
        ("put the plate on the shelf and stack the honey on it", "saucer>shelf; honey>saucer"),
    ],
)
def test_kinds_names_colours_and_states_come_from_the_scene(lines, expected):
    assert wishes(lines, KITCHEN) == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("open the drawer", "open drawer"),
        ("pull the drawer open", "open drawer"),
        ("push the drawer in", "close drawer"),
        ("grab the handle of the drawer and open it", "open drawer"),
        ("pull the handle to open the drawer", "open drawer"),
        ("open the drawer, put the jam inside and shut it", "open drawer; jam>drawer; close drawer"),
        ("open the drawer | put the honey in it", "honey>drawer"),
        ("pick up the jam | move to the drawer and place it", "jam>drawer"),
        ("make sure the drawer is closed", "close drawer"),
    ],
)
def test_a_drawer_opens_and_closes(lines, expected):
    assert wishes(lines, KITCHEN) == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("stack the red block on the green one", "spare>top"),
        ("put base on top of spare", "base>spare"),
        ("put the top on the mat", "top>mat"),
        ("put the top block on the table", "top>table"),
        ("put the block that is on the blue block on the mat", "top>mat"),
        ("take the green block off the blue one", "top>table"),
        ("unstack the tower", "top>table"),
        ("put the red cube on the tower", "spare>top"),
        ("stack all the blocks", "spare>base top>spare"),
        ("gather the cubes and stack them on the mat", "base>mat spare>base top>spare"),
        ("stack red on green on blue", "top>base spare>top"),
        ("stack the blocks from top to bottom: red, blue, green", "top>table base>top spare>base"),
        ("build a tower on the mat with red at the bottom, then green, then blue", "spare>mat top>spare base>top"),
        ("put the cubes on top of each other, with the blue one at the bottom", "spare>base top>spare"),
        ("put the red block on the mat, then stack the green one on top of it", "spare>mat; top>spare"),
    ],
)
def test_items_are_stacked_in_the_order_meant(lines, expected):
    assert wishes(lines, BLOCKS) == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("put the soda can in the crate", "soda>crate"),
        ("pick up the tonic", "tonic>right_gripper"),
        ("left arm, put the soda on the relay", "soda>left_gripper; soda>relay"),
        ("move the tonic to the relay with the right arm", "tonic>right_gripper; tonic>relay"),
        ("hand the soda to the right arm", "soda>right_gripper"),
    ],
)
def test_a_robot_is_named_or_found(lines, expected):
    assert wishes(lines, TWO_ARMS) == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("put ref_obj_1 in area3", "ref_obj_1>area3"),
        ("send ref obj 2 to Hall2 and the mug to area 1", "ref_obj_2>Hall2 mug>area1"),
        ("put A in containerA", "A>containerA"),
        ("put a mug in container A", "mug>containerA"),
        ("put the mug in the machine", "mug>washing_machine"),
        ("put the mug in the basket", "mug>washing_machine_basket"),
    ],
)
def test_a_name_is_read_however_it_is_spelled(lines, expected):
    assert wishes(lines, WAREHOUSE) == expected


@pytest.mark.parametrize(
    ("line", "scene", "cause"),
    [
        ("put the blocks on the shelf", KITCHEN, "no cube"),
        ("put the jam bottle on the shelf", KITCHEN, "bottle"),
        ("put the jar on the shelf", KITCHEN, "jam or honey"),
        ("put the jam on the bottle", KITCHEN, "Nothing can rest on a bottle"),
        ("put the jars on the plate", KITCHEN, "Only one thing"),
        ("put everything in the sink", KITCHEN, "full"),
        ("open the sink", KITCHEN, "does not open"),
        ("open the jam", KITCHEN, "Only the drawer"),
        ("open the drawer", SORTING, "drawer"),
        ("stack the cubes", SORTING, "cannot be stacked"),
        ("put the red block to the left of the green block", BLOCKS, "a side of"),
        ("push the red block to the green block", BLOCKS, "beside it"),
        ("move the red block to the left", BLOCKS, "direction"),
        ("move the tower to the mat", BLOCKS, "one thing at a time"),
        ("put the soda in the crate with the left arm", TWO_ARMS, "out of reach"),
        ("put the mug in the area", WAREHOUSE, "area1 or area3"),
    ],
)
def test_what_the_scene_does_not_allow_is_refused_with_its_cause(line, scene, cause):
    assert cause in said(line, scene).message


def test_a_word_of_position_in_a_name_outweighs_where_the_thing_stands():
    drawers = [
        Place(name=f"desk_{level}_drawer", color="white", position=(0, 0), open=False) for level in ("top", "bottom")
    ]
    assert wishes("open the bottom drawer of the desk", KITCHEN.but(places=drawers)) == "open desk_bottom_drawer"


def test_front_is_towards_the_viewer():
    scene = KITCHEN.with_item(KITCHEN.item("jam").but(position=(0.7, 0, 0)))
    assert wishes("put the jar at the front on the shelf and the back jar in the sink", scene) == "jam>shelf honey>sink"


def test_a_recipe_stands_for_its_steps():
    words = DEFAULT_VOCABULARY | Vocabulary(recipes={"lay the table": "put the plate and the jam on the shelf"})
    assert wishes("Please lay the table.", KITCHEN, vocabulary=words) == "saucer>shelf jam>shelf"


@pytest.mark.parametrize("scene", [KITCHEN, BLOCKS, TWO_ARMS, WAREHOUSE])
def test_what_is_suggested_is_understood_in_any_scene(scene):
    assert len(examples(scene)) >= 3
    assert not any(isinstance(understand(sentence, scene), Unclear) for sentence in examples(scene))
    for question in suggest_questions(scene):
        asked = understand(question.text_in(scene), scene)
        assert isinstance(asked, Question), (question.text_in(scene), asked)
        assert asked.question.answer(scene) == question.answer(scene)
