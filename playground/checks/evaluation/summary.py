"""An evaluation in figures. It depends on the episodes alone, and not on the order in which they finished."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean

from playground.checks.evaluation.records import Episode, EpisodeStage, Evaluation, Result
from playground.world.record import Record

CONFIDENCE = 0.95


class Score(Record):
    episodes: int
    """All that were played: the sum of the next five."""
    succeeded: int
    failed: int
    unscored: int
    server_failures: int
    scenario_errors: int
    rate: float | None
    """Of the episodes that succeeded or failed. None if there are none, as is `interval`."""
    interval: tuple[float, float] | None
    """Wilson's, at 95%."""


class StageScore(Record):
    preset: str
    stage: int
    """Its index in the prepared list."""
    name: str
    reached: int
    optimal: int
    acceptable: int
    unassessed: int
    failed: int
    mean_calls: float | None
    """Over the episodes that passed it, as is `mean_target`."""
    mean_target: float | None


class FailureGroup(Record):
    """Episodes that did not succeed, and ended in one stage for one cause."""

    preset: str
    stage: int | None
    """None if the scenario did not start."""
    name: str
    result: Result
    cause: str
    count: int
    example: str
    """What happened in the first of them."""
    seeds: tuple[int, ...]
    runs: tuple[str | None, ...]
    """One for each of `seeds`."""


class Summary(Score):
    planned: int
    presets: dict[str, Score]
    stages: tuple[StageScore, ...]
    failures: tuple[FailureGroup, ...]
    """The agent's own first, and of those the commonest."""


def summarize(evaluation: Evaluation) -> Summary:
    episodes = sorted(evaluation.episodes, key=lambda episode: episode.place)
    by_preset = {name: [each for each in episodes if each.preset == name] for name in evaluation.plan.presets}
    return Summary(
        **dict(_score(episodes)),
        planned=evaluation.plan.size,
        presets={name: _score(some) for name, some in by_preset.items()},
        stages=tuple(score for name, some in by_preset.items() for score in _stage_scores(name, some)),
        failures=_failures(episodes),
    )


def wilson(successes: int, total: int) -> tuple[float, float]:
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    centre = (successes + z * z / 2) / (total + z * z)
    half = z * sqrt(successes * (total - successes) / total + z * z / 4) / (total + z * z)
    return 0.0 if successes == 0 else centre - half, 1.0 if successes == total else centre + half


def _score(episodes: Sequence[Episode]) -> Score:
    counts = Counter(episode.result for episode in episodes)
    scored = counts["succeeded"] + counts["failed"]
    return Score(
        episodes=len(episodes),
        succeeded=counts["succeeded"],
        failed=counts["failed"],
        unscored=counts["unscored"],
        server_failures=counts["server_failure"],
        scenario_errors=counts["scenario_error"],
        rate=counts["succeeded"] / scored if scored else None,
        interval=wilson(counts["succeeded"], scored) if scored else None,
    )


def _stage_scores(preset: str, episodes: Sequence[Episode]) -> list[StageScore]:
    """Seeds may differ in their stages, so a row is one place in the list with one name."""
    reached: dict[tuple[int, str], list[EpisodeStage]] = defaultdict(list)
    for episode in episodes:
        for index, stage in enumerate(episode.stages):
            stopped = stage.status == "unfinished" and episode.result == "failed"
            reached[index, stage.name].append(stage.but(status="failed") if stopped else stage)
    scores = []
    for (index, name), stages in sorted(reached.items()):
        passed = [stage for stage in stages if stage.status == "passed"]
        targets = [stage.target for stage in passed if stage.target is not None]
        grades = Counter(stage.efficiency for stage in passed)
        scores.append(
            StageScore(
                preset=preset,
                stage=index,
                name=name,
                reached=len(stages),
                optimal=grades["OPTIMAL"],
                acceptable=grades["ACCEPTABLE"],
                unassessed=grades["UNASSESSED"],
                failed=sum(stage.status == "failed" for stage in stages),
                mean_calls=fmean(stage.calls for stage in passed) if passed else None,
                mean_target=fmean(targets) if targets else None,
            )
        )
    return scores


def _failures(episodes: Sequence[Episode]) -> tuple[FailureGroup, ...]:
    alike: dict[tuple[str, int | None, str, Result, str], list[Episode]] = defaultdict(list)
    for each in episodes:
        if each.result != "succeeded":
            stage, name = (len(each.stages) - 1, each.stages[-1].name) if each.stages else (None, "")
            alike[each.preset, stage, name, each.result, each.cause].append(each)
    groups = [
        FailureGroup(
            preset=preset,
            stage=stage,
            name=name,
            result=result,
            cause=cause,
            count=len(some),
            example=some[0].detail,
            seeds=tuple(each.seed for each in some),
            runs=tuple(each.run for each in some),
        )
        for (preset, stage, name, result, cause), some in alike.items()
    ]
    return tuple(sorted(groups, key=lambda group: (group.result != "failed", -group.count)))
