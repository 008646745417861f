"""Inspections."""

from functools import partial

from playground import (
    BaseGoal,
    BaseTask,
    CountAt,
    GoalStage,
    InitializationParameters,
    IsOpen,
    OneShotFailure,
    SceneQuestion,
    SceneQuestionStage,
    SetOpen,
)

from .bench import BENCH, gears
from .goals import Routed

Step = partial(GoalStage, target_tool_calls=3, faults=[OneShotFailure()])
"""A look, a take and a put."""


def on_the_gauge(count: int) -> list[BaseGoal]:
    return [CountAt("gauge", minimum=count, kind="gear")]


class InspectTheGears(BaseTask):
    """Only the gauge tells which gears are cracked. A person shuts the drawer meanwhile, and then asks for news."""

    name = "Inspect the gears"
    environment = BENCH

    def __init__(self) -> None:
        super().__init__()
        self.initialization_parameters = InitializationParameters({"items": gears(self.rng)})
        news = SceneQuestion(topic="count", kind="gear", location="gauge", states={"condition": "cracked"})
        route = "Put the cracked gears in the scrap bin and the sound ones in the stock tray, then close the drawer."
        self.stages = [
            Step(on_the_gauge(1), "Put the gears on the gauge.", "One gear is inspected.", target_tool_calls=4),
            Step(
                on_the_gauge(2),
                None,
                "Two are inspected.",
                target_tool_calls=4,
                entry_transition=SetOpen("drawer", False),
            ),
            SceneQuestionStage(news, ["look"], linked_to_prev=True),
            Step(on_the_gauge(3), None, "All three are inspected.", answer_after=True),
            Step([Routed(1)], route, "One gear is where it belongs."),
            Step([Routed(2)], None, "Two are where they belong."),
            Step([Routed(3)], None, "All three are where they belong."),
            Step(
                [Routed(3), IsOpen("drawer", False)],
                None,
                "The drawer is shut.",
                target_tool_calls=1,
                answer_after=True,
            ),
        ]


class FreePlay(BaseTask):
    """No script. Open the drawer, and put gears on the gauge to learn which are cracked."""

    name = "Free play in the workshop"
    environment = BENCH
    free_play = True

    def __init__(self) -> None:
        super().__init__()
        self.initialization_parameters = InitializationParameters({"items": gears(self.rng)})
