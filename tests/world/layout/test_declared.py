from itertools import combinations
from math import dist

import pytest
import trimesh

from playground.world import hand
from playground.world.layout import LayoutError
from playground.world.placement import locate
from playground.world.ready_made import READY_MADE
from playground.world.rules import possible_motions
from playground.world.spots import blocked_items
from tests.support.worlds import declared

JAR = {"shape": "cylinder", "size": [0.05, 0.05, 0.07], "states": {"dirty": False}}
EVERYTHING = {
    "places": {kind: {"kind": kind, "capacity": 2} for kind in ("pad", "tray", "bin", "drawer")},
    "items": {f"{kind}_1": {"kind": kind} for kind in READY_MADE},
    "buttons": ["go"],
}


def cubes(count, **more):
    return {f"c{number}": {"kind": "cube", **more} for number in range(count)}


def test_a_seed_moves_only_the_loose_items():
    one, again, other = (declared(seed, **EVERYTHING) for seed in (1, 1, 2))
    assert one == again
    assert (one.places, one.buttons) == (other.places, other.buttons)
    assert one.items != other.items


def test_all_twelve_kinds_and_four_places_fit_with_room_for_the_palm():
    scene = declared(**EVERYTHING)
    assert len(scene.items) == 12
    for one, other in combinations(scene.items, 2):
        dx, dy = (abs(one.position[axis] - other.position[axis]) for axis in (0, 1))
        assert dx > 0.11 or dy > hand.PALM_REACH[1] + 0.035
    assert {motion.target for motion in possible_motions(scene)} == {*EVERYTHING["items"], "go", "drawer"}


def test_every_item_starts_where_its_pose_says():
    items = {"base": {"kind": "book", "at": "drawer"}, "top": {"kind": "can", "at": "base"}, "pen": {"kind": "pen"}}
    scene = declared(places={"drawer": {"kind": "drawer"}}, items=dict(reversed(items.items())))
    assert [(item.name, locate(scene, item)) for item in scene.items] == [
        ("pen", "table"),
        ("top", "base"),
        ("base", "drawer"),
    ]


def test_a_place_grows_with_its_capacity_and_with_the_kinds():
    def area(capacity, kind):
        tray = declared(places={"tray": {"kind": "tray", "capacity": capacity}}, kinds={kind: {}}).place("tray")
        assert tray.room == capacity
        return tray.size[0] * tray.size[1]

    assert area(2, "cube") < area(2, "book") < area(5, "book")


def test_a_place_with_no_capacity_holds_every_item_if_there_is_room():
    assert declared(places={"tray": {"kind": "tray"}}, items=cubes(7)).place("tray").room >= 7


def test_a_position_fixes_a_place_and_an_item():
    scene = declared(places={"mat": {"kind": "pad", "position": [0.5, 0.3]}}, items=cubes(1, position=[0.4, -0.1]))
    assert (scene.place("mat").position, scene.item("c0").position[:2]) == ((0.5, 0.3), (0.4, -0.1))
    assert dist(scene.free_spot("table")[:2], (0.4, -0.1)) > 0.07


@pytest.mark.parametrize("seed", range(5))
def test_a_tower_on_any_loose_cube_blocks_none_of_the_others(seed):
    scene = declared(seed, items=cubes(7))
    for name in ("c1", "c2", "c3", "c4", "c5"):
        scene = scene.move_item(name, f"c{int(name[1]) - 1}")
        assert blocked_items(scene) == ()


def test_each_side_is_reached_by_its_own_arm_and_the_middle_by_both():
    items = {side: {"kind": "can", "side": side} for side in ("left", "right", "both")}
    motions = {(motion.robot, motion.target) for motion in possible_motions(declared(robots=["a", "b"], items=items))}
    assert motions == {("a", "left"), ("a", "both"), ("b", "both"), ("b", "right")}


def test_a_ready_made_kind_is_added_to_borrowed_from_or_replaced():
    kinds = {"mug": {"states": {"hot": True}}, "keg": {"like": "can", "size": [0.07, 0.07, 0.1]}, "cube": JAR}
    found = declared(kinds=kinds).kinds
    assert found["mug"] == READY_MADE["mug"].but(states={"hot": True})
    assert (found["keg"].words, max(part.size[0] for part in found["keg"].parts)) == ((), 0.07)
    assert (found["cube"].shape, found["cube"].stackable) == ("cylinder", False)


def test_a_colour_comes_from_the_declaration_the_name_or_the_kind():
    items = {"a": {"kind": "Mug", "color": "Gray"}, "red_mug": {"kind": "mug"}, "b": {"kind": "sponge"}}
    assert [item.color for item in declared(items=items).items] == ["grey", "red", "yellow"]


def test_trays_and_cubes_of_the_sorting_table_mix_with_declared_things():
    scene = declared(colors=["red"], composition={"red_tray": {"red": 1}}, items={"tea": {"kind": "mug"}})
    assert scene.objects == {"red_cube_1": "red_tray", "tea": "table"}


def test_a_mesh_gives_a_kind_its_looks_and_its_size(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    trimesh.creation.box((0.06, 0.03, 0.02)).export(tmp_path / "bar.stl")
    bar = declared(kinds={"bar": {"mesh": tmp_path / "bar.stl"}}).kinds["bar"]
    assert bar.size == pytest.approx((0.06, 0.03, 0.02))
    assert bar.parts[0].mesh


def jar(**changes):
    return {"kinds": {"jar": JAR | changes}}


def with_items(**items):
    places = {"sink": {"kind": "bin", "capacity": 1}}
    return jar() | {"places": places, "items": {name: {"kind": "cube"} | item for name, item in items.items()}}


@pytest.mark.parametrize(
    ("options", "path", "mend"),
    [
        (jar(size=[0.09, 0.09, 0.05]), "kinds.jar.size", "too wide to grasp. Make its size at most 0.074"),
        (jar(size=[5, 5, 7]), "kinds.jar.size", "Sizes are in metres"),
        (jar(size=[0.05, 0.05, 0]), "kinds.jar.size", "too small"),
        (jar(size=[0.05, 0.05, 0.3]), "kinds.jar.size", "too tall"),
        (jar(size=[0.05, 0.06, 0.07]), "kinds.jar.size", "is round"),
        (jar(size=None), "kinds.jar.like", "needs a size"),
        (jar(mass=9), "kinds.jar.mass", "0.01 to 0.5 kg"),
        (jar(mesh="missing.obj"), "kinds.jar.mesh", "cannot be read"),
        (jar(shape="sphere", size=[0.05] * 3, stackable=True), "kinds.jar.stackable", "nothing can rest"),
        (with_items(a={"kind": "jarr"}), "items.a.kind", 'Did you mean "jar"'),
        (with_items(a={"at": "snik"}), "items.a.at", 'Did you mean "sink"'),
        (with_items(a={"color": "rde"}), "items.a.color", 'Did you mean "red"'),
        (with_items(a={"kind": "jar", "states": {"dirt": True}}), "items.a.states.dirt", 'Did you mean "dirty"'),
        (with_items(a={"kind": "jar", "states": {"dirty": "ture"}}), "items.a.states.dirty", "true or false"),
        (with_items(a={"states": {"dirty": True}}), "items.a.states.dirty", "Declare it"),
        (with_items(a={"at": "b"}, b={"at": "a"}), "items.a.at", "cycle: a on b on a"),
        (with_items(a={"at": "a"}), "items.a.at", "cycle: a on a"),
        (with_items(a={"kind": "jar"}, b={"at": "a"}), "items.b.at", "stackable: true"),
        (with_items(a={}, b={"at": "a"}, c={"at": "a"}), "items.c.at", "b is already on a"),
        (with_items(a={"at": "sink"}, b={"at": "sink"}), "items.b.at", "over its capacity of 1"),
        (with_items(a={"position": [0.5, 0]}, b={"position": [0.52, 0]}), "items.b.position", "overlaps a"),
        (
            with_items(a={"position": [0.5, 0]}, b={"position": [0.5, 0.09], "kind": "bottle"}),
            "items.b.position",
            "no room",
        ),
        (with_items(a={"position": [1.5, 0]}), "items.a.position", "out of reach"),
        (with_items(a={"position": [0.5, 0], "at": "sink"}), "items.a.position", "Leave out one"),
        (with_items(a={"side": "left"}), "items.a.side", "needs two arms"),
        (with_items(sink={}), "items.sink", "taken by a place"),
        (with_items(**{"jam jar": {}}), "items.jam jar", 'such as "jam_jar"'),
        (
            {"items": {f"c{n}": {"kind": "cube", "at": f"c{n - 1}" if n else "table"} for n in range(8)}},
            "items.c7.at",
            "0.3 m",
        ),
        ({"items": cubes(61)}, "items", "at most 60 items"),
        (
            {"items": {f"p{n}": {"kind": "pen"} for n in range(60)}, "kinds": {"plate": {}}},
            "items.p",
            "loose items fit",
        ),
        ({"places": {"far": {"kind": "pad", "position": [0, 2]}}}, "places.far.position", "out of reach"),
        ({"places": {"mat": {"kind": "pad", "open": True}}}, "places.mat.open", "Make it a drawer"),
        ({"places": {"mat": {"kind": "pad", "capacity": 0}}}, "places.mat.capacity", "from 1 to 24"),
        ({"places": {"mat": {"kind": "pad", "sets": {"wet": True}}}}, "places.mat.sets.wet", "No kind has any"),
        (
            {"places": {"big": {"kind": "bin", "capacity": 24}}, "kinds": {"pen": {}, "plate": {}}},
            "places.big",
            "lower a capacity",
        ),
        ({"robots": ["a", "b", "c"]}, "robots", "at most 2 robots"),
    ],
)
def test_a_scene_that_cannot_work_is_refused_with_the_declaration_and_the_mend(options, path, mend):
    with pytest.raises(LayoutError, match=mend) as refusal:
        declared(**options)
    assert ".".join(refusal.value.path).startswith(path)
