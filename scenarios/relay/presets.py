"""Deliveries across the depot. A call names its arm, as in `left.take(name="red_parcel")`."""

from functools import partial

from playground import At, BaseGoal, BaseTask, GoalStage, InitializationParameters, NotAt, OneShotFailure

from .depot import DEPOT, parcels
from .goals import WithinReach

Leg = partial(GoalStage, target_tool_calls=3, faults=[OneShotFailure()])
"""One arm's part of a journey: a look, a take and a put."""


class RedirectedParcel(BaseTask):
    """Neither arm can reach both the inbox and the van. One parcel is called back when it is half way there."""

    name = "A redirected parcel"
    environment = DEPOT

    def __init__(self) -> None:
        super().__init__()
        colors = self.rng.sample(["red", "green", "blue", "orange", "purple", "pink"], 4)
        self.initialization_parameters = InitializationParameters({"items": parcels(colors)})
        first, recalled, last = self.rng.sample(colors, 3)
        order = f"Send the {first} parcel to the van, then the {recalled} parcel, then the {last} parcel."
        recall = f"Wait, put the {recalled} parcel in the returns instead."
        first, recalled, last = (f"{color}_parcel" for color in (first, recalled, last))
        in_turn = [NotAt(name, ["van"], strict=True) for name in (recalled, last)]
        settled: list[BaseGoal] = [At(first, "van"), At(recalled, "returns")]
        self.stages = [
            Leg([At(first, "van"), *in_turn], order, f"{first} has crossed to the van.", target_tool_calls=5),
            Leg([At(first, "van"), WithinReach(recalled, "right"), in_turn[1]], None, f"{recalled} is half way."),
            Leg(settled, recall, f"{recalled} has gone back.", linked_to_prev=True),
            Leg([*settled, At(last, "van")], None, f"{last} has crossed too.", target_tool_calls=5, answer_after=True),
        ]


class FreePlay(BaseTask):
    """No script. Send parcels across the depot, or name the arm that is to move one."""

    name = "Free play in the depot"
    environment = DEPOT
    free_play = True
