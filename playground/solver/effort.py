"""What a search may spend, what it has learnt, and what it finds."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import inf
from time import monotonic

from playground.engine.authors import AuthorError, TimeLimitError
from playground.engine.moves import Call, Move
from playground.engine.state import State
from playground.engine.step import step
from playground.solver.lower_bounds import Guide
from playground.solver.sieve import Sieve
from playground.world.ideal import IDEAL


@dataclass(frozen=True)
class Mishap:
    """An author's code raised at the last of these moves, which begin where the stage's search began."""

    moves: tuple[Move, ...]
    error: AuthorError


@dataclass
class Effort:
    """How many steps a search may still try. Searches that share one share the bound."""

    steps: int
    exhaustive: bool = True
    """Turns False once anything is left untried. Only while it is True does finding nothing prove anything."""
    mishaps: list[Mishap] | None = None
    """Given a list, a search notes there where an author's code raises, and goes on."""
    motions: defaultdict[str, set[int]] = field(default_factory=lambda: defaultdict(set))
    """How many motions each tool was seen to make in one call."""
    guides: dict[Hashable, Guide | None] = field(default_factory=dict)
    """Each stage's, worked out at most once."""
    sieve: Sieve = field(default_factory=Sieve)
    looking_ahead: bool = False
    """Whether a way through the stage at hand is known, so that only a quick look at the next ones is wanted."""
    deadline: float = inf
    """On the monotonic clock. It ends a search whose steps are far slower than its bound allows for."""

    def spend(self) -> bool:
        self.steps = self.steps - 1 if monotonic() < self.deadline else -1
        self.exhaustive &= self.steps >= 0
        return self.steps >= 0

    def note(self, moves: tuple[Move, ...], error: AuthorError) -> None:
        if self.mishaps is None:
            raise error
        self.exhaustive = False
        if isinstance(error, TimeLimitError):
            self.deadline = -inf
        if all(str(known.error) != str(error) for known in self.mishaps[:10]):
            self.mishaps.append(Mishap(moves, error))

    def is_refusal(self, move: Move, error: AuthorError) -> bool:
        """Whether a tool raised that has run with other arguments. Where all are guesses, that only refuses these."""
        return isinstance(move, Call) and error.what == f"The tool {move.name}" and move.name in self.motions

    @contextmanager
    def noting(self, *moves: Move) -> Iterator[None]:
        try:
            yield
        except AuthorError as error:
            self.note(moves, error)


@dataclass(frozen=True)
class Way:
    """Moves that pass a stage. `states` holds the state before each, and `end` the one after the last."""

    moves: tuple[Move, ...]
    states: tuple[State, ...]
    end: State

    @property
    def calls(self) -> list[Call]:
        return [move for move in self.moves if isinstance(move, Call)]

    def then(self, move: Move, after: State) -> "Way":
        return Way((*self.moves, move), (*self.states, self.end), after)

    def making(self, move: Move) -> "Way":
        return self.then(move, step(self.end, move, IDEAL, planning=True).state)
