"""The checker's way through a run: one leg for each stage that needs a move."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property, reduce
from itertools import groupby

from playground.engine.moves import Budget, Inject, Move
from playground.engine.state import StageRow, State
from playground.engine.step import step
from playground.solver import Way
from playground.world.ideal import IDEAL
from playground.world.scene import Scene


@dataclass(frozen=True)
class Leg:
    way: Way
    proven: bool = False
    """Whether no shorter way passes the stage from this entry."""
    passed: bool = True
    """False if the stage was skipped."""
    fresh: bool = False
    """Whether no search may go back past its entry, since the stage before it has an error."""
    after_unpassed_stage: bool = False
    """Whether its scene lacks the work of a skipped stage, so that its count of calls means little."""
    faulty: bool = False
    """Whether the stage was not passed as it is declared."""

    @property
    def entry(self) -> State:
        return self.way.states[0]

    @property
    def index(self) -> int:
        return self.entry.index

    @property
    def next_index(self) -> int:
        """The stages between the two are already satisfied."""
        end = self.way.end
        return end.index if end.outcome == "running" else len(end.slots)

    @property
    def row(self) -> StageRow:
        return self.entry.slots[self.index].row

    @property
    def is_sound(self) -> bool:
        """Whether it passes its stage as declared, from a scene that lacks no earlier work."""
        return not (self.faulty or self.after_unpassed_stage)

    @cached_property
    def scene_left(self) -> Scene:
        """The scene after its last move, before any reset or transition."""
        last = cut_after(self.way.states[-1], self.index)
        return step(last, self.way.moves[-1], IDEAL, planning=True).state.scene

    @property
    def scenes(self) -> list[Scene]:
        """On entry, and after each move."""
        return [*(state.scene for state in self.way.states), self.scene_left]


@dataclass
class Route:
    start: State
    legs: list[Leg] = field(default_factory=list)

    @property
    def end(self) -> State:
        return self.legs[-1].way.end if self.legs else self.start

    def moves_to(self, index: int) -> list[Move]:
        """Up to the entry of a stage, or as near as the route gets."""
        return [move for leg in self.legs if leg.index < index for move in leg.way.moves]

    def leg_at(self, index: int) -> Leg | None:
        place = bisect_left(self.legs, index, key=lambda leg: leg.index)
        return next((leg for leg in self.legs[place : place + 1] if leg.index == index), None)

    def interactions(self) -> list[list[Leg]]:
        return [list(legs) for _, legs in groupby(self.legs, lambda leg: leg.row.interaction)]


def cut_after(state: State, index: int) -> State:
    """`state` in a run that ends with stage `index`."""
    return state.but(slots=state.slots[: index + 1])


def with_raised_limit(entry: State, way: Way) -> Way:
    """`way`, after a move that makes room for it."""
    row = entry.slots[entry.index].row
    budget = Budget(stage=row.id, target=row.target, limit=len(way.calls))
    text = "The checker raises this stage's limit, to go on to the next."
    return played(entry, [Inject(what="budget", text=text, raises=(budget,)), *way.moves])


def played(state: State, moves: Iterable[Move]) -> Way:
    return reduce(Way.making, moves, Way((), (), state))
