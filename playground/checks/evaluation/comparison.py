"""Two evaluations, paired on the seeds that both agents played."""

from statistics import fmean

from playground.checks.evaluation.records import Evaluation
from playground.checks.evaluation.statistics import SeedResult, difference_interval, seeds_of
from playground.world.record import Record


class Disagreement(Record):
    preset: str
    seed: int
    first: SeedResult
    second: SeedResult


class PairedComparison(Record):
    seeds: int
    first_rate: float
    """The mean of its seeds' rates, as is `second_rate`."""
    second_rate: float
    interval: tuple[float, float]
    """Of the first rate less the second, at 95%."""
    disagreements: tuple[Disagreement, ...]
    unlike: tuple[str, ...]
    """What differs between the two beside the agent, and may explain a difference."""

    @property
    def difference(self) -> float:
        return self.first_rate - self.second_rate


def compare(first: Evaluation, second: Evaluation) -> PairedComparison | None:
    """None if they share no seed. A seed of a preset with other arguments is another task, and is not shared."""
    ours, theirs = (seeds_of(each for each in one.episodes if each.played) for one in (first, second))
    plan, other = first.plan, second.plan
    presets = [
        name
        for name, source in plan.presets.items()
        if name in other.presets and source.but(faults=False) == other.presets[name].but(faults=False)
    ]
    shared = sorted(seed for seed in ours.keys() & theirs.keys() if seed[0] in presets)
    if not shared:
        return None
    differs = {
        "faults": any(plan.presets[name].faults != other.presets[name].faults for name in presets),
        "rules": any(plan.options_for(name).rules != other.options_for(name).rules for name in presets),
        "judge": plan.judge != other.judge,
        "request fields": plan.request_fields != other.request_fields,
        "scenario code or playground version": plan.presets == other.presets and plan.code != other.code,
    }
    return PairedComparison(
        seeds=len(shared),
        first_rate=fmean(ours[seed].rate for seed in shared),
        second_rate=fmean(theirs[seed].rate for seed in shared),
        interval=difference_interval([ours[seed].rate - theirs[seed].rate for seed in shared]),
        disagreements=tuple(
            Disagreement(preset=seed[0], seed=seed[1], first=ours[seed], second=theirs[seed])
            for seed in shared
            if ours[seed].rate != theirs[seed].rate
        ),
        unlike=tuple(what for what, unlike in differs.items() if unlike),
    )
