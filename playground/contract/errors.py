"""The errors that an author's declarations can cause."""

from collections.abc import Iterable
from difflib import get_close_matches


class ScenarioError(ValueError):
    """A scenario breaks a rule, or cannot be loaded. The message names the cause and the mend."""


class StageError(ScenarioError):
    """One stage of a list breaks a rule. `index` is its place in that list."""

    def __init__(self, index: int, name: str, problem: str) -> None:
        super().__init__(index, name, problem)
        self.index, self.name, self.problem = index, name, problem

    def __str__(self) -> str:
        return f"Stage {self.index + 1} ({self.name}): {self.problem}"


def suggest(word: object, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else lists them."""
    by_lower = {name.lower(): name for name in known}
    if nearest := get_close_matches(str(word).lower()[:80], by_lower, n=1):
        return f'Did you mean "{by_lower[nearest[0]]}"?'
    return f"Choose from: {', '.join(by_lower.values())}." if by_lower else "There are none."
