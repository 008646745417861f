"""The errors that an author's declarations can cause."""

from collections.abc import Iterable
from difflib import get_close_matches


class ScenarioError(ValueError):
    """A scenario breaks a rule, or cannot be loaded. The message names the cause and the mend."""

    def __init__(self, *args: object, about: str = "") -> None:
        super().__init__(*args)
        self.about = about
        """The value at fault, whose line is marked in a scenario file."""
        self.location = ""
        """The file and line of the Python at fault, where no traceback gives them and the catalog has found them."""

    def _located(self, message: str) -> str:
        return f"{message} ({self.location})" if self.location else message


class DeclarationError(ScenarioError):
    """An object of the author's is wrong by itself. `problem` says how, without naming it."""

    def __init__(self, name: str, problem: str) -> None:
        super().__init__(name, problem)
        self.name, self.problem = name, problem

    def __str__(self) -> str:
        return f"{self.name}: {self.problem}"


class NothingToVerifyError(DeclarationError):
    """An action stage has neither goals nor a log verifier."""


class NoBudgetError(DeclarationError):
    """A stage has neither a target nor a limit."""


class BlankInstructionError(ScenarioError):
    """An instruction of the user's has no text."""


class UnsavableError(DeclarationError):
    """An object cannot be turned into a spec."""

    def __str__(self) -> str:
        return f"{self.name} cannot be saved: {self.problem}"


class StageError(ScenarioError):
    """One stage of a list breaks a rule. `index` is its place in that list."""

    def __init__(self, index: int, name: str, problem: str) -> None:
        super().__init__(index, name, problem)
        self.index, self.name, self.problem = index, name, problem

    def __str__(self) -> str:
        return self._located(f"Stage {self.index + 1} ({self.name}): {self.problem}")


class BadNameError(StageError):
    """A stage names what no scene of its task has. `word` is that name, or the class that asks for it."""

    def __init__(self, index: int, name: str, problem: str, word: str = "") -> None:
        super().__init__(index, name, problem)
        self.word = word


class StartingSceneError(ScenarioError):
    """The starting scene cannot work. `path` leads to the declaration at fault, as in `("items", "jam", "at")`."""

    def __init__(self, problem: str, path: tuple[str, ...] = ()) -> None:
        super().__init__(problem, path)
        self.problem, self.path = problem, path

    def __str__(self) -> str:
        return self._located(f"The starting scene cannot be laid out: {self.problem}")


def suggest(word: object, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known word, or else lists them."""
    by_lower = {name.lower(): name for name in known}
    if nearest := get_close_matches(str(word).lower()[:80], by_lower, n=1):
        return f'Did you mean "{by_lower[nearest[0]]}"?'
    return f"Choose from: {', '.join(by_lower.values())}." if by_lower else "There are none."
