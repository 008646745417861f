"""Typed requests in MAGMA's scenes, where the session looks only as far as the work in hand."""

import pytest

from playground.play.foresight import in_view
from tests.support.talking import answer, preset, told, typed

pytestmark = pytest.mark.magma


@pytest.mark.parametrize(
    ("ref", "line", "item", "place"),
    [
        ("warehouse_sorting.WarehouseSortingSimpPreset1", "put ref_obj_3 in area5", "ref_obj_3", "area5"),
        ("make_coffee.ConstrainedPreset", "put the white capsule in the coffee maker", "white", "coffee_maker"),
        ("bi_robot_sorting.PrepareRecipe", "put banana_0 in the right zone", "banana_0", "right_zone"),
    ],
)
def test_a_typed_request_becomes_a_stage_that_magmas_own_tools_pass(ref, line, item, place):
    game = told(preset(f"magma.{ref}"), line)
    assert [row.status for row in game.board.stages if row.origin == "injected"] == ["passed"]
    assert game.objects[item] == place


def test_the_view_ends_before_the_scenarios_next_instruction():
    assert len(in_view(preset("magma.table_cleaning.SimpleCleanTable").state).slots) == 3


def test_a_search_that_runs_out_of_time_says_so(monkeypatch):
    monkeypatch.setattr("playground.play.foresight.PATIENCE", 0)
    monkeypatch.setattr("playground.play.foresight.PATIENCE_FOR_A_REQUEST", 0)
    game = typed(preset("magma.make_coffee.ConstrainedPreset"), "put the mug in the coffee maker")
    assert "I give up after 20 s" in answer(game)
