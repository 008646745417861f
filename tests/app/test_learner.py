"""The Learn page's state, without a browser."""

from playground.app.learn.learner import Learner
from playground.app.services import Services
from playground.catalog import Catalog
from playground.engine.moves import Call
from playground.language.judge import OfflineJudge
from playground.lessons import LessonProgress, course_of
from playground.runs import Store
from tests.support.authors import forgetting_authors
from tests.support.lessons import EDITS, edit, new_folder


def learner_and_lessons(store, folder=None):
    services = Services(Catalog(watch_folder=folder), store, None, OfflineJudge())
    return Learner(services), course_of(services.catalog).lessons


def test_a_task_counts_only_in_its_own_scene_and_once_the_arm_has_been_seen_to_do_it():
    learner, lessons = learner_and_lessons(Store())
    lesson_session = learner.lesson_session(lessons["order"])
    lesson_session.choose_scene("lessons.OrderByLog")
    lesson_session.controller().make(Call(name="press_button", arguments={"id": "sw1"}))
    assert not lesson_session.marks()["caught"].done
    lesson_session.controller().go_to(lesson_session.controller().session.head)
    assert {id: mark.done for id, mark in lesson_session.marks().items()} == {"caught": True, "honest": False}


def test_the_scene_moves_on_to_the_preset_that_is_next_to_be_mended(tmp_path):
    with forgetting_authors():
        learner, lessons = learner_and_lessons(Store(), tmp_path)
        catalog, lesson_session = learner.services.catalog, learner.lesson_session(lessons["mend"])
        folder = new_folder(catalog, tmp_path, lessons["mend"])
        lesson_session.choose_scene("my_repairs.TwoPresses")
        assert lesson_session.source.preset == "my_repairs.TwoPresses"
        edit(folder, EDITS["mend"]["budget"])
        catalog.refresh()
        assert lesson_session.source.preset == "my_repairs.StepByStep"


def test_the_scene_is_the_learners_own_once_there_is_a_folder_and_follows_its_edits(tmp_path):
    with forgetting_authors():
        learner, lessons = learner_and_lessons(Store(), tmp_path)
        lesson_session, catalog = learner.lesson_session(lessons["your-own"]), learner.services.catalog
        assert lesson_session.marks() == {}
        folder = new_folder(catalog, tmp_path, lesson_session.lesson)
        assert (lesson_session.source.preset, len(lesson_session.controller().shown.board.stages)) == (
            "my_scenario.MyTask",
            1,
        )
        edit(folder, EDITS["your-own"]["continues"])
        catalog.refresh()
        assert len(lesson_session.controller().shown.board.stages) == 2
        assert lesson_session.marks()["continues"].done


def test_progress_lasts_in_the_tab_when_the_store_fails(tmp_path):
    (tmp_path / "a file").touch()
    learner, lessons = learner_and_lessons(Store(tmp_path / "a file"))
    learner.keep(lessons["order"], LessonProgress(done=("fool",)))
    learner.catch_up()
    assert learner.problem is not None
    assert learner.progress("order").done == ("fool",)
