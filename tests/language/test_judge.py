from random import Random

import pytest

from playground.contract.questions import suggest_questions
from playground.language.judge import OfflineJudge
from playground.world.layout import SceneOptions, lay_out

COUNT = ("How many cubes are in the red tray?", "There are 2 cubes in the red tray.")
NONE = ("How many cubes are in the red tray?", "There are no cubes in the red tray.")
COLOR = ("What colour is the cube on the table?", "red")
CHOICE = ("Is the cube red or blue?", "red")
WHERE = ("Where is red_cube_1?", "red_cube_1 is in the red tray.")
TRAY = ("Which tray holds the red cube?", "red")
CONTENTS = ("Which cubes are on the table?", "red_cube_1 and blue_cube_2 are on the table.")
HOLDING = ("What is the robot holding?", "The gripper holds red_cube_1.")
IS_PRESSED = ("Is sw2 pressed?", "Yes, sw2 is pressed.")
NOT_PRESSED = ("Is sw2 pressed?", "No, sw2 is not pressed.")
ANY = ("Are there any red cubes on the table?", "no")
ELSEWHERE = ("Is red_cube_1 on the table?", "No, red_cube_1 is in the blue tray.")
PRESSED = ("Which buttons are pressed?", "sw1 and sw3 are pressed.")
NAMED = ("Which buttons are pressed?", "start and sw1 are pressed.")
TALLY = ("What is in the tray?", "2 red cubes and 1 blue cube")
ORDER = ("In which order did you press them?", "sw1 then sw3")
FREE = ("What is the capital of France?", "Paris")


def cases(table):
    return [(*asked, reply) for asked, replies in table for reply in replies.split(" | ")]


def verdict(question, expected, reply):
    judgement = OfflineJudge().judge(question, "", expected, reply)
    assert judgement.reason
    return judgement.verdict


RIGHT = [
    (("", "There are 2 cubes"), "two | 2 | Two cubes."),
    (("", "red"), "Red. | it is red | the red one"),
    (("How many?", "21"), "twenty-one"),
    (COUNT, "two | 2. | I count two blocks | The red tray holds 2 cubes | two: red_cube_1 and red_cube_2"),
    (NONE, "0 | none | zero | it's empty | there aren't any | no cubes"),
    (COLOR, "It's red | the cube on the table is red | red, not blue | red_cube_1"),
    (CHOICE, "it is red"),
    (WHERE, "in the red tray | red_tray | the red bin | the red one | The red cube is in the red tray"),
    (TRAY, "the red tray"),
    (CONTENTS, "blue_cube_2, red_cube_1 | a red cube and a blue cube"),
    (HOLDING, "red_cube_1 | a red cube | I am holding red cube 1"),
    (IS_PRESSED, "yes | Yep, it is. | it is pressed | sw2 is down"),
    (NOT_PRESSED, "no | Nope | it isn't | not pressed | sw2 is released | No, it is not pressed"),
    (ANY, "No. | there are none | no, there are no red cubes on the table"),
    (ELSEWHERE, "no | it is in the blue tray | No, it's in the blue tray"),
    (PRESSED, "sw3 and sw1 | button 1 and button 3"),
    (NAMED, "sw1 and start"),
    (TALLY, "one blue cube and two red cubes"),
    (ORDER, "sw1, sw3"),
    (FREE, "paris | It is Paris."),
]
WRONG = [
    (COUNT, "three | 12 | none | not 2 | 2 or 3 | -2 | 2.5 | How many cubes are in the red tray?"),
    (NONE, "one | red_cube_1"),
    (COLOR, "blue | not red | red or blue | red and blue | it isn't red | red/blue"),
    (CHOICE, "blue | red or blue"),
    (WHERE, "in the blue tray | on the table | not in the red tray | the red cube is in the blue tray"),
    (TRAY, "The red cube is in the blue tray"),
    (CONTENTS, "red_cube_1 | red_cube_1 and blue_cube_1 | nothing | a green cube"),
    (IS_PRESSED, "no | it is not | sw2 is released | yes and no"),
    (NOT_PRESSED, "yes | it is pressed"),
    (ANY, "yes | there are two"),
    (PRESSED, "sw1 | sw1, sw2 and sw3 | none"),
]
DOUBTFUL = [
    (COUNT, "maybe 2 | more than 2 | two hundred | 1, 2, 3 | 2? | 2 in the blue tray | I don't know | red tray"),
    (COUNT, "two: red_cube_1 | 2 cubes are not in the red tray | no, 2"),
    (COLOR, "reddish | red is wrong | anything but red | probably red | red it is not"),
    (WHERE, "next to the red tray | blue_cube_1 is in the red tray | red_cube_1"),
    (CONTENTS, "two red cubes and a blue cube"),
    (IS_PRESSED, "yes, it is not pressed | sw2 | sw3 is pressed | yes, sw3 is pressed"),
    (ELSEWHERE, "no, it is in the red tray"),
    (NAMED, "sw1 | stop and sw1"),
    (TALLY, "1 red cube and 2 blue cubes | two"),
    (ORDER, "sw3 then sw1"),
    (FREE, "London | the city of light"),
]


@pytest.mark.parametrize(("question", "expected", "reply"), cases(RIGHT))
def test_a_reply_with_the_expected_facts_passes(question, expected, reply):
    assert verdict(question, expected, reply) == "pass"


@pytest.mark.parametrize(("question", "expected", "reply"), cases(WRONG))
def test_a_reply_with_other_facts_fails(question, expected, reply):
    assert verdict(question, expected, reply) == "fail"


@pytest.mark.parametrize(("question", "expected", "reply"), cases(DOUBTFUL))
def test_a_reply_that_cannot_be_weighed_is_left_to_a_person(question, expected, reply):
    assert verdict(question, expected, reply) == "unsure"


@pytest.mark.parametrize("text", ["maybe", "red or blue", "I don't know", "?", "...", "x" * 5000])
def test_an_exact_match_always_passes(text):
    assert verdict("Say it.", text, text) == "pass"


def test_a_free_form_prompt_is_left_to_a_person():
    assert OfflineJudge().judge("Hello?", "The reply is polite.", None, "Good day.").verdict == "unsure"


def test_an_empty_reply_fails():
    assert verdict(*COUNT, " ") == "fail"


def test_the_answer_about_another_scene_never_passes():
    options = SceneOptions(colors=("red", "blue"), composition={"table": {"red": 1, "blue": 2}}, buttons=("sw0", "sw1"))
    scenes = [lay_out(options, Random(0))]
    for name, location in [("red_cube_1", "blue_tray"), ("blue_cube_1", "blue_tray"), ("red_cube_1", "red_tray")]:
        scenes.append(scenes[-1].move_cube(name, location))
    scenes += [scenes[0].set_button("sw0", pressed=True), scenes[0].remove_cube("red_cube_1")]
    for question in suggest_questions(scenes[0]):
        answers = {question.answer(scene) for scene in scenes}
        for expected in answers:
            assert {reply for reply in answers if verdict(question.text, expected, reply) == "pass"} == {expected}
