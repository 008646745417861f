"""The figures are built without Plotly's validation, so it is done here."""

import plotly.graph_objects as go
import pytest

from playground import DeliverCubes, GoalStage, MoveCube, Pressed
from playground.app.figures import AMBER, BLUE, RED
from playground.app.figures.branches import branch_map, branches_of
from playground.app.figures.plan import plan
from playground.app.figures.progress import progress
from playground.app.figures.timeline import timeline
from playground.app.markup import el, plain
from playground.app.words import titles_of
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


def test_a_box_of_the_timeline_says_what_its_stage_is_and_how_it_went():
    game = cubes(sort(1, "Sort."), sort(2, "More.", last=True, entry_transition=DeliverCubes({"red": 1})))
    boxes, titles, marks, *_ = timeline(game.play(*move("red", "red")).board.stages).data
    assert list(titles.text) == ["1 cube placed", "2 cubes placed", "Say it is done"]
    assert "passed (optimal)" in boxes.hovertext[0] and "Calls 2, target 3, limit 4" in boxes.hovertext[0]
    assert "(generated)" in boxes.hovertext[2]
    assert "✓" in marks.text[0] and "⚡" in marks.text[1] and "◆" in marks.text[1]


@pytest.mark.parametrize(("looks", "color", "share"), [(1, BLUE, 0.25), (3, BLUE, 0.75), (4, AMBER, 1), (5, RED, 1)])
def test_a_budget_bar_fills_towards_the_limit_and_changes_colour_past_the_target(looks, color, share):
    stage = cubes(sort(1, "Sort.")).board.stages[0]
    spent = stage.model_copy(update={"calls": looks, "efficiency": "EXCEEDED" if looks > stage.limit else None})
    whole, *filled, _ = timeline([spent]).data[4:]
    (bar,) = [bar for bar in filled if bar.x]
    assert bar.line.color == color
    assert (bar.x[1] - bar.x[0]) / (whole.x[1] - whole.x[0]) == pytest.approx(share)


def test_an_injected_stage_is_titled_by_its_request_and_not_by_a_count_of_its_own():
    first, second = cubes(sort(1, "Sort."), sort(2)).board.stages
    request = first.but(origin="injected", description="Put a blue cube in the red tray.")
    assert titles_of([request, second]) == ["Put a blue cube in the red tray", "2 cubes placed"]


def test_long_titles_that_begin_alike_show_their_ends():
    stages = [GoalStage([Pressed("sw0"), Pressed(name)], "Go.") for name in ("sw1", "sw2")]
    for stage, name in zip(stages, ("sw1", "sw2"), strict=True):
        stage.stage_goal_description = (
            f"The goal of this stage is to press the first button, and after that one {name}."
        )
    rows = buttons(*stages).board.stages
    assert titles_of(rows)[0] == "Press the first button, and after that one sw1"
    first, second = timeline(rows, width=400).data[1].text[:2]
    assert first.startswith("…") and (first[-3:], second[-3:]) == ("sw1", "sw2")


def test_a_long_timeline_keeps_the_active_stage_in_view_above_a_cell_for_every_stage():
    stages = cubes(sort(1, "Go."), *[sort(2)] * 59).board.stages
    figure = timeline(stages, 40)
    left, right = figure.layout.xaxis.range
    assert left < 40 < right == left + 6
    assert list(figure.data[-1].x) == list(range(len(stages)))
    left, right = timeline(stages, 0, new={stages[30].id}).layout.xaxis.range
    assert left < 30 < right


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
