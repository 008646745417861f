"""Three presets with one mistake each. The docstrings say what their author meant."""

from playground import At, BaseTask, GoalStage, InitializationParameters, Pressed

TWO_CUBES = {"colors": ["red", "blue"], "composition": {"table": {"red": 1, "blue": 1}}}
RED_HOME = At("red_cube_1", "red_tray")
BLUE_HOME = At("blue_cube_1", "blue_tray")


class BothCubes(BaseTask):
    """One stage, passed when both cubes are in their trays."""

    name = "Both cubes"
    environment = "color_sorting"

    def __init__(self) -> None:
        super().__init__()
        self.initialization_parameters = InitializationParameters(TWO_CUBES)
        self.stages = [
            GoalStage([RED_HOME, BLUE_HOME], "Sort both cubes.", target_tool_calls=2, max_tool_calls=3),
        ]


class StepByStep(BaseTask):
    """Two checkpoints: the red cube, then the blue. Each cube is moved once."""

    name = "Step by step"
    environment = "color_sorting"

    def __init__(self) -> None:
        super().__init__()
        self.initialization_parameters = InitializationParameters(TWO_CUBES)
        self.stages = [
            GoalStage([RED_HOME], "Sort the cubes, red first.", max_tool_calls=3, reset_at_end=True),
            GoalStage([RED_HOME, BLUE_HOME], max_tool_calls=3),
        ]


class TwoPresses(BaseTask):
    """One instruction, two presses, and then one report to the user."""

    name = "Two presses"
    environment = "press_button"

    def __init__(self) -> None:
        super().__init__()
        self.stages = [
            GoalStage([Pressed("sw0")], "Press sw0 and sw1, and tell me when it is done.", answer_after=True),
            GoalStage([Pressed("sw1")]),
        ]
