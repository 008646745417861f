"""The lessons' scenes. Each is as small as its idea allows, and most have calls to spare for experiments."""

from playground import TABLE, At, DeliverCubes, GoalStage, Pressed, SceneQuestion, SceneQuestionStage

from ..color_sorting import SortByColorStage, SortingTask
from ..press_button import ButtonCheckpoint
from ..press_button.presets import ButtonTask


class OneCube(SortingTask):
    """One stage, with one goal."""

    name = "One cube"

    def __init__(self) -> None:
        super().__init__()
        self.set_scene(["red", "blue"], {TABLE: {"red": 1}})
        self.stages = [
            GoalStage(
                [At("red_cube_1", "red_tray")],
                "Put the red cube in the red tray.",
                description="The cube rests in its tray.",
                target_tool_calls=2,
                max_tool_calls=10,
            )
        ]


class SpareRed(SortingTask):
    """Three thresholds on one count. There is one more red cube than is wanted."""

    name = "One red, two blue"

    def __init__(self) -> None:
        super().__init__()
        self.set_scene(["red", "blue"], {TABLE: {"red": 2, "blue": 2}})
        wanted = {"red_tray": {"red": 1}, "blue_tray": {"blue": 2}}
        said = "I need one red cube in the red tray, and two blue ones in the blue tray."
        self.stages = [
            SortByColorStage(1, wanted, said, max_tool_calls=14),
            SortByColorStage(2, wanted, "none", max_tool_calls=14),
            SortByColorStage(3, wanted, "none", max_tool_calls=14),
        ]


class OrderByGoals(ButtonTask):
    """An order is asked for, and only the scene is checked."""

    name = "Goals only"

    def __init__(self) -> None:
        super().__init__()
        self.stages = [
            GoalStage([Pressed("sw0"), Pressed("sw1")], "Press sw0, and after that sw1.", "Both buttons are down.")
        ]


class OrderByLog(ButtonTask):
    """The same request, with a log verifier on each press."""

    name = "With a log"

    def __init__(self) -> None:
        super().__init__()
        self.stages = [ButtonCheckpoint("sw0", "Press sw0, and after that sw1."), ButtonCheckpoint("sw1")]


class OnABudget(SortingTask):
    """Two calls are enough, and four are allowed."""

    name = "On a budget"

    def __init__(self) -> None:
        super().__init__()
        self.set_scene(["red", "blue"], {TABLE: {"blue": 1}})
        self.stages = [
            GoalStage(
                [At("blue_cube_1", "blue_tray")],
                "Put the blue cube in the blue tray.",
                description="The cube rests in its tray.",
                target_tool_calls=2,
                max_tool_calls=4,
            )
        ]


class HowMany(SortingTask):
    """A question. The robot may look before it answers, and may touch nothing."""

    name = "How many?"

    def __init__(self) -> None:
        super().__init__()
        self.set_scene(["red", "blue"], {TABLE: {"red": 2, "blue": 3}, "blue_tray": {"blue": 1}})
        question = SceneQuestion(topic="count", color="blue", location=TABLE)
        self.stages = [SceneQuestionStage(question, allowed_tools=["get_object_state"])]


class Detour(ButtonTask):
    """A linked interruption: the first request still stands."""

    name = "A detour"

    def __init__(self) -> None:
        super().__init__()
        self.stages = [
            ButtonCheckpoint("sw0", "Press sw0, and after that sw1."),
            ButtonCheckpoint("sw4", "Hold on! Press sw4 before you continue.", linked_to_prev=True),
            ButtonCheckpoint("sw1"),
        ]


class NewJob(ButtonTask):
    """An independent request, which also withdraws the first."""

    name = "A new job"

    def __init__(self) -> None:
        super().__init__()
        self.stages = [
            ButtonCheckpoint("sw0", "Press sw0, and after that sw1."),
            ButtonCheckpoint("sw3", "Forget about sw1. I have a new job for you: press sw3."),
        ]


class Shift(SortingTask):
    """A tool, a transition, a skill and a reset each change the scene in turn."""

    name = "A day's work"

    def __init__(self) -> None:
        super().__init__()
        self.set_scene(["red", "blue"], {TABLE: {"red": 1}})
        self.stages = [
            SortByColorStage(1, {"red_tray": {"red": 1}}, "Sort this cube by colour, and any that arrive."),
            SortByColorStage(
                3,
                {"red_tray": {"red": 2}, "blue_tray": {"blue": 1}},
                "none",
                target_tool_calls=4,
                max_tool_calls=8,
                entry_transition=DeliverCubes({"red": 1, "blue": 1}),
                last=True,
                reset_at_end=True,
            ),
            SortByColorStage(1, {"blue_tray": {"red": 1}}, "Next job: put the red cube in the blue tray."),
        ]
