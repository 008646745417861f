"""What a typed line can mean."""

from typing import Literal

from playground.contract.questions import SceneQuestion
from playground.world.record import Record

Action = Literal["stop", "withdraw", "wait", "carry_on", "undo", "start_over", "status", "help"]


class Quota(Record):
    """At least `count` of these cubes end at `location`: a tray, `table` or `gripper`."""

    cubes: tuple[str, ...]
    location: str
    count: int


class Arrange(Record):
    """Quotas that must all hold at once."""

    quotas: tuple[Quota, ...]
    description: str


class Press(Record):
    button: str


Wish = Arrange | Press


class Context(Record):
    """What the last request leaves for "it", "them", "the rest", "the same with", "again" and "back" to refer to."""

    cubes: tuple[Quota, ...] = ()
    """The cubes last spoken of, and where they were sent."""
    aim: str | None = None
    """What was done with them, if one thing: a location, `matching` or `opposite`."""
    sources: tuple[str, ...] = ()
    """The locations that they were said to come from."""
    place: str | None = None
    """The location last named."""
    origins: tuple[tuple[str, str], ...] = ()
    """Each cube that a request has moved, and where it was before."""
    moved_again: tuple[str, ...] = ()
    """The cubes that a second request has moved on. Once every cube has been moved, "the rest" leaves out these."""
    buttons: tuple[str, ...] = ()
    """The buttons last spoken of. Empty if cubes were spoken of since."""


class Order(Record):
    """A request as it was said, tied to no scene. `resolve` gives its meaning in one."""

    line: str
    answers: tuple[tuple[str, str], ...] = ()
    """The robot's questions about it, each with the line that answered."""
    waits: bool = False
    """Whether it is to follow the request before it: "then ...", "after that ..."."""
    replaces: bool = False
    """Whether it takes the place of the work in hand: "actually, ...", "... instead"."""


class Request(Record):
    order: Order
    wishes: tuple[Wish, ...]
    """In the order to be done."""
    summary: str
    """What was understood, in plain words."""
    context: Context
    """To pass along with the next line."""
    keep: tuple[str, ...] = ()
    """What must not be moved, even if it is in the way."""

    @property
    def replaces(self) -> bool:
        return self.order.replaces

    def worded(self, line: str) -> str:
        """The request in words that can stand alone."""
        return self.summary if self.order.answers else line


class Question(Record):
    question: SceneQuestion


class Command(Record):
    action: Action


class Pending(Record):
    """A line that is waiting for the answer to a question."""

    line: str
    question: str
    answers: tuple[tuple[str, str], ...] = ()
    """The earlier questions about it, each with the line that answered."""


class Unclear(Record):
    message: str
    """A question or a suggestion that names the cause."""
    pending: Pending | None = None
    """To pass along with the next line, which may answer it."""
    order: Order | None = None
    """Set if the line is a request, which another scene might make clear."""


Meaning = Request | Question | Command | Unclear


class UnclearError(Exception):
    """Stops the reading of a line. `understand` turns it into `Unclear`."""

    order: Order | None = None
    """The request, if the line was read as one and then failed against the scene."""
