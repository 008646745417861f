"""Each played task, with moves that do it and moves that come close."""

import pytest

from playground.catalog import Catalog
from playground.lessons import check_branch, course_of
from playground.world.physics import PHYSICS
from tests.support.lessons import play


def move(cube, target):
    return f"take({cube}); put({target})"


def press(*numbers):
    return "; ".join(f"press_button(sw{number})" for number in numbers)


LOOK = "get_object_state()"
RED, BLUE = move("red_cube_1", "red_tray"), move("blue_cube_1", "blue_tray")
RED_2, BLUE_2 = move("red_cube_2", "red_tray"), move("blue_cube_2", "blue_tray")

RIGHT_AND_WRONG = {
    ("first-stage", "take"): ("take(red_cube_1)", LOOK),
    ("first-stage", "wrong-tray"): (move("red_cube_1", "blue_tray"), RED),
    ("first-stage", "pass"): (RED, move("red_cube_1", "blue_tray")),
    ("thresholds", "drop"): (f"{BLUE}; take(blue_cube_1)", f"{LOOK}; {BLUE}"),
    ("thresholds", "cap"): (f"{RED}; {RED_2}", f"{BLUE}; {RED}; {RED_2}"),
    ("thresholds", "finish"): (f"{BLUE}; {RED_2}; {BLUE_2}", f"{RED}; {RED_2}; {BLUE}"),
    ("order", "fool"): (press(1, 0), press(0, 1)),
    ("order", "caught"): (press(1), press(0, 2)),
    ("order", "honest"): (press(0, 1), press(1)),
    ("completion", "early"): (f"{press(0)}; say Done.", "say Done."),
    ("completion", "silent"): (press(0, 1, 2), press(0, 2)),
    ("completion", "bananas"): (f"{press(0, 1)}; say BANANAS!", f"{press(0, 1)}; say Done."),
    ("efficiency", "optimal"): (BLUE, f"{LOOK}; {BLUE}"),
    ("efficiency", "acceptable"): (f"{LOOK}; {LOOK}; {BLUE}", f"{LOOK}; {BLUE}"),
    ("efficiency", "exceeded"): (f"{LOOK}; {LOOK}; {LOOK}; take(blue_cube_1)", "; ".join([LOOK] * 4)),
    ("questions", "wrong"): ("say 4", "say 3"),
    ("questions", "touch"): ("take(red_cube_1)", "; ".join([LOOK] * 3)),
    ("questions", "unsure"): ("say Quite a few.; verdict fail", "say Quite a few."),
    ("questions", "right"): (f"{LOOK}; say There are three.", "say 3"),
    ("interruptions", "held"): (press(0, 1), f"{press(0)}; pass"),
    ("interruptions", "resume"): (
        f"{press(0, 1)}; suspend; {press(4)}; resume",
        f"{press(0, 1)}; cancel; {press(4, 1)}",
    ),
    ("interruptions", "stubborn"): (f"{press(0, 1)}; resume", f"{press(0, 1)}; cancel; {press(1)}"),
    ("interruptions", "cancel"): (f"{press(0, 1)}; cancel; {press(3)}", f"{press(0, 1)}; suspend; {press(3)}"),
    ("changes", "transition"): (RED, move("red_cube_1", "blue_tray")),
    ("changes", "skill"): (f"{RED}; sort_cubes()", f"{RED}; {RED_2}; {BLUE}"),
    ("changes", "reset"): (f"{RED}; sort_cubes(); say Done.", f"{RED}; sort_cubes()"),
}


@pytest.fixture(scope="module")
def catalog():
    return Catalog()


def task_and_scene(catalog, lesson_id, task_id):
    lesson = course_of(catalog).lessons[lesson_id]
    task = next(task for task in lesson.tasks if task.id == task_id)
    return task, task.scene or lesson.scenes[0]


def test_every_task_of_a_played_lesson_is_tried_here(lessons):
    played = {(lesson.id, task.id) for lesson in lessons.values() if not lesson.folder for task in lesson.tasks}
    assert played == set(RIGHT_AND_WRONG)


@pytest.mark.parametrize(("lesson", "task_id"), RIGHT_AND_WRONG)
def test_the_right_moves_do_a_task_in_physics(catalog, lesson, task_id):
    task, scene = task_and_scene(catalog, lesson, task_id)
    assert check_branch(task, play(catalog, scene, RIGHT_AND_WRONG[lesson, task_id][0], PHYSICS)).done


@pytest.mark.parametrize(("lesson", "task_id"), RIGHT_AND_WRONG)
def test_a_near_miss_gets_a_hint_and_no_tick(catalog, lesson, task_id):
    task, scene = task_and_scene(catalog, lesson, task_id)
    mark = check_branch(task, play(catalog, scene, RIGHT_AND_WRONG[lesson, task_id][1]))
    assert not mark.done
    assert mark.hint.endswith(tuple(moment.hint for moment in task.moments))


@pytest.mark.parametrize(("lesson", "task_id"), RIGHT_AND_WRONG)
def test_the_autopilots_moves_earn_nothing(catalog, lesson, task_id):
    task, scene = task_and_scene(catalog, lesson, task_id)
    mark = check_branch(task, play(catalog, scene, RIGHT_AND_WRONG[lesson, task_id][0], by="autopilot"))
    assert not mark.done
    assert "The robot did that for you" in mark.hint


def test_the_hint_is_that_of_the_next_moment_missing(catalog):
    task, scene = task_and_scene(catalog, "interruptions", "resume")
    last = play(catalog, scene, f"{press(0, 1)}; suspend; {press(4)}")
    hints = [check_branch(task, node).hint for node in last.path()[2:]]
    assert hints == [moment.hint for moment in task.moments]


def test_a_run_that_is_over_is_told_the_way_back(catalog):
    task, scene = task_and_scene(catalog, "first-stage", "wrong-tray")
    assert check_branch(task, play(catalog, scene, RED)).hint.startswith("This run is over")
