"""Scenes to talk about, and what typed lines do to them."""

from random import Random

from playground.contract.vocabulary import DEFAULT_VOCABULARY
from playground.language import Context, Open, Press, Request, RuleChange, understand
from playground.world.cubes import STANDARD_TABLE
from playground.world.kinds import Kind
from playground.world.layout import SceneOptions, lay_out
from playground.world.scene import Scene
from playground.world.things import Place, Robot

SMALL = (0.04, 0.04, 0.04)


def scene_of(**options):
    return lay_out(SceneOptions(**options), Random(1))


def built(kinds, places, items):
    """`items` are lines of "name kind colour location"."""
    scene = Scene(kinds=kinds, places=(STANDARD_TABLE, *places))
    for name, kind, color, location in map(str.split, items):
        scene = scene.add_item(kind, color, location, name)
    return scene


SORTING = scene_of(colors=("red", "blue", "green"), composition={"table": {"red": 2, "blue": 1}})
PANEL = scene_of(buttons=("sw0", "sw1", "sw2", "sw3", "sw4"))
KITCHEN = built(
    {
        "jar": Kind(size=SMALL, words=("pot",), states={"dirty": False}),
        "bottle": Kind(size=(0.04, 0.04, 0.1)),
        "pen": Kind(size=SMALL),
        "plate": Kind(size=SMALL, stackable=True),
    },
    [
        Place(name="shelf", kind="pad", color="brown", position=(0.4, 0.43), preposition="on"),
        Place(name="sink", kind="bin", color="grey", position=(0.6, 0.43), capacity=2, sets={"dirty": False}),
        Place(name="drawer", kind="drawer", color="white", position=(0.4, -0.43), size=(0.24, 0.16, 0.08), open=False),
    ],
    [
        *("jam jar red table", "honey jar yellow table", "marker pen black drawer"),
        *("water_bottle bottle #2050d0 table", "saucer plate white table"),
    ],
).set_states("jam", {"dirty": True})
BLOCKS = built(
    {"cube": Kind(size=SMALL, stackable=True)},
    [Place(name="mat", kind="pad", color="grey", position=(0.4, 0.43), preposition="on")],
    ["base cube blue table", "top cube green base", "spare cube red table"],
)
TWO_ARMS = built(
    {"can": Kind(size=SMALL)},
    [
        Place(name="relay", kind="pad", color="grey", position=(0.7, 0), preposition="on"),
        Place(name="crate", color="brown", position=(0.4, -0.5)),
        Place(name="dock", color="white", position=(0.4, 0.5)),
    ],
    ["soda can red dock", "tonic can blue crate"],
).but(robots=(Robot(name="left", side=(-0.2, 1)), Robot(name="right", side=(-1, 0.2))))
PANTRY = built(
    {name: Kind(size=SMALL, stackable=name == "cup") for name in ("loaf", "can", "cup", "egg", "spoon")},
    [
        Place(name="basket", color="brown", position=(0.3, 0.43)),
        Place(name="red_bowl", color="red", position=(0.6, 0.43)),
        Place(name="green_bowl", color="green", position=(0.6, -0.43)),
        Place(name="stove_top_shelf", kind="pad", color="grey", position=(0.3, -0.43), preposition="on"),
    ],
    [
        *("loaf loaf brown table", "soda_can can red table", "wooden_spoon spoon brown basket"),
        *("red_cup cup red table", "green_cup cup green table", "egg_1 egg white table", "egg_2 egg white table"),
    ],
)
WAREHOUSE = built(
    {"ref_obj": Kind(size=SMALL), "mug": Kind(size=SMALL), "A": Kind(size=SMALL)},
    [
        Place(name=name, kind="fixture", color="#808080", position=(0.2 * at, 0.5))
        for at, name in enumerate(
            ["area1", "area3", "Hall2", "containerA", "washing_machine", "washing_machine_basket"]
        )
    ],
    [f"{name} #a0a0a0 table" for name in ("ref_obj_1 ref_obj", "ref_obj_2 ref_obj", "mug mug", "A A")],
)


def said(lines, scene, context=None, vocabulary=DEFAULT_VOCABULARY):
    """The meaning of the last of the lines, which are split at "|". The earlier ones are carried out."""
    context, (*earlier, last) = context or Context(), lines.split("|")
    for line in earlier:
        meaning = understand(line, scene, vocabulary, context)
        if isinstance(meaning, RuleChange):
            context = context.but(rules=meaning.rules)
            continue
        assert isinstance(meaning, Request), meaning
        context = meaning.context
        for quota in (quota for wish in meaning.wishes if not isinstance(wish, Press | Open) for quota in wish.quotas):
            for name in quota.items[: quota.count]:
                scene = scene.with_item(scene.item(name).but(location=quota.location))
    return understand(last, scene, vocabulary, context)


def wishes(lines, scene, context=None, vocabulary=DEFAULT_VOCABULARY):
    """The last line's wishes: "jam>sink honey>sink; close drawer". "1 of a,b>x" leaves a choice."""
    meaning = said(lines, scene, context, vocabulary)
    assert isinstance(meaning, Request), meaning
    return "; ".join(map(_in_short, meaning.wishes)).replace("_cube_", "").replace("_tray", "")


def _in_short(wish):
    if isinstance(wish, Press):
        return wish.button
    if isinstance(wish, Open):
        return f"{'open' if wish.open else 'close'} {wish.place}"
    return " ".join(
        f"{'' if quota.count == len(quota.items) else f'{quota.count} of '}{','.join(quota.items)}>{quota.location}"
        for quota in wish.quotas
    )
