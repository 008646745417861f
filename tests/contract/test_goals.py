import json
from random import Random

import pytest
from playground.scenarios.color_sorting import CountCubes

from playground import (
    AcknowledgeStage,
    And,
    AskingBaseStage,
    At,
    AtLeastCountAt,
    BaseGoal,
    CompletionAnswerStage,
    DeliverCubes,
    EmptyInstruction,
    ExactCountAt,
    GoalStage,
    Masking,
    MaxAt,
    NotAt,
    Or,
    Placed,
    Pressed,
    ScenarioError,
    SceneOptions,
    Share,
    UserInstruction,
)
from playground.contract.specs import Specified
from playground.world.layout import lay_out

OPTIONS = SceneOptions(
    colors=("red",), composition={"red_tray": {"red": 2}, "table": {"red": 1}}, buttons=("sw0", "sw1")
)
SCENE = lay_out(OPTIONS, Random(0)).set_button("sw0", pressed=True)
REDS = ["red_cube_1", "red_cube_2", "red_cube_3"]
MET, UNMET, BROKEN = Pressed("sw0"), Pressed("sw1"), NotAt("red_cube_1", ["red_tray"], True)

VERDICTS = [
    (MET, 1),
    (UNMET, 0),
    (BROKEN, -1),
    (At("red_cube_1", "red_tray"), 1),
    (At("red_cube_3", "red_tray"), 0),
    (At("gone", "table"), 0),
    (NotAt("red_cube_1", ["red_tray"], False), 0),
    (NotAt("red_cube_3", ["red_tray"], True), 1),
    (AtLeastCountAt(REDS, "red_tray", 2), 1),
    (AtLeastCountAt(REDS, "red_tray", 3), 0),
    (ExactCountAt(REDS, "red_tray", 2), 1),
    (ExactCountAt(REDS, "red_tray", 1), 0),
    (ExactCountAt(REDS, "red_tray", 0), 0),
    (MaxAt(REDS, "red_tray", 2), 1),
    (MaxAt(REDS, "red_tray", 1), -1),
    (MaxAt(REDS, "red_tray", 1, strict=False), 0),
    (And([MET, UNMET]), 0),
    (And([MET, UNMET, BROKEN]), -1),
    (Or([BROKEN, UNMET]), 0),
    (Or([BROKEN, And([MET])]), 1),
    (CountCubes({"red_tray": {"red": 1}, "table": {"red": 1}}, 2), 1),
    (CountCubes({"red_tray": {"red": 1, "blue": 1}}, 2), 0),
    (Placed([Share(cubes=REDS, location="red_tray", count=1), Share(cubes=REDS, location="gripper", count=1)], 2), 0),
]


@pytest.mark.parametrize(("goal", "verdict"), VERDICTS)
def test_a_goal_gives_its_verdict_and_an_explanation_that_agrees(goal, verdict):
    report = goal.report(SCENE)
    assert report.verdict == goal.verify(SCENE) == verdict
    assert (report.have >= report.need) == (verdict == 1) == (not report.missing)


def test_an_author_who_writes_only_verify_gets_a_plain_explanation():
    class TableClear(BaseGoal):
        """No cube is on the table."""

        def verify(self, scene):
            return int(not scene.cubes_at("table"))

    report = TableClear().report(SCENE)
    assert (report.text, report.have, report.need, report.goal) == ("No cube is on the table", 0, 1, "TableClear")


@pytest.mark.parametrize(
    "original",
    [
        *(goal for goal, _ in VERDICTS),
        UserInstruction("Go."),
        EmptyInstruction(),
        CompletionAnswerStage(["look"], True),
        AcknowledgeStage("Note this."),
        AskingBaseStage("How many?", "2", reset_at_end=False, max_tool_calls=3),
        GoalStage([Or([MET])], "Go.", entry_transition=DeliverCubes({"red": 1}), faults=[Masking(["red_cube_1"])]),
    ],
)
def test_a_spec_is_json_and_gives_the_same_thing_back(original):
    spec = json.loads(json.dumps(original.to_spec()))
    rebuilt = Specified.from_spec(spec)
    assert (type(rebuilt), rebuilt.to_spec()) == (type(original), spec)


def test_a_stage_class_must_define_its_own_spec_arguments():
    class Inherits(GoalStage):
        pass

    with pytest.raises(ScenarioError, match="must define _to_spec_arguments"):
        Inherits([MET], "Go.").to_spec()


@pytest.mark.parametrize(
    ("arguments", "cause"), [(("red_try", "red"), 'no location "red_try"'), (("table", "rde"), 'no colour "rde"')]
)
def test_a_misspelt_name_in_an_authors_goal_is_an_error_and_not_an_empty_list(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        SCENE.cubes_at(*arguments)
