"""Orders at the counter."""

from functools import partial

from playground import (
    AskingBaseStage,
    At,
    BaseTask,
    BaseTaskStage,
    CountAt,
    GoalStage,
    InitializationParameters,
    OneShotFailure,
)

from .counter import CAFE, CUPS, FLAVOURS, capsules, order_of
from .stages import Brew

Step = partial(GoalStage, target_tool_calls=3, faults=[OneShotFailure()])
"""A look, a take and a put."""


def brew_and_serve(flavour: str, *kinds: str, last: bool = False) -> list[BaseTaskStage]:
    """What is left of a drink once its cup is on the drip tray. Then a full cup of each kind is on the counter."""
    capsule = f"{flavour}_capsule"
    served = [CountAt("counter", minimum=1, kind=kind, states={"full": True}) for kind in kinds]
    return [
        Step([At(capsule, "machine")], description=f"The {flavour} capsule is in the machine."),
        Brew(capsule),
        Step([*served], description=f"The {flavour} is served.", answer_after=last),
    ]


class UrgentOrder(BaseTask):
    """One flavour has run out. The customer picks another, and an urgent order comes while it is being made."""

    name = "An urgent order at the café"
    environment = CAFE

    def __init__(self) -> None:
        super().__init__()
        gone, ordered, urgent = self.rng.sample(list(FLAVOURS), 3)
        stock = [flavour for flavour in FLAVOURS if flavour != gone]
        self.initialization_parameters = InitializationParameters({"items": CUPS | capsules(stock)})
        a_mug = CountAt("drip_tray", minimum=1, kind="mug")
        self.stages = [
            AskingBaseStage(
                f"Is there any {gone} left?",
                "no",
                allow_tools_before_answer=True,
                allowed_tools=["look"],
                reset_at_end=False,
                max_tool_calls=3,
            ),
            Step([a_mug], f"{order_of(ordered).capitalize()}, please.", "A mug is on the drip tray."),
            # The drip tray holds one cup, so the mug must make way.
            Step(
                [At("tumbler", "drip_tray"), CountAt("table", minimum=2, kind="mug")],
                f"Wait, clear the drip tray and {order_of(urgent)} to go first.",
                "The tumbler has taken the mug's place.",
                target_tool_calls=5,
                linked_to_prev=True,
            ),
            *brew_and_serve(urgent, "tumbler"),
            Step([a_mug], description="Back to the first order: a mug is on the drip tray."),
            *brew_and_serve(ordered, "mug", "tumbler", last=True),
        ]


class FreePlay(BaseTask):
    """No script. Order an espresso, a mocha, a vanilla or a caramel, to stay or to go."""

    name = "Free play at the café"
    environment = CAFE
    free_play = True
