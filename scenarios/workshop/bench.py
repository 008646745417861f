"""The bench: a drawer of gears, and a gauge that inspects what is put on it."""

from random import Random

from playground import (
    CUBE_WORDS,
    Environment,
    ItemOptions,
    KindOptions,
    PlaceOptions,
    SceneOptions,
    Target,
    ToolResult,
    Vocabulary,
    register_tool,
)

from ..tabletop import TabletopTools
from .looks import GEAR, SCENERY

GEARS = {"brass_gear": "#d4a73a", "copper_gear": "#c46a3c", "steel_gear": "#8d97a5"}
SOUND_LOTS, CRACKED_LOTS = (1, 4, 6, 9), (2, 3, 7, 8)
"""Only the gauge reads these, so neither a look nor the page can give a crack away."""


def gears(rng: Random) -> dict[str, ItemOptions]:
    """In the drawer. At least one is sound, and one cracked."""
    cracked = rng.randint(1, len(GEARS) - 1)
    lots = rng.sample(CRACKED_LOTS, cracked) + rng.sample(SOUND_LOTS, len(GEARS) - cracked)
    rng.shuffle(lots)
    return {
        name: ItemOptions(kind="gear", color=color, at="drawer", states={"lot": lot})
        for (name, color), lot in zip(GEARS.items(), lots, strict=True)
    }


SCENE = SceneOptions(
    kinds={
        "gear": KindOptions(
            shape="cylinder",
            size=(0.055, 0.055, 0.02),
            words=("cog", "part"),
            states={"lot": 1, "condition": "unknown"},
            parts=GEAR,
        )
    },
    places={
        "drawer": PlaceOptions(kind="drawer", color="#0b4f8a", capacity=3, position=(0.2, -0.4)),
        "gauge": PlaceOptions(kind="pad", color="yellow", capacity=3, position=(0.5, 0.0)),
        "stock_tray": PlaceOptions(kind="tray", color="green", capacity=3, position=(0.48, 0.3)),
        "scrap_bin": PlaceOptions(kind="bin", color="black", capacity=3, position=(0.14, 0.48)),
    },
    items=gears(Random(0)),
    scenery=SCENERY,
)


class WorkshopTools(TabletopTools):
    @register_tool
    def put(self, target: Target) -> ToolResult:
        """Put down the item that is in the gripper. The gauge tells whether it is cracked.

        target: A place's name, or "table".
        """
        item, result = self.robot.held, super().put(target)
        if item is None or item.kind != "gear" or target != "gauge":
            return result
        condition = "cracked" if item.states["lot"] in CRACKED_LOTS else "sound"
        self.robot.set_state(item.name, "condition", condition)
        return ToolResult(f"{result.message} It is {condition}.", result.log)


WORDS = CUBE_WORDS | Vocabulary(states={"sound": "condition", "cracked": "condition"})
BENCH = Environment("workshop", WorkshopTools, SCENE, WORDS)
