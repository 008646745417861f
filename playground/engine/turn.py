"""A step while it is being worked out, and its result."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

from playground.engine.events import Event, Verified
from playground.engine.state import Slot, State
from playground.world.primitives import MotionResult, Primitive, World
from playground.world.scene import Scene


class RefusedError(Exception):
    """The move is not possible now. It makes no step and is not counted. The message names the ways on."""


@dataclass(frozen=True)
class Motion:
    before: Scene
    primitive: Primitive
    outcome: MotionResult

    def without_clip(self) -> "Motion":
        return Motion(self.before, self.primitive, MotionResult(self.outcome.scene, self.outcome.failure))


@dataclass(frozen=True)
class Step:
    state: State
    events: tuple[Event, ...]
    motions: tuple[Motion, ...]
    verified: tuple[Scene, ...] = ()
    """The scene that each `Verified` event speaks of."""


_Event = TypeVar("_Event")


def events_of(kind: type[_Event], events: "tuple[Event, ...] | list[Event]") -> list[_Event]:
    return [event for event in events if isinstance(event, kind)]


@dataclass
class Turn:
    """The only mutable thing in the engine. It lives for one step, and is dropped if that step raises."""

    state: State
    world: World
    planning: bool = False
    events: list[Event] = field(default_factory=list)
    motions: list[Motion] = field(default_factory=list)
    verified: list[Scene] = field(default_factory=list)

    @property
    def slot(self) -> Slot:
        return self.state.slots[self.state.index]

    @property
    def stage_id(self) -> int | None:
        return self.slot.row.id if self.state.active else None

    def update(self, **changes: Any) -> None:
        self.state = self.state.but(**changes)

    def update_slot(self, slot: Slot) -> None:
        self.state = self.state.with_slot(self.state.index, slot)

    def update_row(self, **changes: Any) -> None:
        self.update_slot(self.slot.with_row(**changes))

    def new_id(self) -> int:
        self.update(next_id=self.state.next_id + 1)
        return self.state.next_id - 1

    def emit(self, event: Event) -> None:
        self.events.append(event)
        if isinstance(event, Verified):
            self.verified.append(self.state.scene)

    def result(self) -> Step:
        return Step(self.state, tuple(self.events), tuple(self.motions), tuple(self.verified))
