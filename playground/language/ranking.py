"""Picking objects by where they stand: "the leftmost", "the second from the right", "nearest to me"."""

from collections.abc import Callable, Sequence
from math import dist
from typing import TypeVar

from playground.contract.wording import join
from playground.language.meaning import UnclearError
from playground.language.tree import Phrase
from playground.world.cubes import Cube, Tray
from playground.world.geometry import Vec2
from playground.world.things import Button

Thing = TypeVar("Thing", Cube, Tray, Button)

TIE = 0.005
"""Metres. Nobody can see which of two objects is further when they differ by less."""

_BASE: Vec2 = (0.0, 0.0)


def ranked(things: Sequence[Thing], phrase: Phrase, anchor: Vec2 | None = None) -> list[Thing]:
    """The things that `phrase.rank` picks. Left to right is increasing y, and the viewer stands at large x."""
    count = phrase.count or 1
    if phrase.has("plural") and phrase.count is None:
        raise UnclearError('How many of them? Give a number, as in "the two leftmost".')
    measure = _measure(things, phrase, anchor)
    ordered = sorted(things, key=measure)
    if phrase.rank in ("left_of", "right_of"):
        ordered = [thing for thing in ordered if measure(thing) > TIE]
    start = (len(ordered) - count) // 2 if phrase.rank == "middle" else phrase.nth - 1
    if phrase.rank == "middle" and (len(ordered) - count) % 2:
        raise UnclearError(f"None of {join(thing.name for thing in ordered)} is in the middle. Name one.")
    if start < 0 or start + count > len(ordered):
        raise UnclearError(f"There is none in that position. There are only {join(thing.name for thing in things)}.")
    for edge in (start, start + count):
        if 0 < edge < len(ordered) and measure(ordered[edge]) - measure(ordered[edge - 1]) < TIE:
            raise UnclearError(f"That could be {ordered[edge - 1].name} or {ordered[edge].name}. Which do you mean?")
    picked = ordered[start : start + count]
    return picked[::-1] if phrase.rank == "last" else picked


def _measure(things: Sequence[Thing], phrase: Phrase, anchor: Vec2 | None) -> Callable[[Thing], float]:
    sign = -1 if phrase.rank in ("right", "last", "farthest", "left_of") else 1
    if phrase.rank in ("first", "last"):
        return lambda thing: sign * things.index(thing)
    if phrase.rank not in ("nearest", "farthest"):
        return lambda thing: sign * (thing.position[1] - (anchor or _BASE)[1])
    if phrase.anchor and phrase.anchor.has("me"):
        return lambda thing: -sign * thing.position[0]
    return lambda thing: sign * dist(thing.position[:2], anchor or _BASE)
