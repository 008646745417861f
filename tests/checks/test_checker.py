"""How a check goes through a run: past errors, around shared data, and to the steps that show its findings."""

import pickle
import sys

import pytest

from playground.catalog import Catalog, Source
from playground.checks.checker import check, evidence, merged
from tests.support.drafts import draft
from tests.support.twins import CASES, DEFAULT_LIST, EXACT_SPOT, SW0, SW1, grave, verifier


@pytest.mark.parametrize(
    "name", ["a_reset_before_a_threshold", "a_look_with_a_limit_of_one", "a_goal_on_an_exact_pose"]
)
def test_the_evidence_ends_at_the_stage_that_falls_short(name, tmp_path):
    finding, end = CASES[name].shown(tmp_path)
    assert end.index == finding.stage and end.slots[end.index].row.status != "passed" and end.slots[end.index].row.calls


def test_a_limit_that_a_reset_breaks_names_the_reset_and_the_calls_needed(tmp_path):
    finding, _ = CASES["a_reset_before_a_threshold"].shown(tmp_path)
    assert "limit of 4 calls, but it takes 6 after the reset at the end of stage 3" in finding.message


def test_a_spec_mismatch_names_the_values_that_are_lost(tmp_path):
    code = "def linked(stage):\n    stage.stage_input = StageInput(UserInstruction('Go.'), False, True)\n"
    code += "    return stage\n"
    report = check(*draft(tmp_path, "stage(RED), linked(Mine([RED, BLUE]))", code + verifier("return 1")))
    assert "a different stage_input.linked_to_prev (False in place of True)." in report.findings[0].message


def test_one_check_goes_on_past_errors_and_its_evidence_gets_there(tmp_path):
    stages = "stage(RED, target=1, limit=1), then(RED, BLUE, target=1, limit=1), then(RED, At('red_cube_1', 'table'))"
    catalog, source = draft(tmp_path, stages)
    report = check(catalog, source)
    assert grave(report) == [("budget-too-small", 0), ("budget-too-small", 1), ("unsolvable", 2)]
    assert [(stage.calls, stage.proven) for stage in report.stages] == [(2, True), (2, True), (None, False)]
    end = evidence(catalog, source, report.errors[1])[1].state
    assert (end.index, end.slots[1].row.efficiency) == (1, "EXCEEDED")


def test_the_stages_after_an_unsolvable_one_are_not_blamed_for_its_missing_work(tmp_path):
    stages = "stage(RED, At('red_cube_1', 'table')), then(RED, BLUE, limit=2)"
    assert grave(check(*draft(tmp_path, stages))) == [("unsolvable", 0)]


def test_a_stage_that_is_already_satisfied_needs_no_call(tmp_path):
    report = check(*draft(tmp_path, "stage(RED), then(RED)"))
    assert grave(report) == [("no-work", 1)]
    assert (report.stages[1].calls, report.stages[1].already_satisfied, report.stages[1].confirmed) == (0, True, True)


def test_a_target_that_another_optimal_start_can_meet_is_not_too_small(tmp_path):
    stages = f"stage(Or([{SW0}, {SW1}]), target=1, limit=1), then({SW1}, Pressed('sw2'), target=1)"
    assert grave(check(*draft(tmp_path, stages, buttons=True))) == []


def test_a_goal_that_reads_poses_is_never_called_unsolvable(tmp_path):
    code = EXACT_SPOT.replace("§", "cube.position[2] > 1")
    assert grave(check(*draft(tmp_path, "stage(Settled())", code))) == [("undecided", 0)]


def test_a_check_leaves_shared_data_as_it_was_and_prints_nothing(tmp_path, capsys):
    code = verifier("print('hello'); SEEN.append(1); Mine.calls = 1; return int(bool(stage_log))", "SEEN = []")
    catalog, source = draft(tmp_path, f"Mine([{SW0}])", code, buttons=True)
    first = check(catalog, source)
    module = sys.modules[catalog.preset(source.preset).cls.__module__]
    assert module.SEEN == [] and not hasattr(module.Mine, "calls")
    assert "the module global SEEN" in first.findings[0].message
    assert check(catalog, source) == first
    assert capsys.readouterr().out == ""


def test_two_stages_that_are_handed_one_list_share_state(tmp_path):
    code = DEFAULT_LIST.replace("§", "seen").replace("seen=[]", "seen=None") + "def two(seen):\n"
    code += f"    return [Mine([{SW0}], seen=seen), Mine([{SW1}], None, seen=seen)]\n"
    assert ("shared-state", 0) in grave(check(*draft(tmp_path, "*two([])", code, buttons=True)))


def test_reports_pickle_and_merge_over_seeds():
    catalog = Catalog()
    reports = [check(catalog, Source(preset="press_button.InterruptedSequence", seed=seed)) for seed in (4, 5)]
    assert pickle.loads(pickle.dumps(reports)) == reports
    assert [(finding.code, finding.seed, seeds) for finding, seeds in merged(reports)] == [("interruption", 4, [4, 5])]


def test_free_play_is_only_validated():
    report = check(Catalog(), Source(preset="color_sorting.FreePlay"))
    assert (report.stages, report.findings) == ((), ())
