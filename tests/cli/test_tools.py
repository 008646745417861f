"""`playground test-tools`, as a real process on real physics."""

import json
import subprocess

import pytest

from tests.support.app import PLAYGROUND

TWO_CUBES = """
format: 1
name: Two cubes
environment: color_sorting
scene: {colors: [red, blue], composition: {table: {red: 1, blue: 1}}}
stages:
  - type: SortByColorStage
    arguments: {n: 1, assignment: {red_tray: {red: 1}, blue_tray: {blue: 1}}, instruction: Sort the cubes.}
  - type: SortByColorStage
    arguments: {n: 2, assignment: {red_tray: {red: 1}, blue_tray: {blue: 1}}, instruction: none}
  - type: AskingBaseStage
    arguments: {question: "Which colour?", answer: red}
"""
CHATTY = """
from playground import *
print("loading")
class Loud(GoalStage):
    def verif_log_completion(self, stage_log, full_log):
        print("verifying")
        return 1 // (len(full_log) - 1)
class Chatty(BaseTask):
    environment = "press_button"
    stages = [Loud([Pressed("sw0")], "Go.")]
"""


def tools(*arguments, lines=()):
    text = "".join(f"{line}\n" for line in lines)
    return subprocess.run([PLAYGROUND, "test-tools", *map(str, arguments)], input=text, capture_output=True, text=True)


def states(*arguments, lines):
    found = [json.loads(line) for line in tools(*arguments, "--json", lines=lines).stdout.splitlines()]
    assert len(found) == len(lines) + 1
    return found


@pytest.fixture
def two_cubes(tmp_path):
    (path := tmp_path / "two.yaml").write_text(TWO_CUBES)
    return path


def test_magmas_command_works_as_typed():
    done = tools(
        *["color_sorting.CleanTablePreset", "--nb-env", "1", "--cubes_per_color", "1", "--max_misplaced", "2"],
        lines=["solve", "EXIT", "undo"],
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.endswith("> EXIT\n[the run has succeeded]\n")


def test_a_failed_run_exits_with_one_and_says_why():
    done = tools("press_button.ButtonSequence", lines=['panda.press_button(id="sw1")'])
    assert done.returncode == 1 and "The log check rejected" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("press_button.FirstTask --nb-env 4", "a run has one scene"),
        ("press_button.FirstTusk", "press_button.FirstTask"),
        ("press_button.FirstTask --buton sw1", 'Did you mean "button"'),
        ("color_sorting.CleanTablePreset --cubes_per_color=99", "less than or equal to 10"),
        ("press_button.FirstTask sw1", "--name value"),
        ("color_sorting.CleanTablePreset --cubes_per_color", "needs a number"),
        ("missing.yaml", "missing.yaml"),
    ],
)
def test_bad_usage_gets_one_message_and_exit_two(arguments, cause):
    done = tools(*arguments.split())
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_a_typed_plan_is_held_at_a_question_and_a_person_can_overrule_the_judge(two_cubes):
    lines = ["sort the cubes, then put the red one on the table", "say blue", "verdict pass"]
    start, held, wrong, overruled = states(two_cubes, lines=lines)
    assert (start["instruction"], start["result"], start["objects"]["red_cube_1"]) == ("Sort the cubes.", None, "table")
    assert (held["instruction"], held["held"], held["stage"]) == ("Which colour?", 'take(name="red_cube_1")', 2)
    assert (wrong["outcome"], overruled["outcome"], overruled["held"]) == ("failed", "succeeded", None)


def test_undo_takes_back_a_whole_command_and_skips_refusals(two_cubes):
    lines = ["take(red_cube_1)", "sort_cubes()", "fly()", "undo", "reset", "undo"]
    start, taken, _, refused, undone, reset, nothing = states(two_cubes, lines=lines)
    assert (refused["result"]["ok"], undone["objects"], undone["stages"]) == (False, taken["objects"], taken["stages"])
    assert reset == start and nothing["result"] == {"ok": False, "message": "There is nothing to undo."}


@pytest.mark.slow
def test_an_injection_is_solved_saved_and_replayed(two_cubes, tmp_path):
    saved = tmp_path / "run.json"
    lines = ["inject put both cubes in the blue tray", "inject where is the red cube?", "solve", f"save {saved}"]
    *_, last = states(two_cubes, "--faults", "--seed", 3, lines=lines)
    assert last["outcome"] == "succeeded" and "SceneQuestionStage" in [stage["name"] for stage in last["stages"]]
    assert subprocess.run([PLAYGROUND, "replay", saved], capture_output=True).returncode == 0


def test_in_free_play_an_instruction_is_a_new_request_with_an_answer():
    _, pressed, answered, unclear = states(
        "press_button.FreePlay", lines=["press sw3 and then sw0", "say Done.", "dance"]
    )
    assert [stage["status"] for stage in pressed["stages"]] == ["passed", "passed", "active"]
    assert (answered["outcome"], unclear["result"]["ok"]) == ("succeeded", False)


def test_authors_prints_go_to_standard_error_and_their_mistakes_cost_nothing(tmp_path):
    (path := tmp_path / "chatty.py").write_text(CHATTY)
    done = tools(f"{path}:Chatty", "--json", lines=["press_button(sw0)"])
    _, after = map(json.loads, done.stdout.splitlines())
    assert done.stderr.split() == ["loading", "verifying"]
    assert "ZeroDivisionError" in after["result"]["message"] and "chatty.py, line 7" in after["result"]["message"]
    assert (after["objects"]["sw0"], after["stages"][0]["calls"]) == ("released", 0)


def test_in_free_play_a_wish_that_already_holds_does_not_leave_its_stage_unfinished():
    *_, last = states("color_sorting.FreePlay", lines=["put red_cube_1 on the table, then in the blue tray", "say ok"])
    assert (last["outcome"], last["objects"]["red_cube_1"]) == ("succeeded", "blue_tray")


@pytest.mark.slow
def test_a_skill_that_gives_up_and_a_file_that_cannot_be_written_are_failed_results():
    lines = ['sort_cubes(assignment={"red_tray": {"white": 1}})', "save ~nobody-here/x.json", "save a\0b"]
    assert [state["result"]["ok"] for state in states("color_sorting.FreePlay", lines=lines)[1:]] == [False] * 3


def test_a_second_request_in_free_play_is_done_once_the_first_has_its_answer():
    lines = ["press sw1", "press sw2", "inject press sw3", "inject then press sw4", "never mind", "solve"]
    _, _, second, *_, last = states("press_button.FreePlay", lines=lines)
    assert (second["objects"]["sw2"], second["notes"]) == ("pressed", ["Understood: Press sw2."])
    assert (last["outcome"], last["objects"]["sw3"], last["objects"]["sw4"]) == ("succeeded", "pressed", "released")
