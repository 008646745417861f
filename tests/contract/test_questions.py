from random import Random
from typing import get_args

import pytest

from playground.contract.questions import SceneQuestion, Topic, suggest_questions
from playground.world.layout import SceneOptions, lay_out
from playground.world.scene import Scene

SCENE = lay_out(
    SceneOptions(colors=("red", "blue"), composition={"table": {"red": 2}, "red_tray": {"blue": 1}}, buttons=("sw0",)),
    Random(0),
)


@pytest.mark.parametrize(
    ("fields", "answer"),
    [
        ({"topic": "count", "color": "red", "location": "table"}, "There are 2 red cubes on the table."),
        ({"topic": "count", "location": "blue_tray"}, "There are no cubes in the blue tray."),
        ({"topic": "where", "cube": "blue_cube_1"}, "blue_cube_1 is in the red tray."),
        ({"topic": "contents", "location": "table"}, "red_cube_1 and red_cube_2 are on the table."),
        ({"topic": "present", "cube": "blue_cube_1", "location": "table"}, "No, blue_cube_1 is in the red tray."),
        ({"topic": "holding"}, "The gripper holds nothing."),
        ({"topic": "sorted"}, "No, 3 cubes are out of place."),
        ({"topic": "pressed", "button": "sw0"}, "No, sw0 is not pressed."),
        ({"topic": "where", "cube": "green_cube_1"}, "There is no green_cube_1."),
    ],
)
def test_an_answer_is_worked_out_from_the_scene(fields, answer):
    assert SceneQuestion(**fields).answer(SCENE) == answer


def test_every_question_has_an_answer_when_everything_has_gone():
    for question in [*suggest_questions(SCENE), *(SceneQuestion(topic=topic) for topic in get_args(Topic))]:
        assert question.text.endswith("?")
        assert question.answer(Scene()).endswith(".")


def test_a_detail_that_the_topic_would_ignore_is_refused():
    with pytest.raises(ValueError, match="takes no button"):
        SceneQuestion(topic="count", button="sw0")
