import inspect

import pytest

from playground import At
from playground.catalog import Source
from playground.checks.checker import check
from playground.contract.errors import ScenarioError
from playground.lessons import LessonProgress, Mark, course_of, excerpt
from playground.lessons.patterns import fits
from playground.runs import Store
from playground.solver import solve
from tests.support.authors import PRESET, manifest, write

LESSON = """---
title: Mine
scenes: [mine.Mine]
sources: [{name: "mine:Mine"}]
tasks:
  - {id: press, do: Press., learned: Pressed., moments: [{hint: Go on., objects: {sw0: pressed}}]}
---
An idea.
"""


def course_with(catalog, folder, text, name="01-mine.md"):
    write(folder / "mine", {"manifest.py": manifest("mine"), "presets.py": PRESET, f"course/{name}": text})
    catalog.refresh()
    return course_of(catalog)


def test_the_twelve_lessons_load_in_order(catalog):
    course = course_of(catalog)
    ids = list(course.lessons)
    assert (course.problems, len(ids), ids[0], ids[-1]) == ([], 12, "first-stage", "own-object")


def test_every_source_is_found_in_the_live_code(catalog, lessons):
    for reading in (reading for lesson in lessons.values() for reading in lesson.sources):
        name = reading.name.partition(":")[2].split(".")[-1]
        assert f" {name}(" in excerpt(catalog, reading.name).code
    assert excerpt(catalog, "playground:At").code == inspect.getsource(At).rstrip()


@pytest.mark.parametrize("name", ["playground:Nothing", "this:s", "lessons:OneCube.name"])
def test_a_source_that_is_not_loaded_code_is_refused(catalog, name):
    with pytest.raises(ScenarioError, match="no such class or function"):
        excerpt(catalog, name)


@pytest.mark.slow
def test_every_scene_is_sound_but_those_that_are_there_to_be_mended(catalog, lessons):
    for lesson in lessons.values():
        for scene in lesson.scenes:
            source = Source(preset=scene)
            assert bool(check(catalog, source).errors) == (lesson.id == "mend"), scene
            assert lesson.id == "mend" or solve(catalog.start(source).state).status == "solved"


def test_the_lessons_presets_stay_off_the_play_page(catalog):
    assert {preset.exercise for preset in catalog.scenarios["lessons"].presets.values()} == {True}


def test_any_scenario_folder_can_offer_lessons(catalog, tmp_path):
    course = course_with(catalog, tmp_path, "\ufeff" + LESSON.replace("\n", "\r\n"))
    assert course.lessons["mine"].idea == "An idea."
    assert excerpt(catalog, "mine:Mine").code.startswith("class Mine(")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("mine.md", "Only prose.", "two lines of ---"),
        ("mine.md", LESSON.replace("[mine.Mine]", "[mine.Mine]]"), "line 3"),
        ("mine.md", LESSON.replace("objects:", "object:"), "tasks.0.moments.0.object"),
        ("mine.md", LESSON.replace("do:", "scene: other.One, do:"), "not among the lesson's"),
        (
            "mine.md",
            LESSON.replace("moments: [{hint: Go on., objects: {sw0: pressed}}]", "trials: [{hint: x}]"),
            "a folder",
        ),
        ("mine.md", LESSON + "." * 100_000, "larger than"),
        ("order.md", LESSON, 'already a lesson "order"'),
    ],
    ids=["no data", "syntax", "unknown key", "stray scene", "no folder", "huge", "same id"],
)
def test_a_broken_lesson_is_named_and_the_others_still_load(catalog, tmp_path, name, text, cause):
    course = course_with(catalog, tmp_path, text, name)
    (problem,) = course.problems
    assert name in str(problem)
    assert cause in str(problem)
    assert len(course.lessons) == 12


@pytest.mark.parametrize(
    ("wanted", "found", "expected"),
    [
        ([1, 3], (1, 2, 3), True),
        ([3, 1], (1, 2, 3), False),
        ([1, 1], (1, 2), False),
        ({"a": None}, {"a": None, "b": 1}, True),
        ({"a": None}, {"b": 1}, False),
        ({}, None, False),
        ({"contains": "nan"}, "BANANA", True),
        ({"contains": "fig"}, "BANANA", False),
    ],
)
def test_a_pattern_names_some_fields_and_some_items_in_order(wanted, found, expected):
    assert fits(wanted, found) is expected


def test_a_played_task_stays_done_and_a_folders_task_must_go_on_holding(lessons):
    lesson = lessons["your-own"]
    progress = LessonProgress().after(lesson, {task.id: Mark(done=True) for task in lesson.tasks})
    assert progress.after(lesson, {}) == progress
    assert progress.after(lesson, {task.id: Mark() for task in lesson.tasks}) == LessonProgress(
        done=("played",), finished=True
    )


def test_progress_is_remembered_and_what_is_unreadable_counts_as_not_begun(lessons):
    progress = LessonProgress().after(lessons["order"], {"fool": Mark(done=True)})
    progress.save(Store(), lessons["order"])
    Store().put_document("lesson", "mend", 3)
    assert LessonProgress.of_all(Store()) == {"order": LessonProgress(done=("fool",), finished=False)}
