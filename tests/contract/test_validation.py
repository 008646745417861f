"""What is rejected when declared or validated. Each message names the stage, the rule and the mend."""

import pytest
from playground.scenarios.color_sorting import SORTING

from playground import (
    SAY_ONLY,
    At,
    BaseTask,
    BaseTaskStage,
    CompletionAnswerStage,
    DeliverCubes,
    EmptyInstruction,
    GoalStage,
    Masking,
    Or,
    Pressed,
    ScenarioError,
    StageErrorParameters,
    StageGlobalParameters,
    StageInput,
    UserInstruction,
)
from tests.support.playing import sort, task_of


def declare(target=1, limit=None, goals=None, faults=None, verifier=False, **parameters):
    members = {"target_tool_calls": target, "max_tool_calls": limit}
    if verifier:
        members["verif_log_completion"] = lambda self, stage_log, full_log: 1
    goals = [Pressed("sw0")] if goals is None else goals
    said = StageInput(UserInstruction("Go."), False)
    return type("Mine", (BaseTaskStage,), members)(goals, "", said, StageGlobalParameters(**parameters), faults)


@pytest.mark.parametrize(
    ("arguments", "rule"),
    [
        ({"target": None}, "no budget. Set"),
        ({"target": -1}, "cannot be negative. Use"),
        ({"target": None, "limit": -1}, "cannot be negative. Use"),
        ({"target": 3, "limit": 2}, "above its limit .2.. Raise"),
        ({"goals": []}, "neither goals nor a log verifier. Add"),
        ({"goals": Pressed("sw0")}, "must be a list"),
        ({"verification_prompt": "?"}, "cannot have goals or a log verifier"),
        ({"verification_prompt": "?", "goals": [], "verifier": True}, "cannot have goals or a log verifier"),
        ({"text_only_validation": SAY_ONLY}, "Add a verification_prompt"),
        ({"allow_tools_before_answer": True}, "Add a verification_prompt"),
        ({"verification_prompt": "?", "goals": [], "allowed_tools": ["take"]}, "Set allow_tools_before_answer"),
        ({"faults": StageErrorParameters([Masking(), Masking()])}, 'faults are called "Masking". Remove'),
        ({"faults": StageErrorParameters([Masking()], -1, 1)}, "negative or out of order"),
        ({"faults": StageErrorParameters([Masking()], 2, 1)}, "negative or out of order"),
    ],
)
def test_a_stage_that_breaks_a_rule_is_rejected_when_declared(arguments, rule):
    with pytest.raises(ScenarioError, match=f"^Mine: .*{rule}"):
        declare(**arguments)


def test_a_missing_limit_is_twice_the_target():
    assert declare(target=3).max_tool_calls == 6


def test_a_log_verifier_alone_makes_an_action_stage():
    assert declare(goals=[], verifier=True).goals == []


@pytest.mark.parametrize(
    ("stages", "rule"),
    [
        ([sort(1)], r"Stage 1 \(SortByColorStage\): the first stage has an empty instruction"),
        ([sort(1, "Go.", last=True), sort(2)], "Stage 2 .* has the answer flag.*Clear that flag"),
        ([sort(1, "Go.", last=True), CompletionAnswerStage()], r"Stage 2 \(CompletionAnswerStage\).*answer flag"),
        ([GoalStage([Or([At("red_cube_4", "table")])], "Go.")], 'names "red_cube_4", which no scene.*Did you mean'),
        ([sort(1, "Go.", {"green_tray": {"red": 1}})], 'names "green_tray"'),
        ([sort(1, "Go."), CompletionAnswerStage(["look"])], 'names "look", which is not a tool'),
        ([GoalStage], "not a stage object"),
        ([sort(1, "Go.")] * 501, "at most 500 stages"),
    ],
)
def test_a_list_of_stages_that_breaks_a_rule_is_rejected(stages, rule):
    with pytest.raises(ScenarioError, match=rule):
        task_of(SORTING, stages).validate()


def test_a_goal_may_name_a_cube_that_a_transition_brings():
    stage = GoalStage([At("red_cube_4", "red_tray")], "Go.", entry_transition=DeliverCubes({"red": 1}))
    assert task_of(SORTING, [stage]).validate() is None


def test_only_free_play_may_have_no_stages():
    class Empty(BaseTask):
        environment = SORTING

    with pytest.raises(ScenarioError, match="Empty has no stages"):
        Empty().validate()


@pytest.mark.parametrize(
    ("instruction", "asked", "linked"),
    [(EmptyInstruction(), False, True), (UserInstruction("Go."), None, False), (UserInstruction("Go."), True, True)],
)
def test_an_empty_instruction_is_always_linked_and_another_only_on_request(instruction, asked, linked):
    assert StageInput(instruction, False, asked).linked_to_prev is linked


@pytest.mark.parametrize("n", [0, 3])
def test_a_threshold_runs_from_one_to_the_assignments_total(n):
    with pytest.raises(ScenarioError, match="Use 1 to that total"):
        sort(n)


@pytest.mark.parametrize(
    ("name", "meant"), [("verify_log_completion", "verif_log_completion"), ("max_tools_calls", "max_tool_calls")]
)
def test_a_misspelt_override_is_not_ignored(name, meant):
    with pytest.raises(ScenarioError, match=f'Did you mean "{meant}"'):
        type("Mine", (GoalStage,), {name: 9})([Pressed("sw0")], "Go.")
