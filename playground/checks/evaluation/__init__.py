"""Playing presets over many seeds with one agent, and summing up how it did."""

from playground.checks.evaluation.batch import Batch
from playground.checks.evaluation.records import Episode, Evaluation, Plan
from playground.checks.evaluation.shelf import delete_evaluation, evaluations
from playground.checks.evaluation.summary import FailureGroup, Score, StageScore, Summary, summarize

__all__ = [
    "Batch",
    "Episode",
    "Evaluation",
    "FailureGroup",
    "Plan",
    "Score",
    "StageScore",
    "Summary",
    "delete_evaluation",
    "evaluations",
    "summarize",
]
