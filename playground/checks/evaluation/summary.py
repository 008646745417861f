"""An evaluation in figures. It depends on the episodes alone, and not on the order in which they finished."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean

from playground.agents.remote.stuck import CUT_OFF, GARBLED_CALL, OUTGREW_CONTEXT
from playground.checks.evaluation.records import Episode, EpisodeStage, Evaluation, Result
from playground.checks.evaluation.statistics import pass_k, percent, seeds_of, success_interval
from playground.world.record import Record

NO_CALLS_HINT = (
    "The model never called a tool. Its server may not have shown it any: llama.cpp drops the tools when the model's "
    "template has no place for them, and Ollama cuts a request that is longer than its context. Neither says so."
)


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
    """Wilson's, at 95%, with a seed's trials as one cluster."""
    rate_of_all: float | None
    """Of all the episodes that the agent played, the unscored ones too. This is the headline."""
    interval_of_all: tuple[float, float] | None
    pass_k: dict[int, float]
    """For each k, the chance that k trials of one seed all succeed."""
    tokens: tuple[int, int] | None
    """Those of the agent's prompts and of its completions, if its server counted them."""

    @property
    def played(self) -> int:
        return self.succeeded + self.failed + self.unscored

    @property
    def headline(self) -> str:
        said = "the agent played no episode"
        if self.interval_of_all:
            rate, low, high = map(percent, (self.succeeded / self.played, *self.interval_of_all))
            said = f"{self.succeeded} of {self.played} succeeded, {rate} (95% interval {low} to {high})"
        parts = [said, f"{self.unscored} of them unscored"] if self.unscored else [said]
        apart = {"server failures": self.server_failures, "scenario errors": self.scenario_errors}
        return "; ".join([*parts, *(f"left out for {what}: {count}" for what, count in apart.items() if count)])

    @property
    def details(self) -> list[str]:
        """Lines on pass^k and on tokens, where there is anything to say."""
        trials = sorted({k for k in (1, 2, 4, 8, len(self.pass_k)) if k in self.pass_k})
        lines = [", ".join(f"pass^{k} {percent(self.pass_k[k])}" for k in trials)] if len(trials) > 1 else []
        if self.tokens:
            lines.append(f"Tokens: {self.tokens[0]:,} in prompts and {self.tokens[1]:,} in completions")
        return lines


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
    hints: tuple[str, ...]
    """Likely causes that lie outside the agent."""


def summarize(evaluation: Evaluation) -> Summary:
    episodes = sorted(evaluation.episodes, key=lambda episode: episode.place)
    by_preset = {name: [each for each in episodes if each.preset == name] for name in evaluation.plan.presets}
    return Summary(
        **dict(_score(episodes)),
        planned=evaluation.plan.size,
        presets={name: _score(some) for name, some in by_preset.items()},
        stages=tuple(score for name, some in by_preset.items() for score in _stage_scores(name, some)),
        failures=_failures(episodes),
        hints=(NO_CALLS_HINT,) if evaluation.plan.agent.startswith("openai:") and _never_called(episodes) else (),
    )


def _never_called(episodes: Sequence[Episode]) -> bool:
    """And failed for no plainer reason."""
    called = any(episode.tried_a_tool or any(stage.calls for stage in episode.stages) for episode in episodes)
    causes = {episode.cause for episode in episodes if episode.result == "failed"}
    return not called and GARBLED_CALL not in causes and bool(causes - {CUT_OFF, OUTGREW_CONTEXT})


def _score(episodes: Sequence[Episode]) -> Score:
    counts = Counter(episode.result for episode in episodes)
    played = [episode for episode in episodes if episode.played]
    scored = [episode for episode in played if episode.result != "unscored"]
    tokens = [episode.tokens for episode in episodes if episode.tokens]
    return Score(
        episodes=len(episodes),
        succeeded=counts["succeeded"],
        failed=counts["failed"],
        unscored=counts["unscored"],
        server_failures=counts["server_failure"],
        scenario_errors=counts["scenario_error"],
        rate=counts["succeeded"] / len(scored) if scored else None,
        interval=success_interval(seeds_of(scored).values()) if scored else None,
        rate_of_all=counts["succeeded"] / len(played) if played else None,
        interval_of_all=success_interval(seeds_of(played).values()) if played else None,
        pass_k=pass_k(seeds_of(played).values()),
        tokens=(sum(prompts for prompts, _ in tokens), sum(replies for _, replies in tokens)) if tokens else None,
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
            stopped_in_one = each.stages and (each.result, each.stages[-1].status) != ("unscored", "passed")
            stage, name = (len(each.stages) - 1, each.stages[-1].name) if stopped_in_one else (None, "")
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
