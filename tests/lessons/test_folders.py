"""The Python lessons: each task fails on its starter, passes when done, and is not fooled by a shortcut."""

import pytest

from playground.engine import time_limit
from playground.lessons import check_branch, check_folder, folders_for
from tests.support.lessons import EDITS, edit, new_folder, play


def marks_of(catalog, lesson):
    catalog.refresh()
    scenario = folders_for(catalog, lesson)[0]
    return {task.id: check_folder(task, catalog, scenario) for task in lesson.tasks if task.trials}


def done_in(catalog, lesson):
    return {id for id, mark in marks_of(catalog, lesson).items() if mark.done}


def solved_folder(catalog, parent, lesson):
    folder = new_folder(catalog, parent, lesson)
    for replacements in EDITS[lesson.id].values():
        edit(folder, replacements)
    catalog.refresh()
    return folder


def test_every_python_lesson_is_tried_here_and_has_a_starter(catalog, lessons):
    starters = {name for scenario in catalog.scenarios.values() for name in scenario.starters}
    assert {id for id, lesson in lessons.items() if lesson.folder} == set(EDITS) == starters


@pytest.mark.slow
@pytest.mark.parametrize("id", EDITS)
def test_each_edit_does_its_own_task_and_no_later_one(catalog, lessons, tmp_path, id):
    lesson, expected = lessons[id], set()
    folder = new_folder(catalog, tmp_path, lesson)
    assert done_in(catalog, lesson) == set()
    for task, replacements in EDITS[id].items():
        edit(folder, replacements)
        expected.add(task)
        done = done_in(catalog, lesson)
        assert done & EDITS[id].keys() == expected
    assert done == {task.id for task in lesson.tasks if task.trials}


@pytest.mark.parametrize(
    ("id", "task", "replacement", "seen"),
    [
        ("reusable", "goals", ("return -1", "return 0"), "Stage 1 is still open"),
        (
            "reusable",
            "budget",
            (
                "calls = len(buttons)\n        self.max_tool_calls = len(buttons) + 1",
                "calls = 4; self.max_tool_calls = 9",
            ),
            "",
        ),
        ("reusable", "saved", ('"buttons": self.buttons', '"buttons": sorted(self.buttons)'), "Stage 1 failed"),
        ("reusable", "goals", ("entry.content", "entry.contents"), "stages.py, line"),
        ("mend", "budget", ('[RED_HOME, BLUE_HOME], "Sort both', '[RED_HOME], "Sort both'), "never got to take"),
        ("mend", "budget", ("target_tool_calls=4", "target_tool_calls=2"), "ACCEPTABLE"),
        (
            "mend",
            "reset",
            (
                "3),\n            GoalStage([RED_HOME, BLUE_HOME], max_tool_calls=3",
                "3, reset_at_end=True),\n            GoalStage([RED_HOME, BLUE_HOME], max_tool_calls=9",
            ),
            "Stage 2 is still open",
        ),
        ("mend", "flag", (", answer_after=True", ""), "never got to say Done."),
        ("mend", "flag", ('"sw1"', '"sw9"'), "sw9"),
        ("own-object", "declared", ('"kind": "egg"', '"kind": "mug"'), ""),
        ("own-object", "goal", ('HasState("treasure", "dirty", False), ', ""), "The run ended"),
        ("your-own", "sound", ('tray."', 'tray.", "", 1, 1'), "limit of 1 call"),
    ],
)
def test_a_wrong_solution_is_told_what_the_check_saw(catalog, lessons, tmp_path, id, task, replacement, seen):
    edit(solved_folder(catalog, tmp_path, lessons[id]), [replacement])
    catalog.refresh()
    wanted = next(each for each in lessons[id].tasks if each.id == task)
    mark = check_folder(wanted, catalog, folders_for(catalog, lessons[id])[0])
    assert not mark.done
    assert mark.hint
    assert seen in mark.seen


def test_a_scenario_of_ones_own_must_be_played_to_its_end(catalog, lessons, tmp_path):
    lesson, first = lessons["your-own"], "take(green_cube_1); put(green_tray)"
    task = lesson.tasks[-1]
    new_folder(catalog, tmp_path, lesson, "untouched")
    assert not check_branch(task, play(catalog, "untouched.MyTask", first)).done
    solved_folder(catalog, tmp_path, lesson)
    work = f"{first}; take(yellow_cube_1); put(yellow_tray); say Done."
    assert not check_branch(task, play(catalog, "my_scenario.MyTask", work)).done
    assert check_branch(task, play(catalog, "my_scenario.MyTask", f"{work}; say 2")).done


def test_a_copy_is_known_under_any_name_and_the_suggested_one_comes_first(catalog, lessons, tmp_path):
    assert folders_for(catalog, lessons["mend"]) == []
    for lesson, name in [("mend", "another"), ("mend", "my_repairs"), ("reusable", "unrelated")]:
        new_folder(catalog, tmp_path, lessons[lesson], name)
    assert [each.id for each in folders_for(catalog, lessons["mend"])] == ["my_repairs", "another"]


def test_a_syntax_error_is_not_hidden_by_the_last_good_version(catalog, lessons, tmp_path):
    lesson = lessons["reusable"]
    edit(solved_folder(catalog, tmp_path, lesson), [("return -1", "return -")])
    marks = marks_of(catalog, lesson).values()
    assert not any(mark.done for mark in marks)
    assert all("SyntaxError" in mark.seen for mark in marks)


def test_a_learners_endless_loop_is_shown_with_its_line(catalog, lessons, tmp_path, monkeypatch):
    lesson = list(lessons.values())[-1]
    edit(new_folder(catalog, tmp_path, lesson), [("super().__init__()", "while True: pass")])
    monkeypatch.setattr(time_limit, "seconds", 0.3)
    assert all("presets.py, line 13" in mark.seen for mark in marks_of(catalog, lesson).values())
