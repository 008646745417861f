"""The judge, when it sees the scene."""

from itertools import product

import pytest

from playground.contract.questions import SceneQuestion, suggest_questions
from playground.language.judge import OfflineJudge
from tests.support.wordings import BLOCKS, KITCHEN, PANEL, SORTING

TRAYS = SORTING.move_item("red_cube_1", "red_tray").add_cube("green", "blue_tray").add_cube("green")
LIT = PANEL.set_button("sw0", pressed=True).set_button("sw4", pressed=True)

# For each question: replies that pass, that fail, and that are left to a person.
CASES = [
    (
        TRAYS,
        {"topic": "count", "location": "table"},
        "The number of cubes on the table is 3. | Absolutely. My scan shows three. | "
        "3 | Okay, I count three. | I count three on the table: one red, one blue and one green. | "
        "The table has 3 blocks, and the red tray holds 1. Feel free to ask again! | "
        "There are 3 (red_cube_2, blue_cube_1 and green_cube_2), and I will sort them next. | "
        "3 of the 5 cubes are on the table; the other two are in trays. | A red, a blue and a green cube, so three.",
        "2 | none | There are 2 cubes on the table, and the blue tray holds 1. | Three: two red and one blue. | "
        "Three, all red. | 3 are on the table and 4 in the red tray | The table is empty. | "
        "I will put 3 cubes on the table. | 2 or 3",
        "There are 5 cubes. | about 3 | There were 3 cubes on the table. | 3 elephants | The blue tray holds 1. | "
        "It is false that there are 3. | no, 3 | 3 trays | not 2",
    ),
    (
        TRAYS,
        {"topic": "where", "cube": "red_cube_1"},
        "In the red tray. | The red cube is in the red bin. | It was on the table, but now it's in red_tray. | "
        "red_cube_1 is in the red tray. By the way, blue_cube_1 is on the table. | The red tray has it.",
        "On the table. | It is not in the red tray. | I'm holding it. | "
        "red_cube_1 is in the red tray, and so is the blue cube; blue_cube_1 is in the blue tray.",
        "It is not on the table. | red_cube_2 is on the table. | It's in a tray. | It is next to the red tray. | "
        "Put it in the red tray. | It was in the red tray. | red_cube_1 | It should be in the red tray.",
    ),
    (
        TRAYS,
        {"topic": "contents", "location": "blue_tray"},
        "green_cube_1 | Just a green cube. | The only thing in it is green_cube_1. | It holds one green block.",
        "Nothing. | a blue cube | green_cube_2 | green_cube_1 and red_cube_1",
        "One cube. | Here is what is in the blue tray: | The cubes in the blue tray are in the blue tray.",
    ),
    (
        TRAYS,
        {"topic": "present", "color": "blue", "location": "blue_tray"},
        "No. | There aren't any. | None so far. | No, only a green one is in there. | Nope, it's on the table.",
        "Yes. | There is one. | No, the blue tray is empty.",
        "There is a green cube in the blue tray.",
    ),
    (TRAYS, {"topic": "holding"}, "Nothing. | The gripper is empty. | I am not holding a cube.", "a red cube", "ok"),
    (
        LIT,
        {"topic": "pressed"},
        "sw4 and sw0 | The pressed buttons are sw0 and sw4. | sw0 and sw4 are down, and the others are not. | "
        "Button 0 and button 4.",
        "sw0 | sw0, sw1 and sw4 | No button is pressed. | All of the buttons are pressed.",
        "Two of them. | sw1 is not pressed.",
    ),
    (
        LIT,
        {"topic": "pressed", "button": "sw4"},
        "Yes, it is. | sw4 is down. | It is.",
        "It isn't. | No.",
        "sw0 is pressed.",
    ),
    (
        KITCHEN,
        {"topic": "present", "cube": "jam", "states": {"dirty": True}},
        "Yes. | The jam jar is dirty, but the yellow pot is clean. | It is not clean.",
        "It is clean. | Yes, both jars are dirty.",
        "It is on the table. | The honey is clean.",
    ),
    (KITCHEN, {"topic": "color", "cube": "honey"}, "Yellow. | It is a yellow jar.", "red | a yellow bottle", "not red"),
    (KITCHEN, {"topic": "open", "location": "drawer"}, "It's closed. | It is not open.", "Open.", "The pen is in it."),
    (BLOCKS, {"topic": "where", "cube": "top"}, "It is on top of the blue block.", "on the red cube", "somewhere"),
]


def verdict(scene, question, reply):
    judge = OfflineJudge(scene)
    return judge.judge(question.text_in(scene), "", question.answer(scene), reply)


@pytest.mark.parametrize(
    ("scene", "fields", "reply", "wanted"),
    [
        pytest.param(scene, fields, reply, wanted, id=f"{fields['topic']}: {reply}")
        for scene, fields, *replies in CASES
        for wanted, listed in zip(("pass", "fail", "unsure"), replies, strict=True)
        for reply in listed.split(" | ")
    ],
)
def test_each_claim_of_a_reply_is_checked_against_the_scene(scene, fields, reply, wanted):
    judgement = verdict(scene, SceneQuestion(**fields), reply)
    assert judgement.verdict == wanted, judgement.reason


@pytest.mark.parametrize(
    "scenes",
    [
        [SORTING, TRAYS, TRAYS.move_item("red_cube_2", "red_tray"), TRAYS.move_item("red_cube_1", "green_tray")],
        [KITCHEN, KITCHEN.move_item("jam", "sink").set_open("drawer", open=True).set_states("jam", {"dirty": False})],
        [PANEL, LIT, LIT.set_button("sw1", pressed=True)],
    ],
)
def test_a_courteous_answer_passes_in_its_own_scene_and_in_no_other(scenes):
    for question, (scene, other) in product(suggest_questions(scenes[0]), product(scenes, repeat=2)):
        judgement = verdict(scene, question, f"Sure! {question.answer(other)} Anything else?")
        is_right = question.answer(other) == question.answer(scene)
        assert (judgement.verdict == "pass") == is_right, (question.answer(other), judgement.reason)


@pytest.mark.parametrize(
    ("expected", "reply", "wanted"),
    [
        ("A red block", "A red bowl", "fail"),
        ("A red jar", "Certainly! It's a red pot.", "pass"),
        ("A white plate", "A white box", "fail"),
    ],
)
def test_the_noun_matters_where_the_scene_does_not_settle_it(expected, reply, wanted):
    assert OfflineJudge(KITCHEN).judge("What is that?", "", expected, reply).verdict == wanted


def test_a_question_that_is_not_about_the_present_is_not_checked_against_the_scene():
    judgement = OfflineJudge(TRAYS).judge(
        "Where will blue_cube_1 go?", "", "the blue tray", "It will be in the blue tray."
    )
    assert judgement.verdict == "pass"
