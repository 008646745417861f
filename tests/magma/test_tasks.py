from concurrent.futures import ThreadPoolExecutor

import pytest

from playground.catalog import Source
from playground.contract.errors import ScenarioError
from playground.engine.events import Called, Instructed
from playground.engine.moves import Inject
from playground.engine.turn import RefusedError
from playground.magma import installation
from playground.world.physics import PHYSICS
from tests.support.magma import magma_catalog, magma_game

pytestmark = pytest.mark.magma

COFFEE = "make_coffee.ConstrainedPreset"


def official():
    catalog = magma_catalog()
    return [each for each in catalog.presets.values() if each.magma and catalog.scenarios[each.scenario].built_in]


def test_magma_has_35_presets_with_stages_18_definitions_and_4_shells():
    kinds = [(preset.generated, preset.stageless) for preset in official()]
    assert [kinds.count(kind) for kind in ((False, False), (True, False), (False, True))] == [35, 18, 4]


@pytest.mark.slow
def test_every_preset_and_definition_starts_with_its_items_at_rest_and_its_faults_drawn():
    for preset in official():
        if not preset.stageless:
            game = magma_game(preset.ref.removeprefix("magma."), faults=True)
            scene = game.head.scene
            assert game.board.active and scene.kinematic and (scene.items or scene.buttons), preset.ref
            assert {item.location for item in scene.items} <= set(scene.locations), preset.ref


def test_a_shell_says_why_it_cannot_be_played():
    with pytest.raises(ScenarioError, match="a shell with no stages"):
        magma_game("laundry.SimpBench")


def test_a_presets_own_arguments_reach_its_constructor():
    game = magma_game(COFFEE, constraints=["No sugar.", "No milk."])
    assert game.column("instruction")[1:3] == ["No sugar.", "No milk."]
    assert magma_catalog().resolve(f"magma.{COFFEE}", {"constraints": '["a"]'}).arguments == {"constraints": ["a"]}


def test_a_seed_gives_one_task_and_one_scene_also_among_threads():
    def drawn(seed):
        game = magma_game("table_cleaning.SimpleDefinition", seed, faults=True, budget=10)
        return game.column("instruction"), game.head.scene, game.board.faults

    with ThreadPoolExecutor(3) as pool:
        first, other, again = pool.map(drawn, [1, 2, 1])
    assert first == again != other


def test_what_a_preset_writes_to_its_class_or_its_module_reaches_no_other_task():
    first, second = magma_game("workshop.Leaky"), magma_game("workshop.Leaky")
    assert first.state.attributes["shelves"] == second.state.attributes["shelves"] == ["top", "again"]
    assert magma_game("workshop.Lamp").state.attributes == {"shelves": ["top"], "known_robots": ["panda"]}


def test_a_second_team_preset_leaves_the_first_its_teams():
    first = magma_game("make_coffee.TeamCoffePreset", 1)
    teams = dict(first.task.original.tools_constant["teams"])
    assert magma_game("make_coffee.TeamCoffePreset", 2).task.original.tools_constant["teams"] != teams
    assert first.task.original.tools_constant["teams"] == teams


def test_a_person_gets_the_same_scene_as_a_search_and_a_clip_too():
    lines = ("agree", "place_mug()", 'load_capsule("milky")')
    watched, searched = magma_game(COFFEE, world=PHYSICS).type(*lines), magma_game(COFFEE).type(*lines)
    assert watched.head.scene == searched.head.scene
    assert watched.objects["milky"] == "coffee_maker"
    (motion,) = watched.head.motions
    assert list(PHYSICS.perform(motion.before, motion.primitive).clip.items) == ["milky"]


def test_a_goals_observation_can_be_had_as_plain_data():
    game = magma_game("workshop.Lamp")
    seen = game.task.observation(game.head.scene)["extra"]
    assert seen["lamp"] == [False]
    assert seen["oak"][0] == [-0.1, -0.1, 0.02, 1, 0, 0, 0]


def test_only_errors_that_a_tool_opts_in_to_can_be_injected():
    game = magma_game("workshop.Lamp")
    (spec,) = game.task.own_faults().values()
    game.make(Inject(what="fault", text="", specs=(spec,)))
    assert game.type("light()").last(Called)[0].ok, "light does not opt in"
    with pytest.raises(RefusedError, match="no tool of this task opts in"):
        game.make(Inject(what="fault", text="", specs=({"type": spec["type"], "arguments": {"name": "os:system"}},)))


@pytest.mark.parametrize("ref", ["warehouse_sorting.SimpleSortingDefinition", "packaging.MainDefinition"])
def test_further_requests_come_from_the_definition_and_leave_the_rest_as_it_was(ref):
    game = magma_game(ref, budget=12)
    before = game.column("description")
    for seed in (1, 2):
        drawn = game.task.draw_request([slot.stage for slot in game.state.slots], game.state.index, seed)
        after = game.board.stages[drawn.after].id
        game.make(Inject(what="request", text=drawn.text, specs=drawn.specs, after=after))
        assert game.board.stages[drawn.after + 1].instruction == drawn.text
    requested = {row.interaction for row in game.board.stages if row.origin == "injected"}
    assert [row.description for row in game.board.stages if row.interaction not in requested] == before
    assert not game.last(Instructed), "they wait for their turn"


def test_a_preset_draws_no_request_and_builds_none():
    game = magma_game(COFFEE)
    assert game.task.draw_request([slot.stage for slot in game.state.slots], 0, 0) is None
    spec = {"type": "magma:DrawnStage", "arguments": {"requests": [-1], "stage": 0}}
    with pytest.raises(RefusedError, match="does not give that request"):
        game.make(Inject(what="request", text="", specs=(spec,)))


def test_without_magma_its_names_say_which_command_adds_it(monkeypatch, tmp_path):
    monkeypatch.setattr(installation, "cache_folder", lambda: tmp_path)
    monkeypatch.delenv(installation.VARIABLE, raising=False)
    catalog = type(magma_catalog())()
    assert not any(scenario.magma for scenario in catalog.scenarios.values())
    with pytest.raises(ScenarioError, match="`playground magma install` adds it"):
        catalog.start(Source(preset=f"magma.{COFFEE}"))
