"""A tab's run follows its author's edits, and keeps its place."""

import pytest

from playground.app.controller import PlayController
from playground.app.replaying import follow_edits
from playground.app.services import Services
from playground.catalog import Source
from playground.world.ideal import IDEAL
from tests.support.authors import forgetting_authors
from tests.support.playing import press

CODE = """from playground import *
class Picky(GoalStage):
    def verif_log_completion(self, stage_log, full_log):
        return {verdict}
class Task(BaseTask):
    environment = "press_button"
    stages = [Picky([Pressed("sw0")], "Go."), GoalStage([Pressed("sw1")])]
"""


@pytest.fixture
def controller(tmp_path):
    """At the end of a run of an author's that has succeeded."""
    (file := tmp_path / "mine.py").write_text(CODE.format(verdict="1"))
    with forgetting_authors():
        services = Services.of([file])
        services.world = IDEAL
        controller = PlayController.starting(services, Source(preset="mine.Task"))
        controller.make(press("sw0"), press("sw1"))
        yield controller


@pytest.fixture
def edit(controller, tmp_path):
    """Saves a verdict into the run's file, and returns the controller."""

    def save(verdict):
        (tmp_path / "mine.py").write_text(CODE.format(verdict=verdict))
        assert controller.services.catalog.refresh()
        follow_edits(controller)
        return controller

    return save


@pytest.fixture
def rewound(controller):
    """At the start of the branch that succeeded, with a newer one beside it."""
    older = controller.tip
    controller.start_over()
    controller.make(press("sw4"))
    controller.go_to(older)
    controller.start_over()
    return controller


def reloaded(controller):
    services = controller.services
    return PlayController.opening(services, controller.recorder.run_id, services.bookmarked(controller.tab))


def place(controller):
    return controller.session.head.depth, [node.move for node in controller.tip.path()[1:]]


OLDER = (0, [press("sw0"), press("sw1")])


def test_a_branch_left_behind_by_an_undone_edit_is_not_reported_again(edit):
    assert "was 1, and is now 0" in edit("0  # stricter").news
    assert edit("1").shown.board.outcome == "succeeded"
    assert "Every verdict matches" in edit("1  # only a comment").news


@pytest.mark.parametrize(("mistake", "step"), [("stage_log[9]", 0), ("-1", 1)])
def test_mending_a_mistake_returns_to_where_the_run_was(edit, mistake, step):
    assert f"You are at step {step}" in edit(mistake).news
    controller = edit("1")
    assert (controller.shown.depth, controller.shown.board.outcome, controller.shown.state is None) == (
        2,
        "succeeded",
        False,
    )


def test_an_edit_is_tried_on_the_whole_branch_and_the_viewer_stays(rewound, edit):
    assert 'At step 1, press_button(id="sw0"): the log verdict in stage 1 was 1, and is now -1' in edit("-1").news
    assert (place(rewound), rewound.tip.board.outcome) == ((0, [press("sw0")]), "failed")
    assert place(edit("1")) == OLDER


def test_a_move_that_now_raises_is_named_though_it_lies_ahead(rewound, edit):
    assert "At step 1" in edit("stage_log[9]").news and "IndexError" in rewound.news
    assert place(rewound) == OLDER
    assert place(edit("1")) == OLDER and rewound.tip.state


def test_a_saved_file_keeps_the_chosen_branch(rewound, edit):
    assert "Every verdict matches: 2 steps" in edit("1  # only a comment").news
    assert place(rewound) == OLDER


def test_a_reload_a_restart_and_a_run_file_keep_the_chosen_branch(rewound):
    services, run_id = rewound.services, rewound.recorder.run_id
    imported = services.store.import_file(services.store.export_file(run_id))
    assert place(reloaded(rewound)) == OLDER
    assert [place(PlayController.opening(services, each)) for each in (run_id, imported)] == [OLDER, OLDER]


def test_each_tab_keeps_its_own_branch(rewound):
    other = reloaded(rewound)
    other.go_to(other.saved.run.leaves()[-1])
    other.start_over()
    assert [place(reloaded(tab)) for tab in (rewound, other)] == [OLDER, (0, [press("sw4")])]


def test_making_the_branchs_next_move_by_hand_stays_on_it(controller):
    older = controller.tip
    controller.undo()
    controller.make(press("sw4"))
    controller.go_to(older)
    controller.start_over()
    controller.make(press("sw0"))
    assert controller.tip is older


def test_a_rewound_run_is_listed_with_its_branchs_outcome(rewound):
    assert [run.outcome for run in rewound.services.store.list()] == ["succeeded"]
