"""Playing presets over many seeds with one agent, and summing up how it did."""

from playground.checks.evaluation.batch import Batch
from playground.checks.evaluation.records import Episode, Evaluation, EvaluationPlan
from playground.checks.evaluation.store import delete_evaluation, evaluations
from playground.checks.evaluation.summary import FailureGroup, Score, StageScore, Summary, summarize

__all__ = [
    "Batch",
    "Episode",
    "Evaluation",
    "EvaluationPlan",
    "FailureGroup",
    "Score",
    "StageScore",
    "Summary",
    "delete_evaluation",
    "evaluations",
    "summarize",
]
