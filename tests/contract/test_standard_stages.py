import pytest
from playground.scenarios.color_sorting import SortByColorStage

from playground import AskingBaseStage, GoalStage, Pressed

ARGUMENTS = {
    AskingBaseStage: ("Who is in the team?", "Two people."),
    GoalStage: ([Pressed("sw0")], "Press sw0."),
    SortByColorStage: (1, {"red_tray": {"red": 1}}, "Sort."),
}


@pytest.mark.parametrize("base", ARGUMENTS)
def test_a_subclass_keeps_its_budget_unless_an_argument_gives_another(base):
    class Patient(base):
        target_tool_calls = 3
        max_tool_calls = 7

    stage = Patient(*ARGUMENTS[base])
    assert (stage.target_tool_calls, stage.max_tool_calls) == (3, 7)
    assert Patient(*ARGUMENTS[base], max_tool_calls=9).max_tool_calls == 9


def test_a_question_keeps_a_budget_that_is_set_before_its_constructor_runs():
    class Lookup(AskingBaseStage):
        def __init__(self):
            self.target_tool_calls, self.max_tool_calls = 2, 3
            super().__init__("Who?", "Nobody.", allow_tools_before_answer=True)

    assert (Lookup().target_tool_calls, Lookup().max_tool_calls) == (2, 3)


@pytest.mark.parametrize(("limit", "target"), [(0, 0), (1, 1), (3, 1)])
def test_a_questions_target_is_one_call_if_its_limit_allows(limit, target):
    stage = AskingBaseStage("Who?", "Nobody.", max_tool_calls=limit)
    assert (stage.target_tool_calls, stage.max_tool_calls) == (target, limit)
