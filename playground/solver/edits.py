"""Finding out that a stage waits for an edit of the attributes which has already been made."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from playground.engine.events import Called
from playground.engine.moves import PASS, Call, Move
from playground.engine.state import State
from playground.engine.step import step
from playground.engine.turn import events_of
from playground.solver.effort import Effort
from playground.solver.guesses import Guesses
from playground.solver.search import ways_to_pass
from playground.world.ideal import IDEAL

STEPS = 6000


@dataclass(frozen=True)
class AppliedEdit:
    attribute: str
    value: Any
    present: bool
    """Whether the attribute holds the value, so that the edit is to add it."""
    moves: tuple[Move, ...]
    """They end with the call that would make the edit."""
    refusal: str

    def __str__(self) -> str:
        edit, state = ("added to", "there") if self.present else ("removed from", "gone")
        return (
            f'It waits for "{self.value}" to be {edit} {self.attribute}, but that is already {state}, '
            f"so {self.moves[-1]} is refused ({self.refusal.rstrip('.')})."
        )


def applied_edit(entry: State) -> AppliedEdit | None:
    """An edit that is refused now, and that would pass the active stage in one call if it were first undone."""
    if not entry.slots[entry.index].stage.global_parameters.additive_stage:
        return None
    opening = (PASS,) if entry.hidden else ()
    entry = step(entry, PASS, IDEAL, planning=True).state if entry.hidden else entry
    effort = Effort(STEPS, mishaps=[])
    for attribute, value in _edits_named(entry):
        values = entry.attributes[attribute]
        undone = [other for other in values if other != value] if value in values else [*values, value]
        before = entry.but(attributes={**entry.attributes, attribute: undone})
        for way in ways_to_pass(before, effort, most_calls=1):
            restored = (value in way.end.attributes[attribute]) == (value in values)
            if restored and (refusal := _refusal(entry, way.calls[0])) is not None:
                return AppliedEdit(attribute, value, value in values, (*opening, *way.moves), refusal)
    return None


def _edits_named(entry: State) -> Iterator[tuple[str, str]]:
    """Each list among the attributes with each text that the stage holds. The lists that it names go first."""
    texts = Guesses(entry).own_texts
    lists = [name for name, values in entry.attributes.items() if isinstance(values, list | tuple)]
    return ((name, text) for name in sorted(lists, key=lambda name: name not in texts) for text in texts)


def _refusal(state: State, call: Call) -> str | None:
    (called,) = events_of(Called, step(state, call, IDEAL, planning=True).events)
    return None if called.ok else called.message
