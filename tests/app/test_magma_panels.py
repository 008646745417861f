"""What the panels and figures say of MAGMA's stages, which count and combine in ways that ours do not."""

import re

import pytest

from playground.app.figures.progress import progress
from playground.app.figures.timeline import timeline
from playground.app.inspection import inspection
from playground.app.panels.knowledge import knowledge
from playground.app.words import kind_of, titles_of
from playground.play.progress import progress_of
from playground.runs import charts
from playground.runs.thresholds import thresholds
from tests.support.magma import magma_catalog, magma_game

pytestmark = pytest.mark.magma


def words(html):
    return re.sub(r"<[^>]+>", "", html).replace("&#x27;", "'")


def test_the_inspector_shows_the_score_that_a_stage_really_combined():
    game = magma_game("advanced_delivery.ParallelReceptionOneDelivery", 1)
    assert (game.board.stage.threshold, game.board.tally.label) == (None, "Action stages passed"), "any goal will do"
    game.type('reception_robot.pick("drinks_0")', 'reception_robot.put("trashcan")')
    shown = words(inspection(game.head))
    assert "Goals: 1, by the stage's own rule." in shown and "combine_stage_completion(1, 0) = 1" in shown


def test_the_inspector_shows_a_log_verdict_that_is_a_count():
    shown = words(inspection(magma_game("workshop.Counting").type("light()", "light()").head))
    assert "Log: 2 (a count)" in shown and "combine_stage_completion(1, 2) = 1" in shown


def test_a_count_is_never_drawn_against_the_thresholds_of_another():
    game = magma_game("warehouse_sorting.SimpleSortingDefinition", 2)
    assert (thresholds(game.board), progress_of(game.board).total) == ({1: 0, 2: 2}, 2)
    first, _, third = timeline(game.board.stages).data[1].text[:3]
    assert (first[:3], third[:3]) == ("1 ×", "2 ×")

    game.type('take_obj("ref_obj_2")', 'depose("area2")')
    assert "ref_obj_1 → area3" in game.board.tally.label
    assert (thresholds(game.board), progress_of(game.board).total) == ({1: 1}, 1)
    assert list(progress(game.head.path()).data[1].x) == [2]
    assert charts.counted_on(game.head.path()) == "What each stage's goal counts"


def test_a_rule_is_not_called_a_question_and_is_titled_by_its_words():
    game = magma_game("make_coffee.ConstrainedPreset")
    assert kind_of(game.board.stages[1]) == "judged reply"
    assert titles_of(game.board.stages)[1] == "“There is no black coffee anymore.”"


def test_sentences_of_the_memory_are_not_joined_by_commas():
    assert "Be quick. · Be safe." in words(knowledge({"rules": ["Be quick.", "Be safe."]}, {}))


def test_a_preset_without_a_title_gets_its_name_in_words():
    title = magma_catalog().preset("magma.warehouse_sorting.WarehouseSortingSimpPreset1").title
    assert title == "Warehouse Sorting Simp Preset 1"
