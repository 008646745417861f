"""What a typed line can mean."""

from typing import Literal

from playground.contract.questions import SceneQuestion
from playground.contract.wording import colors_of
from playground.world.kinds import StateValue
from playground.world.record import Record
from playground.world.things import Button, Item

Action = Literal[
    "stop",
    "withdraw",
    "withdraw_all",
    "wait",
    "carry_on",
    "undo",
    "start_over",
    "status",
    "help",
    "greet",
    "thank",
    "about",
    "rules",
]
RunTopic = Literal["done", "count", "which", "doing", "did", "moved", "which_moved", "why", "next", "failure"]


class Quota(Record):
    """At least `count` of these items end at `location`: a place, an item to rest on, or a gripper.

    An item counts where it rests itself, so one on top of a stack is not on the table.
    """

    items: tuple[str, ...]
    location: str
    count: int


class Arrange(Record):
    """Quotas that must all hold at once."""

    quotas: tuple[Quota, ...]
    description: str = ""


class Press(Record):
    button: str


class Open(Record):
    """A drawer is opened, or closed."""

    place: str
    open: bool


Wish = Arrange | Press | Open


class Group(Record):
    """The things that a rule is about. A description also covers those that arrive later."""

    words: str
    """Such as "the blue cubes"."""
    names: tuple[str, ...] = ()
    """If any are given, it is just these."""
    kinds: tuple[str, ...] = ()
    colors: tuple[str, ...] = ()
    states: dict[str, StateValue] = {}

    def holds(self, thing: Item | Button) -> bool:
        if self.names or isinstance(thing, Button):
            return thing.name in self.names
        return (
            (not self.kinds or thing.kind in self.kinds)
            and (not self.colors or not colors_of(thing).isdisjoint(self.colors))
            and self.states.items() <= thing.states.items()
        )


class Rule(Record):
    """A standing rule, which shapes every later request."""

    kind: Literal["order", "prerequisite", "destination", "ban"]
    text: str
    """In plain words."""
    subject: Group | None = None
    """What comes first, goes to `place` or is banned. None is everything else."""
    later: Group | None = None
    """What comes after the subject. None is everything else."""
    place: str | None = None
    """The destination, or the only place that a ban is about."""


class Context(Record):
    """What the last request leaves for "it", "them", "the rest", "the same with", "again" and "back" to refer to."""

    rules: tuple[Rule, ...] = ()
    task: tuple[Quota, ...] = ()
    """Where the job in hand wants things."""
    items: tuple[Quota, ...] = ()
    """The items last spoken of, and where they were sent."""
    aim: str | None = None
    """What was done with them, if one thing: a location, `matching` or `opposite`."""
    sources: tuple[str, ...] = ()
    """The locations that they were said to come from."""
    place: str | None = None
    """The location last named."""
    origins: tuple[tuple[str, str], ...] = ()
    """Each item that a request has moved, with where it began, and then with where it was before its last move."""
    moved_again: tuple[str, ...] = ()
    """The items that a second request has moved on. Once every item has been moved, "the rest" leaves out these."""
    buttons: tuple[str, ...] = ()
    """The buttons last spoken of. Empty if items were spoken of since."""


class Order(Record):
    """A request as it was said, tied to no scene. `resolve` gives its meaning in one."""

    line: str
    answers: tuple[tuple[str, str], ...] = ()
    """The robot's questions about it, each with the line that answered."""
    waits: bool = False
    """Whether it is to follow the request before it: "then ...", "after that ..."."""
    replaces: bool = False
    """Whether it takes the place of the work in hand: "actually, ...", "... instead"."""
    reading: tuple[Wish, ...] = ()
    """What an interpreter made of a line that the grammar could not read."""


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
    decided: bool = False
    """Whether the robot settled a choice that the line left open, such as which of two trays."""

    @property
    def replaces(self) -> bool:
        return self.order.replaces

    def worded(self, line: str) -> str:
        """The request in words that can stand alone."""
        return self.summary if self.order.answers or self.order.reading or self.decided else line


class Question(Record):
    question: SceneQuestion


class RunQuestion(Record):
    """A question about the work: whether it is done, how much, what the robot is doing or did, and why."""

    topic: RunTopic
    items: tuple[str, ...] = ()
    """The items or buttons that it asks about. Empty for the whole job."""
    words: str = ""
    """What it calls them, such as "blue cubes"."""


class RuleChange(Record):
    """A standing rule is given or lifted."""

    rules: tuple[Rule, ...]
    """All that hold from now on."""
    summary: str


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
    absent: bool = False
    """Whether it names something that is nowhere in the scene."""


Meaning = Request | Question | RunQuestion | RuleChange | Command | Unclear


class UnclearError(Exception):
    """Stops the reading of a line. `understand` turns it into `Unclear`."""

    order: Order | None = None
    """The request, if the line was read as one and then failed against the scene."""


class NoSuchError(UnclearError):
    """Nothing fits the words of a phrase, as things stand."""


class AbsentError(NoSuchError):
    """The line names an item, a place or a button that is nowhere in the scene, or more items than there are."""
