"""What each verb makes of its places: which are sources, which is the destination, and what is meant if none is."""

from dataclasses import dataclass, replace

from playground.contract.wording import place_name
from playground.language.discourse import Discourse
from playground.language.meaning import UnclearError
from playground.language.places import BACK, MATCHING, aims, ask_for_aim, locations, places_here
from playground.language.tree import Clause, Part, Phrase, Place, refuse_leftovers
from playground.world.things import GRIPPER, TABLE

_DIRECTIONS = {"up", "down", "over", "back", "away", "out", "there", "by_color"}


@dataclass
class Errand:
    """Cubes, and where they go."""

    objects: list[Phrase]
    aims: list[str]
    named: bool
    """Whether the destination was said, and not just implied."""


def errand_of(clause: Clause, part: Part, discourse: Discourse) -> Errand:
    refuse_leftovers(part, _DIRECTIONS, clause.verb or "put")
    if part.times not in (None, 1):
        raise UnclearError('A cube is moved once. For several cubes give a number, as in "two red cubes".')
    if clause.act == "fill" or any(place.preposition.has("with") for place in part.places):
        part = _turned_round(clause, part)
    places = list(part.places)
    destination = part.destination
    if destination is None and (found := _destination(clause, part)):
        places.remove(found)
        destination = found.phrases[0]
        if found.preposition.has("on") and destination.kind is None and destination.has("one"):
            raise UnclearError(f"Cubes are not stacked. {places_here(discourse.scene)}")
    objects = _with_sources(_objects(clause, part, discourse), part, places)
    if destination is None:
        return Errand(objects, [_implied_aim(clause, part, objects, discourse)], named=False)
    if part.adverbs & {"there", "by_color"} and not destination.has("plural", "matching"):
        raise UnclearError("That names two destinations. Give one.")
    sorting = clause.act == "sort" or "by_color" in part.adverbs
    return Errand(objects, aims(destination, discourse, sorting=sorting), named=True)


def _turned_round(clause: Clause, part: Part) -> Part:
    """ "Fill the tray with cubes" as "put cubes in the tray"."""
    first, others = next(iter(part.places), None), part.places[1:]
    if clause.act == "same" and first and not part.objects:
        return replace(part, objects=first.phrases, places=part.places[1:])
    if clause.act == "sort" and first and first.phrases[0].kind == "tray" and not others:
        return replace(part, places=[], destination=first.phrases[0])
    fills = clause.act in ("fill", "move") and len(part.objects) == 1 and part.objects[0].kind != "cube"
    if fills and first and first.preposition.has("with") and first.phrases[0].kind in ("cube", None):
        return replace(part, objects=first.phrases, places=part.places[1:], destination=part.objects[0])
    raise UnclearError('Say which cubes and which place, as in "put the red cubes in the red tray".')


def _destination(clause: Clause, part: Part) -> Place | None:
    certain = [place for place in part.places if place.preposition.has("to")]
    possible = [place for place in part.places if place.preposition.has("in")]
    if len(certain) > 1:
        raise UnclearError('That names two destinations. Give one, or join two steps with "then".')
    if certain or not possible:
        return certain[0] if certain else None
    place = possible[0] if possible[0].owner is None and part.objects else possible[-1]
    last = place.phrases[0]
    plural = any(phrase.has("plural", "all") for phrase in part.objects)
    holds_cubes = any(phrase.is_place for phrase in part.objects)
    match clause.act:
        case "sort":
            colors = {color for phrase in part.objects for color in phrase.colors}
            if last.kind == "tray" and colors and last.colors and set(last.colors) != colors:
                raise UnclearError('Are they in that tray now, or should they go there? Say "from" or "into".')
            return place if last.kind != TABLE and (colors or not last.colors or last.has("plural")) else None
        case "take" | "remove":
            return place if clause.verb == "get" and plural and not part.adverbs & {"out", "up"} else None
        case "empty":
            return place if holds_cubes or clause.verb == "dump" else None
        case "same":
            return None
    if (part.adverbs & {"by_color", "away", "there"} and last.kind == TABLE) or "out" in part.adverbs:
        return None
    if len(possible) > 1 and place.owner in part.excepted:
        raise UnclearError('I cannot tell where they should go. Say "from" for where they are and "to" for where.')
    return None if "fetched" in clause.marks else place


def _objects(clause: Clause, part: Part, discourse: Discourse) -> list[Phrase]:
    """The phrases for cubes. A tray stands for what it holds, and no phrase at all for what the verb suggests."""
    every = {"all", "plural"}
    if not part.objects:
        if clause.act == "sort" or clause.verb == "clean" or "away" in part.adverbs:
            return [Phrase("cube", every)]
        if clause.act in ("move", "drop", None) and (discourse.scene.held or "down" in part.adverbs):
            return [Phrase(marks={"held"})]
        if clause.act == "drop":
            raise UnclearError("The gripper is empty.")
        if clause.act is None and discourse.last_cubes() and (part.places or part.destination):
            return [Phrase(marks={"it"} if len(discourse.last_cubes()) == 1 else {"them", "plural"})]
        raise UnclearError(f"{clause.verb.capitalize() or 'Move'} what? Name the cubes or the tray.")
    objects = []
    for phrase in part.objects:
        a_tray = phrase.has("it") and clause.act == "empty" and discourse.context.place is not None
        a_tray = a_tray or (clause.act == "empty" and "gapped" in clause.marks and phrase.has("one"))
        if (phrase.is_place or a_tray) and clause.act in ("sort", "empty", "same"):
            left_out = [other for other in part.excepted if other.is_place or other.has("one")]
            left_out = [other for other in left_out if phrase.kind == "tray" and phrase.has("all", "plural")]
            part.excepted = [other for other in part.excepted if other not in left_out]
            phrase = Phrase("cube", every | {"contents"}, within=[replace(phrase, excepted=left_out)])
        elif phrase.has("them") and clause.act == "sort" and not discourse.last_cubes():
            phrase = Phrase("cube", every)
        objects.append(phrase)
    return objects


def _with_sources(objects: list[Phrase], part: Part, places: list[Place]) -> list[Phrase]:
    """The objects, each with the sources and exceptions that apply to it."""
    objects = [replace(phrase) for phrase in objects]
    excepted = [replace(phrase) for phrase in part.excepted]
    for place in places:
        if not place.preposition.has("in", "from"):
            raise UnclearError(f'I do not see what "{place.preposition.text}" means there.')
        if place.preposition.has("from"):
            owners = objects
        elif excepted and place.owner in part.excepted:
            owners = excepted[-1:]
        else:
            owners = objects if all(phrase.colors and not phrase.labels for phrase in objects) else objects[-1:]
        for owner in owners:
            if owner.within and owner.within != place.phrases:
                raise UnclearError("That gives two places for the same cubes. Give one source and one destination.")
            owner.within = place.phrases
    return [replace(phrase, excepted=phrase.excepted + excepted) for phrase in objects]


def _implied_aim(clause: Clause, part: Part, objects: list[Phrase], discourse: Discourse) -> str:
    context, adverbs = discourse.context, part.adverbs
    sources = [place for phrase in objects for place in phrase.within]
    off_the_table = any(place.kind == TABLE for place in sources)
    out = "out" in adverbs or any(place.preposition.has("out_of") for place in part.places)
    if "by_color" in adverbs or clause.act == "sort":
        return MATCHING
    if "back" in adverbs:
        return BACK
    if "there" in adverbs and context.place:
        return context.place
    if "there" in adverbs:
        return ask_for_aim('Where is "there"?', discourse)
    if clause.act == "same" or (clause.act in ("move", None) and _continues(clause, part) and not out):
        return _same_aim(clause, objects, discourse)
    if clause.act == "empty":
        tidying = off_the_table or (not sources and (clause.verb == "clean" or "away" in adverbs))
        if tidying or sources:
            return MATCHING if tidying else TABLE
    elif clause.act == "move" and "away" in adverbs and clause.verb not in ("move", "throw", "toss", "chuck"):
        return MATCHING
    elif clause.act == "drop" or (clause.act == "move" and "down" in adverbs):
        for phrase in objects:
            phrase.marks = phrase.marks | {"held"}
        return TABLE
    elif clause.act == "take" and ("up" in adverbs or not (out or "away" in adverbs or _several(objects, sources))):
        return GRIPPER
    elif (clause.act in ("take", "remove") or out) and not off_the_table:
        for phrase in objects:
            phrase.within = phrase.within or [Phrase("tray", {"all", "plural"})]
        return TABLE
    return ask_for_aim("Where should that go?", discourse)


def _several(objects: list[Phrase], sources: list[Phrase]) -> bool:
    """Whether "take" must mean "take out": several cubes, from a tray."""
    many = len(objects) > 1 or objects[0].has("all", "both") or (objects[0].count or 0) > 1
    return bool(sources) and (many or (objects[0].has("plural") and not objects[0].has("of")))


def _continues(clause: Clause, part: Part) -> bool:
    """Whether it goes on from the last request: "the blue one too", "one more", "then the green cube"."""
    more = any(phrase.has("more") for phrase in part.objects)
    return "down" not in part.adverbs and ("too" in part.adverbs or "gapped" in clause.marks or more)


def _same_aim(clause: Clause, objects: list[Phrase], discourse: Discourse) -> str:
    aim, last = discourse.context.aim, discourse.last_cubes()
    if aim is None:
        return ask_for_aim("Where should that go?", discourse)
    colors = {color for phrase in objects for color in phrase.colors}
    own = {tray.color for tray in discourse.scene.trays if tray.name == aim}
    has_a_tray = any(tray.color in colors - own for tray in discourse.scene.trays)
    if clause.act == "same" and has_a_tray and {cube.color for cube in last} == own:
        raise UnclearError(f'Should they go to {place_name(aim)} too, or to "the matching tray"?')
    if clause.act == "same" and not any(phrase.within for phrase in objects):
        for phrase in objects:
            phrase.within = [Phrase("tray", name=name) for name in discourse.context.sources if name != TABLE] or (
                [Phrase(TABLE)] if discourse.context.sources else []
            )
    return aim


def sources_of(objects: list[Phrase], discourse: Discourse) -> tuple[str, ...]:
    """The locations that the objects were said to come from, where they were named one by one."""
    named = [place for phrase in objects for place in phrase.within if place.colors or place.kind == TABLE]
    return tuple(dict.fromkeys(location for place in named for location in locations(place, discourse)))
