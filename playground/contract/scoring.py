"""Stages that add counts up, where others take the minimum of verdicts."""

from numbers import Integral

from playground.contract.goals import BadVerdictError
from playground.contract.stages import BaseTaskStage
from playground.world.scene import Scene


class ScoringStage(BaseTaskStage):
    """Its `combine_stage_completion` gets `score_goals` and the log's verdict, and either may be a count above 1."""

    def score_goals(self, scene: Scene) -> int:
        raise NotImplementedError(f"{type(self).__name__} must define score_goals(self, scene).")


def checked_score(method: object, value: object) -> int:
    """`value` as a verdict or a count."""
    if isinstance(value, Integral) and int(value) >= -1:
        return int(value)
    raise BadVerdictError(method, value)
