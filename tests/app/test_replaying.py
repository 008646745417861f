"""A tab's run follows its author's edits."""

import pytest

from playground.app.controller import PlayController
from playground.app.replaying import follow_edits
from playground.app.services import Services
from playground.catalog import Source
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
def edit(tmp_path):
    """Saves a verdict into the file of a run that has succeeded, and returns the controller."""
    (file := tmp_path / "mine.py").write_text(CODE.format(verdict="1"))
    with forgetting_authors():
        controller = PlayController.starting(Services.of([file]), Source(preset="mine.Task"))
        controller.make(press("sw0"), press("sw1"))

        def save(verdict):
            file.write_text(CODE.format(verdict=verdict))
            assert controller.services.catalog.refresh()
            follow_edits(controller)
            return controller

        yield save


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
