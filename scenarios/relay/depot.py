"""The depot: goods come in on the left and leave on the right. Only the dock is within reach of both arms."""

from playground import Environment, ItemOptions, KindOptions, PlaceOptions, SceneOptions

from ..tabletop import TabletopTools
from .looks import SCENERY


def parcels(colors: list[str]) -> dict[str, ItemOptions]:
    return {f"{color}_parcel": ItemOptions(kind="parcel", at="inbox") for color in colors}


SCENE = SceneOptions(
    robots=("left", "right"),
    kinds={"parcel": KindOptions(like="box", words=("package", "carton"))},
    places={
        "inbox": PlaceOptions(kind="tray", color="#a8713d", capacity=4, side="left", position=(0.76, -0.44)),
        "dock": PlaceOptions(kind="pad", color="yellow", capacity=2, position=(0.56, 0.0)),
        "van": PlaceOptions(kind="tray", color="blue", capacity=4, side="right", position=(0.7, 0.44)),
        "returns": PlaceOptions(kind="bin", color="red", capacity=2, side="left", position=(-0.14, -0.38)),
    },
    items=parcels(["red", "green", "blue", "orange"]),
    scenery=SCENERY,
)

DEPOT = Environment("relay", TabletopTools, SCENE)
