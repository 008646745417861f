"""Swaps: two cubes, two colours or the contents of two places trade locations."""

from playground.contract.wording import at_place
from playground.language.discourse import Discourse
from playground.language.meaning import UnclearError
from playground.language.moving import ChosenItems, carry_out
from playground.language.places import locations
from playground.language.selecting import one_by_one, select
from playground.language.tree import Clause, Phrase, refuse_leftovers
from playground.world.things import LOOSE, Item

_Side = tuple[list[Item], int, str]
"""Cubes, how many of them go, and where they are."""

_HOW = "Swap which two? Name two things, two colours or two places."


def swap(clause: Clause, discourse: Discourse) -> list[ChosenItems]:
    phrases = _phrases(clause) or [Phrase("place", {"plural"})]
    sides = [side for phrase in phrases for side in _sides(phrase, discourse, alone=len(phrases) == 1)]
    if len(sides) != 2:
        raise UnclearError(_HOW)
    (first, first_count, here), (second, second_count, there) = sides
    if here == there:
        raise UnclearError(f"Both are {at_place(here, discourse.scene)}, so a swap would change nothing.")
    if {here, there} & {*discourse.scene.grippers, LOOSE} or not (first or second):
        raise UnclearError("There is nothing to swap: both must be at rest.")
    choices = [ChosenItems(first, first[:first_count], there), ChosenItems(second, second[:second_count], here)]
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
    if (
        (phrase.has("them") and discourse.last_items())
        or phrase.traits
        or not all(phrase.allows(i.name) for i in scene.items)
    ):
        everything = False
    if phrase.is_place or (everything and phrase.marks <= {"the", "all", "plural", "everything", "them"}):
        places = [phrase] if phrase.is_place else phrase.within or [Phrase("place", {"plural"})]
        found = [location for place in places for location in locations(place, discourse)]
        return [(scene.items_at(location), len(scene.items_at(location)), location) for location in found]
    sides = []
    for single in one_by_one(phrase, scene):
        if single.category is None and single.colors and not (single.marks or single.count or single.labels):
            single.marks = {"plural"}
        items, count = select(single, discourse)
        groups = {item.location: [other for other in items if other.location == item.location] for item in items}
        if len(groups) == 1:
            sides.append((items, count, items[0].location))
        elif alone and count == len(items):
            sides += [(group, len(group), location) for location, group in groups.items()]
        else:
            raise UnclearError("Those are in several places. Name the two, or say where each is.")
    return sides
