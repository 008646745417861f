"""What the grammar makes of a line: clauses, their parts, and phrases. No scene has been consulted yet."""

from dataclasses import dataclass, field

from playground.language.lexicon import Token
from playground.language.meaning import UnclearError

STATES = ("misplaced", "wrong", "held", "released", "even", "odd")


@dataclass
class Phrase:
    """What the words say of some objects, before the scene is consulted."""

    kind: str | None = None
    """`cube`, `tray`, `table`, `gripper` or `button`. None for "it", "the red one" or "everything"."""
    marks: set[str] = field(default_factory=set)
    """The tags of its determiners, pronouns and adjectives, and `plural`."""
    count: int | None = None
    colors: list[str] = field(default_factory=list)
    name: str | None = None
    labels: list[int] = field(default_factory=list)
    """The numbers in "button 2" and "red cubes 1 and 3"."""
    rank: str | None = None
    """`left`, `right`, `middle`, `nearest`, `farthest`, `first`, `last`, `left_of` or `right_of`."""
    nth: int = 1
    anchor: "Phrase | None" = None
    """What the rank is measured from."""
    within: list["Phrase"] = field(default_factory=list)
    outside: list["Phrase"] = field(default_factory=list)
    excepted: list["Phrase"] = field(default_factory=list)

    def has(self, *marks: str) -> bool:
        return not self.marks.isdisjoint(marks)

    @property
    def is_place(self) -> bool:
        return self.kind in ("tray", "table", "gripper")

    @property
    def is_described(self) -> bool:
        """Whether it says more than "the ones" or "those"."""
        return bool(self.colors or self.name or self.labels or self.rank or self.within or self.has(*STATES))


@dataclass
class Place:
    """A preposition with its phrases. Whether "in the red tray" is a source or a destination depends on the verb."""

    preposition: Token
    phrases: list[Phrase]
    owner: Phrase | None
    """The phrase that it follows."""


@dataclass
class Part:
    """Objects that share their places: "the red cube and a blue cube from the table to the red tray"."""

    objects: list[Phrase] = field(default_factory=list)
    places: list[Place] = field(default_factory=list)
    excepted: list[Phrase] = field(default_factory=list)
    adverbs: set[str] = field(default_factory=set)
    times: int | None = None
    destination: Phrase | None = None


@dataclass
class Clause:
    act: str | None
    """One of `ACTS`, or `same`. None where there is no verb."""
    parts: list[Part]
    marks: set[str]
    """`want`, `ensure`, `should`, or `gapped` where the verb is that of the clause before."""
    verb: str = ""

    @property
    def adverbs(self) -> set[str]:
        return set().union(*(part.adverbs for part in self.parts))


def refuse_leftovers(part: Part, allowed: set[str], verb: str) -> None:
    """Every word must count: an adverb that the act has no use for refuses the line."""
    if stray := part.adverbs - allowed - {"too", "again", "actually", "first", "last"}:
        raise UnclearError(f'I do not see what "{min(stray).replace("_", " ")}" means with "{verb}".')
