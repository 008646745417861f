import pytest

from playground.magma.scenery import with_synonyms
from tests.support.magma import magma_game

pytestmark = pytest.mark.magma


def test_items_get_nouns_from_their_names_and_from_the_attributes():
    coffee, cubes = (
        magma_game(ref).head.scene for ref in ("make_coffee.ConstrainedPreset", "color_sorting.CrossColorPreset")
    )
    assert {item.name: item.kind for item in coffee.items} == {"mug": "mug"} | dict.fromkeys(
        ("black", "milky", "white"), "coffee pod"
    )
    assert all(item.name.startswith(f"{item.color}_{item.kind}_") for item in cubes.items)


def test_a_kind_gets_the_usual_synonyms_that_mean_nothing_else_in_its_scene():
    scene = magma_game("make_coffee.ConstrainedPreset").head.scene
    assert (scene.kinds["coffee pod"].words, scene.kinds["mug"].words) == (("pod", "capsule"), ("cup",))
    kinds = with_synonyms({"parcel": scene.kinds["mug"].but(words=())}, [scene.places[0].but(name="out_box")])
    assert kinds["parcel"].words == ("carton", "package")


def test_a_machine_and_its_basket_are_one_place_drawn_with_meshes():
    scene = magma_game("laundry.LaundryFromDetergentPreset").head.scene
    assert [(place.name, place.kind) for place in scene.places] == [
        ("table", "table"),
        ("washing_machine_basket", "bin"),
    ]
    assert any(part.mesh for part in scene.place("washing_machine_basket").parts)


def test_a_saved_flag_is_an_items_state_both_ways():
    game = magma_game("table_cleaning.SimpleCleanTable")
    scene, dirty = game.head.scene, game.task.original.initialization_parameters.env_options["dirty"]
    assert {name for name, states in scene.states.items() if states["dirty"]} == set(dirty)
    washed = scene.set_states(dirty[0], {"dirty": False})
    assert [game.task.observation(each)["extra"][dirty[0]]["state"] for each in (scene, washed)] == [[0], [1]]


def test_the_hand_starts_where_maniskills_panda_has_it():
    game = magma_game("workshop.Lamp")
    assert game.task.observation(game.head.scene)["extra"]["agent_tcp"][0][:3] == pytest.approx([0, 0, 0.17], abs=3e-3)
