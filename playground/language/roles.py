"""What each verb makes of its places: which are sources, which is the destination, and what is meant if none is."""

import re
from dataclasses import dataclass, replace

from playground.contract.wording import color_of, place_name
from playground.language.discourse import Discourse
from playground.language.lexicon import Token
from playground.language.meaning import UnclearError
from playground.language.places import (
    AWAY,
    BACK,
    HELD,
    MATCHING,
    START,
    TASK,
    aims,
    ask_for_aim,
    candidates,
    locations,
    names_an_item,
    place_noun,
    places_here,
)
from playground.language.ranking import ranked
from playground.language.selecting import anchor_of, described
from playground.language.stacking import supports
from playground.language.tree import Adjunct, Clause, Part, Phrase, refuse_leftovers
from playground.world.things import TABLE

_RUBBISH = "trash|garbage|rubbish|waste|scrap"
_DIRECTIONS = {"up", "down", "over", "back", "start", "away", "out", "there", "by_color", "top"}


@dataclass
class Errand:
    """Items, and where they go."""

    objects: list[Phrase]
    aims: list[str]
    named: bool
    """Whether the destination was said, and not just implied."""
    spreads: bool = False
    """Whether each item goes to a different one of the aims."""


def errand_of(clause: Clause, part: Part, discourse: Discourse) -> Errand:
    refuse_leftovers(part, _DIRECTIONS, clause.verb or "put")
    if part.times not in (None, 1):
        raise UnclearError('A thing is moved once. For several give a number, as in "two red ones".')
    if clause.act == "fill" or any(place.preposition.has("with") for place in part.places):
        part = _turned_round(clause, part)
    places = list(part.places)
    destination = part.destination
    if destination is None and (found := _destination(clause, part)):
        places.remove(found)
        destination = found.phrases[0]
    if destination and destination.rank and not (destination.noun or destination.colors or destination.has("one")):
        raise UnclearError(f"I cannot go by a direction. {places_here(discourse.scene)}")
    objects = _with_sources(_objects(clause, part, discourse), part, places)
    if clause.act != "unstack" and any(map(_is_a_tower, objects)):
        raise UnclearError('I move one thing at a time. Say "unstack", or what to stack where.')
    if bearing := _bearing(clause, part, destination, objects, discourse):
        names = supports(bearing, objects, discourse)
        alike = any(item.kind == discourse.scene.item(names[0]).kind for item in described(objects[0], discourse))
        if (
            bearing is destination
            and not (bearing.after_on or clause.verb == "stack")
            and (alike or clause.verb in ("push", "slide", "drag"))
        ):
            raise UnclearError(f'On {names[0]}, or beside it? To stack them, say "on".')
        return Errand(objects, names, named=True, spreads=len(names) > 1 and not bearing.has("each"))
    if destination is None:
        return Errand(objects, [_implied_aim(clause, part, objects, discourse)], named=False)
    if part.adverbs & {"there", "by_color"} and not destination.has("plural", "matching"):
        raise UnclearError("That names two destinations. Give one.")
    drawers = {place.name for place in discourse.scene.places if place.open is not None}
    if destination.after_on and destination.noun and destination.noun.among <= drawers:
        raise UnclearError('Nothing can rest on a drawer. To put it inside, say "in".')
    if destination.anchor and destination.category == "place" and not destination.anchor.has("me", "robot"):
        measured = replace(destination, anchor=objects[0] if destination.anchor.has("it") else destination.anchor)
        position, beside = anchor_of(measured, discourse)
        others = [place for place in candidates(destination, discourse.scene) if place.name != beside]
        return Errand(objects, [ranked(others, destination, discourse.scene, position)[0].name], named=True)
    one_each = destination.marks == {"plural"} and len(destination.colors) == 1 and clause.act != "sort"
    if one_each or (destination.has("separate") and (destination.has("plural") or objects[0].is_several)):
        return Errand(objects, [place.name for place in candidates(destination, discourse.scene)], True, spreads=True)
    sorting = clause.act == "sort" or "by_color" in part.adverbs
    return Errand(objects, aims(destination, discourse, sorting=sorting), named=True)


def _bearing(
    clause: Clause, part: Part, destination: Phrase | None, objects: list[Phrase], discourse: Discourse
) -> Phrase | None:
    """The phrase for the item that the objects are to rest on, if they are to rest on one."""
    scene, last = discourse.scene, discourse.last_items()[-1:]
    stacks_on_it = destination is not None and destination.after_on and destination.is_pronoun
    if ("top" in part.adverbs and destination is None) or stacks_on_it:
        on_a_pad = any(p.name == discourse.context.place != TABLE and p.preposition == "on" for p in scene.places)
        if last and scene.kind_of(last[0]).stackable and not (stacks_on_it and on_a_pad and clause.act != "stack"):
            return Phrase("item", noun=Token(last[0].name, among=frozenset([last[0].name])), name=last[0].name)
        if not stacks_on_it or (last and scene.kind_of(last[0]).stackable):
            raise UnclearError("On what? Name the thing or the place.")
    if destination is None:
        return Phrase("item", {"a"}) if clause.act == "stack" else None
    if "top" in part.adverbs:
        raise UnclearError("That names two destinations. Give one.")
    if destination.after_on and destination.category is None and destination.has("one"):
        return destination
    return destination if names_an_item(destination, scene) else None


def _turned_round(clause: Clause, part: Part) -> Part:
    """ "Fill the tray with cubes" as "put cubes in the tray"."""
    first, others = next(iter(part.places), None), part.places[1:]
    if clause.act == "same" and first and not part.objects:
        return replace(part, objects=first.phrases, places=part.places[1:])
    if clause.act == "sort" and first and first.phrases[0].category == "place" and not others:
        return replace(part, places=[], destination=first.phrases[0])
    fills = clause.act in ("fill", "move") and len(part.objects) == 1 and part.objects[0].category != "item"
    if fills and first and first.preposition.has("with") and first.phrases[0].category in ("item", None):
        return replace(part, objects=first.phrases, places=part.places[1:], destination=part.objects[0])
    raise UnclearError('Say what goes where, with "in", "on" or "to" before the place.')


def _destination(clause: Clause, part: Part) -> Adjunct | None:
    certain = [place for place in part.places if place.preposition.has("to")]
    possible = [place for place in part.places if place.preposition.has("in")]
    if len(certain) > 1:
        raise UnclearError('That names two destinations. Give one, or join two steps with "then".')
    if certain or not possible:
        return certain[0] if certain else None
    place = possible[0] if possible[0].owner is None and part.objects else possible[-1]
    last = place.phrases[0]
    plural = any(phrase.has("plural", "all") for phrase in part.objects)
    holds_items = any(phrase.is_place for phrase in part.objects)
    match clause.act:
        case "sort":
            colors = {color for phrase in part.objects for color in phrase.colors}
            if last.category == "place" and colors and last.colors and set(last.colors) != colors:
                raise UnclearError('Are they in that tray now, or should they go there? Say "from" or "into".')
            return place if last.category != TABLE and (colors or not last.colors or last.has("plural")) else None
        case "unstack":
            return place if last.category == TABLE else None
        case "take" | "remove":
            return place if clause.verb == "get" and plural and not part.adverbs & {"out", "up"} else None
        case "empty":
            return place if holds_items or clause.verb == "dump" else None
        case "same" | "do":
            return None
    if (part.adverbs & {"by_color", "away", "there"} and last.category == TABLE) or "out" in part.adverbs:
        return None
    if len(possible) > 1 and place.owner in part.excepted:
        raise UnclearError('I cannot tell where they should go. Say "from" for where they are and "to" for where.')
    return None if "fetched" in clause.marks else place


def _objects(clause: Clause, part: Part, discourse: Discourse) -> list[Phrase]:
    """The phrases for items. A place stands for what it holds, and no phrase at all for what the verb suggests."""
    every = {"all", "plural"}
    if not part.objects:
        if clause.act in ("sort", "unstack") or clause.verb == "clean" or "away" in part.adverbs:
            return [Phrase("item", every)]
        if clause.act in ("move", "drop", "stack", None) and (discourse.scene.held or "down" in part.adverbs):
            return [Phrase(marks={"held"})]
        if clause.act == "drop":
            raise UnclearError("The gripper is empty.")
        if clause.act is None and discourse.last_items() and (part.places or part.destination):
            return [Phrase(marks={"it"} if len(discourse.last_items()) == 1 else {"them", "plural"})]
        raise UnclearError(f"{clause.verb.capitalize() or 'Move'} what? Name the things, or the place.")
    objects = []
    for phrase in part.objects:
        a_place = (
            phrase.has("it") and clause.act == "empty" and not clause.treats_at and discourse.context.place is not None
        )
        a_place = a_place or (clause.act == "empty" and "gapped" in clause.marks and phrase.has("one"))
        if (phrase.is_place or a_place) and clause.act in ("sort", "empty", "same"):
            left_out = [other for other in part.excepted if other.is_place or other.has("one")]
            left_out = [other for other in left_out if phrase.category == "place" and phrase.has("all", "plural")]
            part.excepted = [other for other in part.excepted if other not in left_out]
            phrase = Phrase("item", every | {"contents"}, within=[replace(phrase, excepted=left_out)])
        elif phrase.has("them") and clause.act == "sort" and not discourse.last_items():
            phrase = Phrase("item", every)
        objects.append(phrase)
    return objects


def _with_sources(objects: list[Phrase], part: Part, places: list[Adjunct]) -> list[Phrase]:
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
                raise UnclearError("That gives two places for the same things. Give one source and one destination.")
            owner.within = place.phrases
    return [replace(phrase, excepted=phrase.excepted + excepted) for phrase in objects]


def _implied_aim(clause: Clause, part: Part, objects: list[Phrase], discourse: Discourse) -> str:
    context, adverbs = discourse.context, part.adverbs
    sources = [place for phrase in objects for place in phrase.within]
    off_the_table = any(place.category == TABLE for place in sources)
    said = {place.preposition.text for place in part.places}
    out = "out" in adverbs or not said.isdisjoint(
        {"out of", "out from", "outside of", *(["off"] if clause.verb == "take" else [])}
    )
    if clause.treats_at and objects and not any(phrase.has("contents") for phrase in objects):
        return min(clause.treats_at) if len(clause.treats_at) == 1 else ask_for_aim("Where should that go?", discourse)
    if "by_color" in adverbs or clause.act == "sort":
        by_color = "by_color" in adverbs or any(map(discourse.home_of, discourse.scene.items))
        return MATCHING if by_color and "away" not in adverbs else AWAY
    if adverbs & {"back", "start"}:
        return START if "start" in adverbs else BACK
    if "there" in adverbs:
        return context.place or ask_for_aim('Where is "there"?', discourse)
    if clause.act == "do" or (clause.act is None and ("next" in adverbs or objects[0].has("rest")) and context.task):
        return TASK if context.task or context.aim is None else _same_aim(clause, objects, discourse)
    if clause.act == "same" or (clause.act in ("move", None) and _continues(clause, part) and not out):
        return _same_aim(clause, objects, discourse)
    if clause.act == "unstack":
        for phrase in objects:
            phrase.marks = phrase.marks | {"stacked"} | ({"plural"} if _is_a_tower(phrase) else set())
        return TABLE
    if clause.act == "empty":
        tidying = off_the_table or (not sources and (clause.verb == "clean" or "away" in adverbs))
        if tidying or sources:
            return AWAY if tidying else TABLE
    elif clause.act == "move" and "away" in adverbs and clause.verb in ("throw", "toss", "chuck"):
        if len(bins := [name for name in discourse.scene.locations if re.search(_RUBBISH, name.casefold())]) == 1:
            return bins[0]
    elif clause.act == "move" and "away" in adverbs and clause.verb != "move":
        return AWAY
    elif clause.act == "drop" or (clause.act == "move" and "down" in adverbs):
        for phrase in objects:
            phrase.marks = phrase.marks | {"held"}
        return TABLE
    elif clause.act == "take" and ("up" in adverbs or not (out or "away" in adverbs or _several(objects, sources))):
        return HELD
    elif (clause.act in ("take", "remove") or out) and not off_the_table:
        for phrase in objects:
            phrase.barred = {item.name for item in discourse.scene.items if item.location == TABLE}
        return TABLE
    if clause.act == "move" and all(discourse.ruled_place(item) for p in objects for item in described(p, discourse)):
        return AWAY
    return ask_for_aim("Where should that go?", discourse)


def _is_a_tower(phrase: Phrase) -> bool:
    return phrase.noun is not None and phrase.noun.has("tower")


def _several(objects: list[Phrase], sources: list[Phrase]) -> bool:
    """Whether "take" must mean "take out": several items, from a place."""
    many = len(objects) > 1 or objects[0].has("all", "both") or (objects[0].count or 0) > 1
    return bool(sources) and (many or (objects[0].has("plural") and not objects[0].has("of")))


def _continues(clause: Clause, part: Part) -> bool:
    """Whether it goes on from the last request: "the blue one too", "one more", "then the green cube"."""
    more = clause.verb == "add" or any(phrase.has("more") for phrase in part.objects)
    return "down" not in part.adverbs and (bool(part.adverbs & {"too", "next"}) or "gapped" in clause.marks or more)


def _same_aim(clause: Clause, objects: list[Phrase], discourse: Discourse) -> str:
    aim, scene = discourse.context.aim, discourse.scene
    if aim is None:
        return ask_for_aim("Where should that go?", discourse)
    if clause.act in ("same", "do"):
        went_home = all(discourse.home_of(item) == aim for item in discourse.last_items())
        homes = {discourse.home_of(item) for item in scene.items for p in objects if color_of(item) in p.colors}
        if went_home and homes - {aim, None}:
            raise UnclearError(f'Should they go to {place_name(aim)} too, or to "the matching {place_noun(scene)}"?')
    if clause.act == "same" and not any(phrase.within for phrase in objects):
        for phrase in objects:
            phrase.within = [_place_named(name) for name in discourse.context.sources]
    return aim


def _place_named(name: str) -> Phrase:
    return Phrase(TABLE) if name == TABLE else Phrase("place", noun=Token(name, among=frozenset([name])), name=name)


def sources_of(objects: list[Phrase], discourse: Discourse) -> tuple[str, ...]:
    """The places that the objects were said to come from, where they were named one by one."""
    within = [place for phrase in objects for place in phrase.within if not names_an_item(place, discourse.scene)]
    named = [place for place in within if place.colors or place.category == TABLE or len(_meant(place)) == 1]
    return tuple(dict.fromkeys(location for place in named for location in locations(place, discourse)))


def _meant(phrase: Phrase) -> frozenset[str]:
    return phrase.noun.among if phrase.noun and phrase.category == "place" and not phrase.has("a") else frozenset()
