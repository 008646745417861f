"""The playroom: four kinds of block, and a site to build on."""

from playground import Environment, ItemOptions, KindOptions, PlaceOptions, SceneOptions

from ..tabletop import TabletopTools
from .looks import DOME, PILLAR, SCENERY, SLAB

BLOCKS = {
    "red_cube": "cube",
    "blue_cube": "cube",
    "green_slab": "slab",
    "purple_slab": "slab",
    "yellow_pillar": "pillar",
    "white_pillar": "pillar",
    "orange_dome": "dome",
    "pink_dome": "dome",
}
"""Each name with its kind. An item takes the colour in its name."""

SCENE = SceneOptions(
    kinds={
        "slab": KindOptions(size=(0.07, 0.05, 0.02), words=("plank", "block"), stackable=True, parts=SLAB),
        "pillar": KindOptions(
            shape="cylinder", size=(0.04, 0.04, 0.05), words=("column", "block"), stackable=True, parts=PILLAR
        ),
        "dome": KindOptions(shape="cylinder", size=(0.04, 0.04, 0.04), words=("roof", "block"), parts=DOME),
    },
    places={
        "site": PlaceOptions(kind="pad", color="#5b6472", capacity=1, position=(0.52, 0.36)),
        "toy_box": PlaceOptions(kind="tray", color="orange", capacity=4, position=(0.16, -0.46)),
    },
    items={name: ItemOptions(kind=kind) for name, kind in BLOCKS.items()},
    scenery=SCENERY,
)

PLAYROOM = Environment("blocks", TabletopTools, SCENE)
