"""Learning which guessed values a tool knows, so that a search does not try the others in every state.

A value is unknown if the tool refuses it just as it refuses nonsense. Refusals are compared, and never read.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from itertools import islice, product
from typing import Any

from playground.contract.arguments import Parameter
from playground.engine.authors import AuthorError, TimeLimitError
from playground.engine.events import Called
from playground.engine.moves import Call
from playground.engine.turn import Step
from playground.solver.guesses import Guesses

NONSENSE = "qzx"
MAX_PROBES = 12
"""How many values of its other parameters a tool is tried with, to learn about one."""
_RAN, _RAISED = "ran", "raised"

Attempt = Callable[[Call], Step | None]
"""Makes a call in one state. None once the search has no steps left."""
Options = dict[str, list[Any]]
"""The values to try for each of a tool's parameters."""


def ran(result: Step) -> bool:
    """False for a call that was refused before it moved anything."""
    called = result.events[0]
    return isinstance(called, Called) and (called.ok or bool(result.motions))


@dataclass
class _Knowledge:
    """Of one parameter."""

    known: set[str] = field(default_factory=set)
    unknown: set[str] = field(default_factory=set)
    """Refused by name, as nonsense is."""
    raising: set[str] = field(default_factory=set)
    takes_any: bool = False
    tried: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """The values tried under each refusal that names none, as for an empty gripper. They may do in another state."""

    def open(self, values: list[str]) -> list[str]:
        settled = self.known | self.unknown | self.raising
        return [] if self.takes_any else [value for value in values if value not in settled]

    def kept(self, parameter: Parameter, values: list[str], guesses: Guesses) -> list[str]:
        if self.takes_any:
            return guesses.free_text(parameter)
        related = {value for family in guesses.families if not self.known.isdisjoint(family) for value in family}
        return [value for value in values if value in self.known or (value in related and value not in self.raising)]

    def learn(self, values: list[str], outcome: Callable[[str], str]) -> bool:
        """Try nonsense, and then the values that are still open. Returns whether any value is newly known."""
        nonsense, before = outcome(NONSENSE), len(self.known)
        if nonsense == _RAN:
            self.takes_any = True
            return True
        outcomes = {value: outcome(value) for value in self.open(values) if value not in self.tried[nonsense]}
        alike = {value for value, said in outcomes.items() if said == nonsense.replace(NONSENSE, value)}
        raising = {value for value, said in outcomes.items() if said == _RAISED} - alike
        self.known |= outcomes.keys() - alike - raising
        # With nothing else to try, the search is to meet what the tool raises.
        (self.raising if self.known else self.known).update(raising)
        if NONSENSE not in nonsense:
            self.tried[nonsense] |= alike
        elif self.known:
            self.unknown |= alike
        return len(self.known) > before


class Sieve:
    def __init__(self) -> None:
        self._knowledge: defaultdict[Hashable, _Knowledge] = defaultdict(_Knowledge)

    def sift(
        self, bare: Call, options: Options, guessed: list[Parameter], guesses: Guesses, attempt: Attempt
    ) -> Options:
        """`options` with only those values of the `guessed` parameters that the tool is known to know.

        `bare` is the call without its arguments.
        """
        knowledge = {each.name: self._knowledge[bare.name, each.name, guesses.circumstances] for each in guessed}

        def kept() -> Options:
            return options | {
                each.name: knowledge[each.name].kept(each, options[each.name], guesses) for each in guessed
            }

        def learns_of(name: str) -> bool:
            if not knowledge[name].open(options[name]):
                return False
            others = {other: values or options[other][:1] for other, values in kept().items() if other != name}
            for values in islice(product(*others.values()), 1 if knowledge[name].known else MAX_PROBES):
                probe = bare.but(arguments=dict(zip(others, values, strict=True)))
                if knowledge[name].learn(options[name], partial(_outcome, attempt, probe, name)):
                    return True
            return False

        while any(map(learns_of, knowledge)):  # A tool may check its parameters in any order.
            pass
        return kept()


def _outcome(attempt: Attempt, probe: Call, name: str, value: str) -> str:
    try:
        result = attempt(probe.but(arguments={**probe.arguments, name: value}))
    except TimeLimitError:
        raise
    except AuthorError:
        return _RAISED
    called = result.events[0] if result else None
    if result is None or not isinstance(called, Called):
        return ""
    return _RAN if ran(result) else called.message
