"""Swaps: two cubes, two colours or the contents of two places trade locations."""

from playground.contract.wording import at_place
from playground.language.arranging import ChosenCubes, carry_out
from playground.language.cubes import one_by_one, select
from playground.language.discourse import Discourse
from playground.language.meaning import UnclearError
from playground.language.places import locations
from playground.language.tree import Clause, Phrase, refuse_leftovers
from playground.world.cubes import Cube
from playground.world.things import GRIPPER, LOOSE

_Side = tuple[list[Cube], int, str]
"""Cubes, how many of them go, and where they are."""

_HOW = "Swap which two? Name two cubes, two colours or two trays."


def swap(clause: Clause, discourse: Discourse) -> list[ChosenCubes]:
    phrases = _phrases(clause) or [Phrase("tray", {"plural"})]
    sides = [side for phrase in phrases for side in _sides(phrase, discourse, alone=len(phrases) == 1)]
    if len(sides) != 2:
        raise UnclearError(_HOW)
    (first, first_count, here), (second, second_count, there) = sides
    if here == there:
        raise UnclearError(f"Both are {at_place(here)}, so a swap would change nothing.")
    if {here, there} & {GRIPPER, LOOSE} or not (first or second):
        raise UnclearError("There is nothing to swap: the cubes must be in trays or on the table.")
    choices = [ChosenCubes(first, first[:first_count], there), ChosenCubes(second, second[:second_count], here)]
    carry_out(choices, discourse)
    discourse.context = discourse.context.but(aim=None, place=None, sources=())
    return choices


def _phrases(clause: Clause) -> list[Phrase]:
    """The things to swap, each with its source."""
    phrases: list[Phrase] = []
    for part in clause.parts:
        refuse_leftovers(part, {"over", "back", "by_color"}, clause.verb)
        if part.excepted or part.times:
            raise UnclearError(_HOW)
        phrases += part.objects
        for place in part.places:
            if place.preposition.has("with"):
                phrases += place.phrases
            elif place.preposition.has("in", "from") and phrases and not phrases[-1].within:
                phrases[-1].within = place.phrases
            else:
                raise UnclearError(_HOW)
    return phrases


def _sides(phrase: Phrase, discourse: Discourse, *, alone: bool) -> list[_Side]:
    scene = discourse.scene
    everything = phrase.has("plural") and not (phrase.colors or phrase.labels or phrase.count or phrase.has("both"))
    if phrase.has("them") and discourse.last_cubes():
        everything = False
    if phrase.is_place or (everything and phrase.marks <= {"the", "all", "plural", "everything", "them"}):
        places = [phrase] if phrase.is_place else phrase.within or [Phrase("tray", {"plural"})]
        found = [location for place in places for location in locations(place, discourse)]
        return [(scene.cubes_at(location), len(scene.cubes_at(location)), location) for location in found]
    sides = []
    for single in one_by_one(phrase, scene):
        if single.kind is None and single.colors and not (single.marks or single.count or single.labels):
            single.marks = {"plural"}
        cubes, count = select(single, discourse, lambda cube: False)
        groups = {cube.location: [other for other in cubes if other.location == cube.location] for cube in cubes}
        if len(groups) == 1:
            sides.append((cubes, count, cubes[0].location))
        elif alone and count == len(cubes):
            sides += [(group, len(group), location) for location, group in groups.items()]
        else:
            raise UnclearError("Those cubes are in several places. Name the two cubes, or say where each is.")
    return sides
