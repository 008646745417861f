from random import Random

import pytest

from playground.contract.questions import suggest_questions
from playground.contract.vocabulary import CUBE_WORDS, Vocabulary
from playground.language import Command, Context, Press, Question, Request, Unclear, examples, understand
from playground.world.layout import SceneOptions, lay_out


def scene_of(**options):
    return lay_out(SceneOptions(**options), Random(1))


START = {"table": {"red": 2, "blue": 1, "green": 1}, "red_tray": {"red": 1, "blue": 1}, "blue_tray": {"blue": 1}}
CUBES = scene_of(colors=("red", "blue"), composition=START)
HOLDING = CUBES.with_cube(CUBES.cube("red_cube_1").but(location="gripper"))
BUTTONS = scene_of(buttons=("sw0", "sw1", "sw2", "sw3", "sw4"))


def effect(lines, scene):
    """What the lines, split at "|", change: "r1:blue" for a moved cube, and the name of each button pressed."""
    before, context, presses = scene, Context(), []
    for line in lines.split("|"):
        meaning = understand(line, scene, context=context)
        assert isinstance(meaning, Request), meaning
        context = meaning.context
        for wish in meaning.wishes:
            if isinstance(wish, Press):
                presses.append(wish.button)
                continue
            for quota in wish.quotas:
                cubes = sorted(map(scene.cube, quota.items), key=lambda cube: cube.location != quota.location)
                for cube in cubes[: quota.count]:
                    scene = scene.with_cube(cube.but(location=quota.location))
    moved = [cube for cube in scene.cubes if cube.location != before.location_of(cube.name)]
    moves = [f"{cube.name[0]}{cube.name[-1]}:{cube.location.removesuffix('_tray')}" for cube in moved]
    return " ".join([*sorted(moves), *presses])


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("move the green cube to the blue tray", "g1:blue"),
        ("mvoe teh gren cube to the bleu trya", "g1:blue"),
        ("red_cube_1 to blue_tray", "r1:blue"),
        ("Sort.", "b1:blue b2:blue r1:red r2:red"),
        ("put each cube in the tray of its colour", "b1:blue b2:blue r1:red r2:red"),
        ("sort everything except the blue ones", "r1:red r2:red"),
        ("sort the blue cubes before the red cubes", "b1:blue b2:blue r1:red r2:red"),
        ("Could you please put two red blocks into the blue bin? Thanks!", "r1:blue r2:blue"),
        ("move all but one of the red cubes to the blue tray", "r1:blue r2:blue"),
        ("move the blue cube in the red tray to the other tray", "b2:blue"),
        ("put in the red tray the cubes on the table", "b1:red g1:red r1:red r2:red"),
        ("put the red cubes in the red tray and the rest in the blue tray", "b1:blue b2:blue g1:blue r1:red r2:red"),
        ("put the red cubes in the opposite tray", "r1:blue r2:blue r3:blue"),
        ("take the blue cube out of the red tray", "b2:table"),
        ("grab a red cube and drop it in the blue box", "r1:blue"),
        ("pick the green cube up", "g1:gripper"),
        ("empty all trays except the red one", "b3:table"),
        ("swap", "b2:blue b3:red r3:blue"),
        ("the blue tray should contain two blue cubes", "b1:blue"),
        ("put red_cube_3 in the red tray", ""),
        ("put the green cube in the red tray | put it back", ""),
        ("put the green cube in the red tray | no, the blue tray", "g1:blue"),
        ("put a red cube in the blue tray | one more", "r1:blue r2:blue"),
        ("empty the red tray | same with the blue tray", "b2:table b3:table r3:table"),
    ],
)
def test_an_instruction_moves_the_cubes_that_it_means(lines, expected):
    assert effect(lines, CUBES) == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("take the blue cube out of the red tray | put the rest in the blue tray", "b2:table r3:blue"),
        ("empty the blue tray | put the others in the red tray", "b1:red b3:table g1:red r1:red r2:red"),
    ],
)
def test_the_rest_is_found_wherever_an_earlier_line_left_it(lines, expected):
    assert effect(lines, CUBES) == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("put red_cube_1 on the table | put the other red cubes in the blue tray", "b1:blue r2:blue r3:blue"),
        ("put red_cube_1 on the table | same with red_cube_2 | put the rest in the blue tray", "b1:blue r3:blue"),
    ],
)
def test_the_rest_starts_afresh_once_every_cube_has_been_moved(lines, expected):
    scene = scene_of(colors=("red", "blue"), composition={"table": {"red": 3, "blue": 1}})
    assert effect(f"sort the cubes | {lines}", scene) == expected


def test_the_other_cube_may_be_of_another_colour():
    scene = scene_of(colors=("red", "blue"), composition={"table": {"red": 1, "blue": 1}})
    assert effect("put the red cube in the blue tray | put the other one in the red tray", scene) == "b1:red r1:blue"


def test_cubes_already_dealt_with_are_named_and_not_denied():
    scene = scene_of(colors=("red", "blue"), composition={"table": {"red": 1, "blue": 1}})
    line = "sort the red cube, then sort the blue cube, then put the others on the table"
    assert "already dealt with: red_cube_1" in understand(line, scene).message


@pytest.mark.parametrize("line", ["put it down", "let go", "put the cube you're holding on the table"])
def test_the_held_cube_needs_no_name(line):
    assert effect(line, HOLDING) == "r1:table"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("press sw3 and then sw0", "sw3 sw0"),
        ("hit button 2 twice", "sw2 sw2"),
        ("press sw1 after sw2", "sw2 sw1"),
        ("before you press sw1, press sw2", "sw2 sw1"),
        ("press sw1, but first press sw2", "sw2 sw1"),
        ("press all buttons but sw1 and sw3", "sw0 sw2 sw4"),
        ("press both sw1 and sw2", "sw1 sw2"),
        ("press sw1 to sw3", "sw1 sw2 sw3"),
        ("sw1 -> sw3", "sw1 sw3"),
        ("press the 3rd button", "sw2"),
        ("press the second button from the right", "sw3"),
        ("press sw1 | again", "sw1 sw1"),
    ],
)
def test_buttons_are_pressed_in_the_order_meant(lines, expected):
    assert effect(lines, BUTTONS) == expected


def test_a_button_may_be_named_like_a_command():
    scene = scene_of(buttons=("start", "stop"))
    assert effect("press start and then stop", scene) == "start stop"
    assert understand("stop", scene) == Command(action="stop")


def test_a_choice_stays_open_unless_a_later_step_depends_on_it():
    (alone,) = understand("put a red cube in the blue tray", CUBES).wishes
    first, _ = understand("put a red cube in the blue tray, then another one in the red tray", CUBES).wishes
    assert (len(alone.quotas[0].items), alone.quotas[0].count) == (3, 1)
    assert len(first.quotas[0].items) == 1


def test_only_a_change_of_mind_replaces_the_work_in_hand():
    assert understand("actually, put them all in the red tray", CUBES).replaces
    assert not understand("Wait, press sw2 first", BUTTONS).replaces


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("move the red cube to the blue tray", "red_cube_1, red_cube_2 or red_cube_3"),
        ("don't move the green cube to the blue tray", "what not to do"),
        ("if the red tray is empty, put the green cube in it", "condition"),
        ("put the green cube in the red or blue tray", "choice"),
        ("move the bed cube to the blue tray", '"bed"'),
        ("move the black cube to the blue tray", "no black cube"),
        ("move back cubes to the red tray", "back cubes"),
        ("put five red cubes in the blue tray", "only 3"),
        ("pick up two red cubes", "one cube at a time"),
        ("put the green cube next to the red tray", "next to"),
        ("put the green cube on the blue cube", "not stacked"),
        ("clear the table", "no green tray"),
        ("move those cubes to the red tray", "Which cubes"),
        ("put everything on the table except the red cubes in the red tray", "cannot tell"),
        ("sort " * 200, "500"),
    ],
)
def test_a_refusal_names_its_cause(line, cause):
    assert cause in understand(line, CUBES).message


@pytest.mark.parametrize(
    "line",
    [
        "press sw1, actually sw2",
        "press sw1, sorry, sw2",
        "stop pressing sw1 and sw2",
        "press sw3 instead of sw1 and sw2",
        "press all except sw1 sw2",
        "press anything but sw1",
        "press the buttons after sw2",
        "can you press buttons?",
        "sw1 is pressed",
        "sw1?",
        "press sw1 and sw9",
        "press sw1 and dance",
        "press every button ten times",
    ],
)
def test_a_doubtful_line_presses_nothing(line):
    assert isinstance(understand(line, BUTTONS), Unclear)


def test_a_tray_is_not_overfilled():
    scene = scene_of(colors=("red",), composition={"table": {"red": 13}})
    assert "full" in understand("sort", scene).message


@pytest.mark.parametrize(
    ("line", "action"),
    [
        ("Stop sorting!", "stop"),
        ("Stop, never mind.", "withdraw"),
        *((line, "withdraw") for line in ("no, don't", "scrap that", "I take that back", "oh, forget what I said")),
        ("never mind, leave them", "withdraw"),
        ("cancel all my requests", "withdraw_all"),
        ("hold on a second", "wait"),
        ("ok, carry on", "carry_on"),
        ("undo that", "undo"),
        ("what can you do?", "help"),
    ],
)
def test_a_command_does_what_it_says(line, action):
    assert understand(line, CUBES) == Command(action=action)


def test_a_question_needs_no_question_mark():
    assert understand("what is left on the table", CUBES).question.text == "Which cubes are on the table?"


@pytest.mark.parametrize("scene", [CUBES, HOLDING, BUTTONS])
def test_whatever_is_suggested_is_understood(scene):
    assert len(examples(scene)) >= 4
    assert not any(isinstance(understand(sentence, scene), Unclear) for sentence in examples(scene))
    for question in suggest_questions(scene):
        assert understand(question.text, scene) == Question(question=question)


def test_an_author_can_add_words():
    line = "put the rusty parts in the blue tray"
    words = CUBE_WORDS | Vocabulary(cube=("part",), colors={"rusty": "red"})
    assert isinstance(understand(line, CUBES), Unclear)
    assert understand(line, CUBES, words).wishes == understand("put the red cubes in the blue tray", CUBES).wishes
