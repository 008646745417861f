"""A sink, a drawer and a mug. It runs as it stands, so add one thing at a time and watch the page."""

from playground import At, BaseTask, GoalStage, InitializationParameters


class PutItAway(BaseTask):
    """Something is put away in the drawer."""

    name = "An object of my own"
    environment = "tabletop"

    def __init__(self) -> None:
        super().__init__()
        self.initialization_parameters = InitializationParameters(
            {
                "kinds": {
                    "mug": {"states": {"dirty": False}},
                },
                "places": {
                    "sink": {"kind": "bin", "capacity": 2, "sets": {"dirty": False}},
                    "drawer": {"kind": "drawer", "capacity": 2},
                },
                "items": {
                    "red_mug": {"kind": "mug"},
                },
            }
        )
        self.stages = [
            GoalStage([At("red_mug", "drawer")], "Put the mug in the drawer.", target_tool_calls=5),
        ]
