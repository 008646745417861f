"""Intervals and pass^k. The trials of one seed share a scene and a task, so the seed is the unit of evidence."""

from collections.abc import Collection, Iterable, Sequence
from math import comb, sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

from playground.checks.evaluation.records import Episode

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


class SeedResult(NamedTuple):
    successes: int
    trials: int

    @property
    def rate(self) -> float:
        return self.successes / self.trials


def seeds_of(episodes: Iterable[Episode]) -> dict[tuple[str, int], SeedResult]:
    """By preset and seed."""
    found: dict[tuple[str, int], SeedResult] = {}
    for episode in episodes:
        successes, trials = found.get((episode.preset, episode.seed), (0, 0))
        found[episode.preset, episode.seed] = SeedResult(successes + (episode.result == "succeeded"), trials + 1)
    return found


def wilson(successes: float, total: float) -> tuple[float, float]:
    centre = (successes + _Z**2 / 2) / (total + _Z**2)
    half = _Z * sqrt(successes * (total - successes) / total + _Z**2 / 4) / (total + _Z**2)
    return 0.0 if successes == 0 else centre - half, 1.0 if successes == total else centre + half


def success_interval(seeds: Collection[SeedResult]) -> tuple[float, float]:
    """Wilson's interval, with the seeds as its sample. Where their trials differ in number, Kish's effective size."""
    episodes = sum(seed.trials for seed in seeds)
    size = episodes**2 / sum(seed.trials**2 for seed in seeds)
    return wilson(sum(seed.successes for seed in seeds) / episodes * size, size)


def pass_k(seeds: Collection[SeedResult]) -> dict[int, float]:
    """For each k, the mean over the seeds with at least k trials of the share of k-subsets that all succeeded."""
    return {
        k: fmean(comb(seed.successes, k) / comb(seed.trials, k) for seed in seeds if seed.trials >= k)
        for k in range(1, max((seed.trials for seed in seeds), default=0) + 1)
    }


def difference_interval(differences: Sequence[float]) -> tuple[float, float]:
    """For the mean of paired differences of rates. It is Bonett and Price's: one pair is added on each side."""
    size = len(differences) + 2
    centre = sum(differences) / size
    half = _Z * sqrt(((sum(each**2 for each in differences) + 2) / size - centre**2) / size)
    return max(-1.0, centre - half), min(1.0, centre + half)


def percent(share: float) -> str:
    """A whole percentage, with as many decimals as keep "0%" for none and "100%" for all."""
    texts = (f"{share:.{decimals}%}" for decimals in range(7))
    return next((text for text in texts if 0 < float(text[:-1]) < 100), f"{share:.0%}")
