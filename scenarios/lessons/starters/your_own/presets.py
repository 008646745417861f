"""Your scenario. It runs as it stands, so change one thing at a time and watch the page."""

from playground import At, BaseTask, GoalStage, InitializationParameters


class MyTask(BaseTask):
    """Say in one sentence what this scenario puts to the test."""

    name = "My scenario"
    environment = "color_sorting"

    def __init__(self) -> None:
        super().__init__()
        # Each colour gets a tray, such as green_tray. Cubes are numbered: green_cube_1, green_cube_2.
        self.initialization_parameters = InitializationParameters(
            {"colors": ["green", "yellow"], "composition": {"table": {"green": 2, "yellow": 1}}}
        )
        self.stages = [
            GoalStage([At("green_cube_1", "green_tray")], "Put green_cube_1 in the green tray."),
        ]
