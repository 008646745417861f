"""The warnings about scenarios that can be finished: what their runs show, and where they keep quiet."""

import pytest

from playground.catalog import Catalog
from playground.checks.checker import check
from playground.checks.checker.rebuilding import HashSeedComparison
from tests.support.drafts import draft
from tests.support.mistakes import BOOK, KITCHEN, MISTAKES, MUG
from tests.support.twins import grave

TWO_ARMS = {
    "robots": ["left", "right"],
    "places": {"rack": {"kind": "tray", "side": "left"}, "crate": {"kind": "bin", "side": "right"}},
    "items": {"can": {"kind": "can", "side": "left"}, "ball": {"kind": "ball", "at": "rack"}},
}
SHUT_AWAY = {"places": {"drawer": {"kind": "drawer"}}, "items": {"pen": {"kind": "pen", "at": "drawer"}}}


def test_the_run_of_disagreeing_words_does_as_they_say_and_does_not_pass(tmp_path):
    finding, end = MISTAKES["words_that_name_another_place"].shown(tmp_path)
    assert (end.scene.location_of("white_mug"), end.slots[0].row.status) == ("shelf", "active")
    assert 'the goal "white_mug in sink" stood at 0 of 1' in finding.message


def test_the_run_of_an_open_choice_takes_the_other_item(tmp_path):
    finding, end = MISTAKES["a_mug_where_only_one_will_do"].shown(tmp_path)
    assert (end.scene.location_of("green_mug"), end.slots[0].row.status) == ("sink", "active")
    assert "green_mug in place of white_mug" in finding.message


def test_the_run_of_a_wrong_answer_fails_on_the_true_reply(tmp_path):
    finding, end = MISTAKES["a_wrong_count"].shown(tmp_path)
    assert end.outcome == "failed" and "2 mugs" in finding.moves[-1].text


def test_the_run_of_undone_progress_succeeds_without_it(tmp_path):
    _, end = MISTAKES["a_checkpoint_that_is_forgotten"].shown(tmp_path)
    assert end.outcome == "succeeded" and end.scene.location_of("white_mug") != "sink"


def test_the_run_of_a_held_item_succeeds_with_it_in_the_gripper(tmp_path):
    _, end = MISTAKES["a_sink_that_is_emptied_into_the_gripper"].shown(tmp_path)
    assert (end.outcome, end.scene.held.name) == ("succeeded", "sponge")


def test_the_run_of_an_idle_stage_passes_it_with_no_call(tmp_path):
    row = MISTAKES["a_press_that_is_asked_for_twice"].shown(tmp_path)[1].slots[1].row
    assert (row.status, row.calls) == ("passed", 0)


def test_a_ready_made_kind_that_the_scene_lacks_is_absent(tmp_path):
    (finding,) = check(*draft(tmp_path, f"stage({MUG}, say='Put the bottle in the sink')", **KITCHEN)).findings
    assert finding.code == "words-disagree" and 'in the sink". There is no bottle' in finding.message


def test_the_mend_names_the_gripper_of_the_arm_that_holds(tmp_path):
    (finding,) = check(*draft(tmp_path, "stage(CountAt('rack', maximum=0))", scene=TWO_ARMS)).findings
    assert finding.code == "passes-while-holding" and 'CountAt("left_gripper", maximum=0)' in finding.mend


ASKED = "AskingBaseStage('Ready?', 'Yes')"
QUIET = {
    "words that are not understood": (f"stage({MUG}, say='Give the book a good shake.')", KITCHEN),
    "a request to hold": ("stage(CountAt('sink', maximum=0), say='Pick up the sponge.', target=1)", KITCHEN),
    "a checkpoint that the next must undo": (f"stage({MUG}), then(At('white_mug', 'shelf'))", KITCHEN),
    "a drawer that has served": ("stage(IsOpen('drawer'), target=1), then(At('pen', 'table'))", {"scene": SHUT_AWAY}),
    "the work of an earlier interaction": (f"stage({MUG}, answer_after=True), stage({BOOK})", KITCHEN),
    "a reset once that work is reported": (f"stage({MUG}, answer_after=True), {ASKED}, then({BOOK})", KITCHEN),
    "an answer in other words": ("AskingBaseStage('What is in the sink?', 'A sponge')", KITCHEN),
    "what a drawer hides": ("AskingBaseStage('Where is the pen?', 'I cannot see it.')", {"scene": SHUT_AWAY}),
}


@pytest.mark.parametrize("name", QUIET)
def test_there_is_no_false_alarm(name, tmp_path):
    stages, options = QUIET[name]
    assert grave(check(*draft(tmp_path, stages, **options))) == []


def test_a_stage_that_needs_no_move_on_some_seeds_only_is_fine(tmp_path):
    catalog, source = draft(tmp_path, "stage(RED), then(RED, *[BLUE][: self.rng.randrange(2)])")
    reports = (check(catalog, source.but(seed=seed)) for seed in range(10))
    assert grave(next(report for report in reports if report.stages[1].already_satisfied)) == []


def test_a_reset_after_reported_work_is_a_warning_if_the_next_stage_needs_that_work(tmp_path):
    stages = f"stage({MUG}, answer_after=True), {ASKED}, then({MUG}, {BOOK}, target=4)"
    assert grave(check(*draft(tmp_path, stages, **KITCHEN))) == [("reset-undoes-progress", 2)]


@pytest.mark.slow
def test_a_draw_from_a_set_differs_between_processes_and_no_sorted_or_built_in_one_does(tmp_path):
    files = [
        draft(tmp_path, f"stage(RED, say=self.rng.choice({listing}({{'Go.', 'Start.', 'Begin.'}})))")
        for listing in ("list", "sorted")
    ]
    catalog = Catalog(sorted(tmp_path.glob("draft_*.py")))
    built_in = [ref for ref, each in catalog.presets.items() if not (each.magma or each.exercise or "draft" in ref)]
    sources = [*(source for _, source in files), *map(catalog.resolve, built_in)]
    clean = check(*files[1])
    with HashSeedComparison(catalog, sources, range(1)) as comparison:
        found = [comparison.added_to([clean], source)[0].findings for source in sources]
    assert comparison.problem is None and not any(found[1:])
    assert found[0][0].code == "not-reproducible" and "the instruction of stage 1" in found[0][0].message
