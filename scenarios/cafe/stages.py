"""The step of a drink that the scene cannot show."""

from typing import Any

from playground import BaseTaskStage, EmptyInstruction, ItemName, Log, OneShotFailure, StageErrorParameters, StageInput


class Brew(BaseTaskStage):
    """Brew is pressed while one capsule is the last to have gone into the machine. Another flavour fails it.

    A full cup looks the same whatever is in it, so only the log can tell.
    """

    target_tool_calls = 1
    max_tool_calls = 6

    def __init__(self, capsule: ItemName) -> None:
        self.capsule = capsule
        super().__init__(
            [],
            f"The drink is brewed from {capsule}.",
            StageInput(EmptyInstruction(), flag_answer_to_user=False),
            error_parameters=StageErrorParameters([OneShotFailure()]),
        )

    def verif_log_completion(self, stage_log: list[Log], full_log: list[Log]) -> int:
        if not any(entry.function == "press" for entry in stage_log):
            return 0
        loaded = [entry.content[0] for entry in full_log if entry.function == "put" and entry.content[1] == "machine"]
        return 1 if loaded[-1:] == [self.capsule] else -1

    def _to_spec_arguments(self) -> dict[str, Any]:
        return {"capsule": self.capsule}
