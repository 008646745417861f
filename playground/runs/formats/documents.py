"""The store's documents. Format 2 only adds fields with defaults to those of format 1."""

from datetime import datetime
from typing import Any, Literal

from playground.runs.formats.base import Stored
from playground.runs.formats.boards import Efficiency
from playground.runs.formats.moves import StoredSource


class StoredVersion(Stored):
    text: str
    data: dict[str, Any]
    problem: str = ""
    line: int = 0
    readable_text: str = ""


class StoredSavedDraft(Stored):
    version: StoredVersion
    seed: int
    faults: bool
    notes: tuple[str, ...]
    chosen: int | None
    updated: datetime


class StoredLessonProgress(Stored):
    done: tuple[str, ...] = ()
    finished: bool = False


class StoredEvaluationPlan(Stored):
    presets: dict[str, StoredSource]
    agent: str
    judge: str
    servers: tuple[str, ...]
    seeds: int
    trials: int
    code: str
    rules: dict[str, Literal["playground", "bench"]] = {}
    request_fields: dict[str, Any] = {}


class StoredEvaluation(Stored):
    """Without its episodes, which are documents of their own."""

    id: str
    started: datetime
    plan: StoredEvaluationPlan


class StoredEpisodeStage(Stored):
    name: str
    status: Literal["passed", "failed", "unfinished"]
    efficiency: Efficiency | None
    calls: int
    target: int | None


class StoredEpisode(Stored):
    preset: str
    seed: int
    trial: int
    result: Literal["succeeded", "failed", "unscored", "server_failure", "scenario_error"]
    cause: str = ""
    detail: str = ""
    stages: tuple[StoredEpisodeStage, ...] = ()
    run: str | None = None
    tokens: tuple[int, int] | None = None
    tried_a_tool: bool = False


class StoredLastTurn(Stored):
    refused: tuple[str, ...] = ()
    exchanges: tuple[dict[str, Any], ...] = ()
