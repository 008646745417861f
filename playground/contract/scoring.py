"""Stages that add counts up, where others take the minimum of verdicts."""

from playground.contract.goals import BadVerdictError, whole_number
from playground.contract.stages import BaseTaskStage
from playground.world.scene import Scene


class BaseScoringStage(BaseTaskStage):
    """Its `combine_stage_completion` gets `score_goals` and the log's verdict, and either may be a count above 1."""

    def score_goals(self, scene: Scene) -> int:
        raise NotImplementedError(f"{type(self).__name__} must define score_goals(self, scene).")


def checked_score(method: object, value: object) -> int:
    """`value` as a verdict or a count."""
    if (number := whole_number(value)) is not None and number >= -1:
        return number
    raise BadVerdictError(method, value)
