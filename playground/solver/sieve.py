"""Learning which guessed values a tool knows, so that a search does not try the others in every state.

A value is unknown if the tool refuses it just as it refuses nonsense. Refusals are only compared, and never read.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from itertools import islice, product
from typing import Any

from playground.contract.arguments import Parameter
from playground.engine.authors import AuthorError
from playground.engine.events import Called
from playground.engine.moves import Call
from playground.engine.turn import Step
from playground.solver.guesses import Guesses

NONSENSE = "qzx"
MAX_PROBES = 12
"""How many values of its other parameters a tool is tried with, to learn about one."""
_RAN = "ran"

Attempt = Callable[[Call], Step | None]
"""Makes a call in one state. None once the search has no steps left."""
Options = dict[str, list[Any]]
"""The values to try for each of a tool's parameters."""


class Sieve:
    def __init__(self) -> None:
        self._known: defaultdict[Hashable, dict[str, bool]] = defaultdict(dict)
        """For a parameter in some circumstances, whether the tool knows each value. Any text goes if nonsense does."""
        self._blanket: set[tuple[str, str]] = set()
        """Each tool's refusals that were seen to be the same for every value, as for an empty gripper."""

    def sift(
        self, bare: Call, options: Options, guessed: list[Parameter], guesses: Guesses, attempt: Attempt
    ) -> Options:
        """`options` without the values of the `guessed` parameters that are not worth trying.

        `bare` is the call without its arguments. A parameter of which nothing can be learnt in this state gets none.
        """
        known = {each.name: self._known[bare.name, bare.robot, each.name, guesses.circumstances] for each in guessed}

        def kept(unsifted: int) -> Options:
            return options | {
                each.name: _kept(each, options, known[each.name], guesses)
                if known[each.name]
                else options[each.name][:unsifted]
                for each in guessed
            }

        for name in (*known, *list(known)[:-1]):  # A tool may check its parameters in any order.
            if known[name].get(NONSENSE) or all(value in known[name] for value in options[name]):
                continue
            others = kept(unsifted=1) | {name: [NONSENSE]}
            for values in islice(product(*others.values()), MAX_PROBES):
                probe = bare.but(arguments=dict(zip(others, values, strict=True)))
                if self._learns(probe, name, options[name], known[name], attempt):
                    break
        return kept(unsifted=0)

    def _learns(self, probe: Call, name: str, values: list[str], known: dict[str, bool], attempt: Attempt) -> bool:
        """Vary one argument of `probe`, in which it is nonsense. Returns whether that told any values apart."""
        nonsense = _outcome(attempt, probe)
        if nonsense == _RAN:
            known[NONSENSE] = True
            return True
        if (probe.name, nonsense) in self._blanket:
            return False
        control = [value for value in values if known.get(value)][:1]
        differs = {
            value: _outcome(attempt, probe.but(arguments={**probe.arguments, name: value}))
            != nonsense.replace(NONSENSE, value)
            for value in (*control, *(value for value in values if value not in known))
        }
        if any(differs.values()):
            known.update(differs | known)
        elif NONSENSE not in nonsense:
            self._blanket.add((probe.name, nonsense))
        return any(differs.values())


def _kept(parameter: Parameter, options: Options, known: Mapping[str, bool], guesses: Guesses) -> list[Any]:
    if known.get(NONSENSE):
        return guesses.free_text(parameter)
    related = {value for family in guesses.families if any(map(known.get, family)) for value in family}
    return [value for value in options[parameter.name] if known.get(value) or value in related]


def _outcome(attempt: Attempt, call: Call) -> str:
    try:
        result = attempt(call)
    except AuthorError as error:
        return error.problem
    called = result and result.events[0]
    if result is None or not isinstance(called, Called):
        return ""
    return _RAN if called.ok or result.motions else called.message
