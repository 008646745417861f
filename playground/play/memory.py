"""What the robot remembers of the user's words. It is kept with the steps, so it rewinds and reopens with the run."""

from collections.abc import Iterator
from contextlib import suppress

from pydantic import ValidationError

from playground.engine.run import Node
from playground.language import Context, Order, Rule, Wish
from playground.world.record import Record


class Asked(Record):
    """A request that the robot took on, as it last read it."""

    id: int | None
    """Of its injection. None if it was carried out as a plan, within stages that were there already."""
    work: int | None = None
    """The id of that plan."""
    text: str
    order: Order
    wishes: tuple[Wish, ...]
    summary: str
    before: Context
    """The context that it was read in."""
    after: Context
    follows: int | None = None
    """The id of the request before it, if that was unfinished, and so may yet come to mean something else."""
    objects: dict[str, str] = {}
    """Where things were in the scene that it was read against."""
    lasting: bool = False
    """Whether it describes a state, as "empty the tray" does and "swap them" does not."""
    linked: bool = False
    answered: bool = False
    """Whether a completion answer follows it."""


class Memo(Record):
    """What one step adds to the memory."""

    context: Context | None = None
    """For the next line. It holds the standing rules."""
    asked: Asked | None = None


def memos(node: Node) -> Iterator[Memo]:
    """Newest first. One that is damaged is passed over, since the run itself needs none."""
    for each in node.ancestry():
        if each.note.memo is not None:
            with suppress(ValidationError):
                yield Memo.model_validate(each.note.memo)


def context_at(node: Node) -> Context:
    return next((memo.context for memo in memos(node) if memo.context), Context())


def rules_at(node: Node) -> tuple[Rule, ...]:
    return context_at(node).rules


def requests_at(node: Node) -> list[Asked]:
    """Each as it was last read, in the order that they were made."""
    found: dict[tuple[int | None, int | None], Asked] = {}
    for memo in reversed(list(memos(node))):
        if memo.asked:
            found[memo.asked.id, memo.asked.work] = memo.asked
    return list(found.values())
