"""Short answers to the grammar's own questions."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playground.language import Request, Unclear, understand
from playground.world.layout import SceneOptions, lay_out

START = {"table": {"red": 2, "green": 1}, "red_tray": {"blue": 1}}
SCENE = lay_out(SceneOptions(colors=("red", "blue"), composition=START, buttons=("sw0", "sw1")), Random(1))


def after(lines):
    pending = None
    for line in lines.split("|"):
        meaning = understand(line, SCENE, pending=pending)
        pending = meaning.pending if isinstance(meaning, Unclear) else None
    return meaning


@pytest.mark.parametrize(
    ("lines", "whole"),
    [
        ("put a red cube in the tray|blue", "put a red cube in the blue tray"),
        ("put a red cube in the tray|the blue one", "put a red cube in the blue tray"),
        ("put a red cube in the tray|green|In the blue tray, please.", "put a red cube in the blue tray"),
        ("put the red cube in the blue tray|2", "put red_cube_2 in the blue tray"),
        ("put the red cube in the blue tray|any", "put a red cube in the blue tray"),
        ("put the red cube in the blue tray|both", "put the red cubes in the blue tray"),
        ("put the cube in the tray|blue|red|red_cube_1", "put red_cube_1 in the blue tray"),
        ("put some red cubes in the blue tray|2", "put the red cubes in the blue tray"),
        ("move the blue cube|to the table", "put the blue cube on the table"),
        ("put the red cubes in the trays|by colour", "sort the red cubes"),
        ("put the red cubes in the right tray|the matching tray", "sort the red cubes"),
        ("press the button twice|1", "press sw1 twice"),
    ],
)
def test_an_answer_completes_the_line_that_was_asked_about(lines, whole):
    meaning = after(lines)
    assert (meaning.wishes, meaning.worded("2")) == (after(whole).wishes, meaning.summary)


def test_an_answer_completes_a_question_about_the_scene():
    assert after("what is in the tray?|red") == after("what is in the red tray?")


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("put a red cube in the tray", "green"),
        ("put a red cube in the tray", "the blue cube"),
        ("put the red cube in the blue tray", "the green one"),
        ("put some red cubes in the blue tray", "9"),
        ("press the button", "the button"),
    ],
)
def test_an_answer_that_does_not_fit_gets_the_question_again(line, reply):
    assert after(f"{line}|{reply}").message == after(line).message


@pytest.mark.parametrize("between", ["put the green cube in the green tray", "put the xyzzy cube somewhere"])
def test_an_answer_never_reaches_back_past_another_line(between):
    assert isinstance(after(f"put a red cube in the tray|{between}|blue"), Unclear)


def test_a_whole_request_is_no_answer():
    assert after("put a red cube in the tray|press sw0").worded("as typed") == "as typed"


ASKED_ABOUT = ["put the cube in the tray", "move some cubes", "press the button", "put a red cube in the right tray"]
WORDS = "the red blue one 2 0 any all both some tray cube button left right other it them rest to table"
REPLIES = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=3).map(" ".join)


@pytest.mark.slow
@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from(ASKED_ABOUT), st.lists(REPLIES, max_size=4))
def test_any_answers_end_in_a_request_or_a_question(line, replies):
    assert isinstance(after("|".join([line, *replies])), Request | Unclear)
