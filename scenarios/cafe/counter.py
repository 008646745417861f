"""The counter: what stands on it, what the machine does, and what an order means."""

from playground import (
    BUTTON_WORDS,
    CUBE_WORDS,
    ButtonName,
    Environment,
    ItemName,
    ItemOptions,
    KindOptions,
    Log,
    PlaceOptions,
    SceneOptions,
    Target,
    ToolError,
    ToolResult,
    Vocabulary,
)

from ..tabletop import TabletopTools
from .looks import MUG, SCENERY, TUMBLER

FLAVOURS = {"espresso": "black", "mocha": "purple", "vanilla": "yellow", "caramel": "orange"}
"""With the colour of each one's capsule."""


def capsules(flavours: list[str]) -> dict[str, ItemOptions]:
    return {
        f"{flavour}_capsule": ItemOptions(kind="capsule", color=FLAVOURS[flavour], at="rack") for flavour in flavours
    }


CUPS = {
    "red_mug": ItemOptions(kind="mug"),
    "blue_mug": ItemOptions(kind="mug"),
    "tumbler": ItemOptions(kind="tumbler", color="#c99a63"),
}

SCENE = SceneOptions(
    kinds={
        "mug": KindOptions(parts=MUG, words=("cup", "coffee mug", "coffee cup"), states={"full": False}),
        "tumbler": KindOptions(shape="cylinder", size=(0.05, 0.05, 0.075), parts=TUMBLER, states={"full": False}),
        "capsule": KindOptions(words=("pod", "coffee capsule", "coffee pod"), states={"used": False}),
    },
    places={
        "drip_tray": PlaceOptions(kind="pad", color="black", capacity=1, position=(0.2, -0.29)),
        "machine": PlaceOptions(kind="tray", color="black", capacity=4, position=(0.2, -0.55)),
        "rack": PlaceOptions(kind="tray", color="#a8713d", capacity=4, position=(0.5, -0.33)),
        "counter": PlaceOptions(kind="pad", color="#1f7a5c", capacity=3, position=(0.36, 0.42)),
    },
    items=CUPS | capsules(list(FLAVOURS)),
    buttons=("brew",),
    scenery=SCENERY,
)


class CafeTools(TabletopTools):
    def take(self, name: ItemName) -> ToolResult:
        """Pick up an item. The gripper must be empty. Lifting the cup off the drip tray resets brew.

        name: The item's name.
        """
        from_the_drip_tray, result = self.scene.is_at(name, "drip_tray"), super().take(name)
        if from_the_drip_tray:
            self.robot.release("brew")
        return result

    def put(self, target: Target) -> ToolResult:
        """Put down the item that is in the gripper. The machine takes only capsules.

        target: A place's name, or "table".
        """
        if target == "machine" and (item := self.robot.held) and item.kind != "capsule":
            raise ToolError(f"the machine takes only capsules. {item.name} goes on drip_tray.")
        return super().put(target)

    def press(self, button: ButtonName) -> ToolResult:
        """Press brew, to fill the empty cup on the drip tray from the one fresh capsule in the machine.

        button: The button's name.
        """
        cups = [item for item in self.scene.items_at("drip_tray") if item.states.get("full") is False]
        fresh = [item for item in self.scene.items_at("machine", kind="capsule") if not item.states["used"]]
        if not cups:
            raise ToolError("there is no empty cup on drip_tray. Put a mug or the tumbler there first.")
        if len(fresh) != 1:
            raise ToolError(f"the machine needs one fresh capsule, and it has {len(fresh)}.")
        self.robot.press(button)
        self.robot.set_state(cups[0].name, "full", True)
        self.robot.set_state(fresh[0].name, "used", True)
        return ToolResult(f"{cups[0].name} is filled from {fresh[0].name}.", log=Log(button))


def order_of(flavour: str) -> str:
    return f"make {'an' if flavour[0] in 'aeiou' else 'a'} {flavour}"


def _recipes() -> dict[str, str]:
    """What each order stands for, so that it can be typed."""
    cups = {"": "one mug from the table", " to go": "the tumbler"}
    drinks = {order_of(flavour): f"the unused {flavour}_capsule" for flavour in FLAVOURS}
    drinks |= {f"{order} coffee": capsule for order, capsule in drinks.items()}
    drinks |= dict.fromkeys(
        ("make a coffee", "make coffee", "make a cup of coffee"), "one unused capsule from the rack"
    )
    return {
        order + how: f"put {cup} on the drip tray, then put {capsule} in the machine, "
        "then press brew, then put whatever is on the drip tray on the counter"
        for order, capsule in drinks.items()
        for how, cup in cups.items()
    }


CAFE = Environment("cafe", CafeTools, SCENE, CUBE_WORDS | BUTTON_WORDS | Vocabulary(recipes=_recipes()))
