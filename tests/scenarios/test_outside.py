"""A scenario in one folder outside the checkout, with a new kind, a state and a drawer, and no other code."""

import pytest

from playground.catalog import Catalog, Source
from playground.checks.checker import check
from playground.engine.run import Run
from playground.runs import export_html
from playground.world.physics import PHYSICS
from tests.support.authors import forgetting_authors
from tests.support.playing import Game
from tests.support.talking import told

MANIFEST = """
from playground import ScenarioManifest

MANIFEST = ScenarioManifest(id="{id}", presets={{"Tidy": ".presets:Tidy"}})
"""
PRESETS = """
from playground import At, BaseTask, GoalStage, HasState, InitializationParameters, IsOpen


class Tidy(BaseTask):
    environment = "tabletop"
    initialization_parameters = InitializationParameters({
        "kinds": {"thimble": {"shape": "cylinder", "size": [0.03, 0.03, 0.035], "states": {"dusty": True}}},
        "places": {"duster": {"kind": "pad", "sets": {"dusty": False}}, "casket": {"kind": "drawer"}},
        "items": {"heirloom": {"kind": "thimble"}, "spare": {"kind": "thimble", "states": {"dusty": False}}},
    })
    stages = [
        GoalStage(
            [HasState("heirloom", "dusty", False), At("heirloom", "casket"), IsOpen("casket", False)],
            "Dust the heirloom, and shut it in the casket.",
            target_tool_calls=6,
        )
    ]
"""
SOURCE = Source(preset="sewing.Tidy")


def catalog_with(folder, id):
    (folder / "manifest.py").write_text(MANIFEST.format(id=id))
    (folder / "presets.py").write_text(PRESETS)
    return Catalog([folder])


@pytest.fixture(scope="module")
def catalog(tmp_path_factory):
    with forgetting_authors():
        yield catalog_with(tmp_path_factory.mktemp("sewing"), "sewing")


def started(catalog):
    run = Run.starting_with(catalog.start(SOURCE))
    return Game(run, run.root, PHYSICS)


def test_it_plays_in_physics_and_exports(catalog):
    game = started(catalog).finish()
    assert game.outcome == "succeeded"
    page = export_html(game.head, "Tidy")
    assert "heirloom" in page and "casket" in page


def test_the_checker_confirms_it(catalog):
    report = check(catalog, SOURCE)
    assert [finding.message for finding in report.findings if finding.severity != "note"] == []
    assert [stage.confirmed for stage in report.stages] == [True]


def test_it_takes_a_typed_instruction_in_its_own_words(catalog):
    game = told(started(catalog).finish(), "put the thimble that is on the table on the duster")
    assert game.objects["spare"] == "duster"


def test_an_authors_scenario_keeps_an_id_that_a_built_in_example_also_has(tmp_path):
    with forgetting_authors():
        catalog = catalog_with(tmp_path, "cafe")
        assert list(catalog.scenarios["cafe"].presets) == ["Tidy"]
        assert catalog.start(Source(preset="cafe.Tidy")).state.scene.item("heirloom").kind == "thimble"
