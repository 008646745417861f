"""The figures are built without Plotly's validation, so it is done here."""

import plotly.graph_objects as go
import pytest

from playground import DeliverCubes, GoalStage, MoveCube, Pressed
from playground.app.figures.branches import branch_map, branches_of
from playground.app.figures.plan import plan
from playground.app.figures.progress import progress
from playground.app.figures.timeline import WINDOW, timeline
from playground.app.markup import el, plain
from playground.runs.thresholds import thresholds
from tests.support.playing import LOOK, buttons, cubes, four_cubes, injection, move, say, sort, take

NASTY = '<a href="//x">![i](//x) :red[b]'


def eventful():
    game = four_cubes().play(*move("red", "red"), injection("event", MoveCube("red_cube_1", "table")))
    return game.play(injection("request", GoalStage([Pressed("table")], NASTY)), take("blue"))


@pytest.mark.parametrize("game", [eventful, buttons, lambda: cubes(sort(1, "Go."), *[sort(2)] * 59).play(say("No."))])
def test_every_figure_is_valid_plotly(game):
    head = (game := game()).head
    figures = [
        timeline(head.board.stages, head.board.index),
        progress(head.path()),
        plan(head.scene, 300, ["red_cube_1"], {"red_cube_1": "hidden"}),
        branch_map(branches_of(game.run), head),
    ]
    for figure in figures:
        assert go.Figure(figure.to_dict()).layout.height > 0
        assert "<a href" not in str(figure.to_dict()["data"])


def test_the_timeline_tells_status_kind_and_budget_in_words():
    game = cubes(sort(1, "Sort."), sort(2, "More.", last=True, entry_transition=DeliverCubes({"red": 1})))
    boxes, marks, _ = timeline(game.play(*move("red", "red")).board.stages).data
    assert boxes.text[0] == "<b>1 action</b><br>✓ optimal<br>2 / 3 / 4"
    assert "3 completion" in boxes.text[2] and "(generated)" in boxes.hovertext[2]
    assert "⚡" in marks.text[0] and "◆" in marks.text[0]


def test_a_long_timeline_keeps_the_active_stage_in_view():
    stages = cubes(sort(1, "Go."), *[sort(2)] * 59).board.stages
    left, right = timeline(stages, 40).layout.xaxis.range
    assert left < 40 < right == left + WINDOW


def test_the_count_drops_when_a_person_undoes_a_placement():
    game = eventful()
    assert list(progress(game.head.path()).data[1].y) == [0, 0, 1, 0, 0, 0]
    assert thresholds(game.board) == {1: 0, 2: 1, 3: 3, 4: 4}


def test_a_placement_that_is_undone_in_the_same_step_still_shows():
    game = cubes(sort(1, "Sort."), sort(2, entry_transition=MoveCube("red_cube_1", "table"))).play(*move("red", "red"))
    assert list(progress(game.head.path()).data[1].y) == [0, 0, 1, 0]


def test_a_branch_starts_where_it_parts():
    game = four_cubes().play(LOOK, take("red"))
    game.head = game.head.parent
    game.play(say("No."))
    assert [([node.depth for node in each.nodes], each.parent) for each in branches_of(game.run)] == [
        ([0, 1, 2], None),
        ([2], 0),
    ]


def test_users_text_stays_text_in_markup_and_markdown():
    assert (
        el("p.x", "<b>", el("i", "&"), None, False, 0, title='"')
        == '<p class="x" title="&quot;">&lt;b&gt;<i>&amp;</i>0</p>'
    )
    assert plain("![i](x) **b**") == r"\!\[i\]\(x\) \*\*b\*\*"
