"""The Learn page's state, without a browser."""

from playground.agents.judge import OfflineJudge
from playground.app.learning.learner import Learner
from playground.app.services import Services
from playground.catalog import Catalog
from playground.checks.lessons import Progress, course_of
from playground.engine.moves import Call
from playground.runs import Store
from tests.support.authors import forgetting_authors
from tests.support.lessons import EDITS, edit, new_folder


def learner_and_lessons(store, folder=None):
    services = Services(Catalog(watch_folder=folder), store, None, OfflineJudge())
    return Learner(services), course_of(services.catalog).lessons


def test_a_task_counts_only_in_its_own_scene_and_once_the_arm_has_been_seen_to_do_it():
    learner, lessons = learner_and_lessons(Store())
    bench = learner.bench(lessons["order"])
    bench.choose_scene("lessons.OrderByLog")
    bench.desk().make(Call(name="press_button", arguments={"id": "sw1"}))
    assert not bench.marks()["caught"].done
    bench.desk().go_to(bench.desk().session.head)
    assert {id: mark.done for id, mark in bench.marks().items()} == {"caught": True, "honest": False}


def test_the_scene_is_the_learners_own_once_there_is_a_folder_and_follows_its_edits(tmp_path):
    with forgetting_authors():
        learner, lessons = learner_and_lessons(Store(), tmp_path)
        bench, catalog = learner.bench(lessons["your-own"]), learner.services.catalog
        assert bench.marks() == {}
        folder = new_folder(catalog, tmp_path, bench.lesson)
        assert (bench.source.preset, len(bench.desk().shown.board.stages)) == ("my_scenario.MyTask", 1)
        edit(folder, EDITS["your-own"]["continues"])
        catalog.refresh()
        assert len(bench.desk().shown.board.stages) == 2
        assert bench.marks()["continues"].done


def test_progress_lasts_in_the_tab_when_the_store_fails(tmp_path):
    (tmp_path / "a file").touch()
    learner, lessons = learner_and_lessons(Store(tmp_path / "a file"))
    learner.keep(lessons["order"], Progress(done=("fool",)))
    learner.catch_up()
    assert learner.problem is not None
    assert learner.progress("order").done == ("fool",)
