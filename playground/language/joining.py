"""Clauses that are one act together: fetching and delivering, or going to something and handling it."""

from copy import deepcopy
from dataclasses import replace

from playground.language.tree import ANOTHER, Clause, Part, Phrase


def join_clauses(clauses: list[Clause]) -> list[Clause]:
    """ "Pick up the red cubes and put them in the red tray" is one move, whatever the gripper can hold at once."""
    joined: list[Clause] = []
    for clause in clauses:
        while joined and _is_a_run_up(joined[-1], clause):
            joined.pop()
        last = joined[-1] if joined else None
        if last and (last.act, clause.act) == ("open", "close") and not last.objects:
            last.parts = deepcopy(clause.parts)  # "Open and close the drawer."
        if last and _follows_through(last, clause):
            continue
        if last and _only_fetches(last) and _only_delivers(clause) and clause.gripper in (None, last.gripper):
            for part in joined.pop().parts:
                part.adverbs = (part.adverbs - {"up", "out"}) | clause.parts[0].adverbs
                part.destination = clause.parts[0].places[0].phrases[0] if clause.parts[0].places else None
            act = "sort" if clause.act == "sort" else "move"
            clause = replace(last, act=act, marks={"fetched"}, verb=clause.verb)
        elif last and _only_fetches(last) and clause.act == "build" and all(p.is_pronoun for p in clause.objects):
            destination = clause.parts[0].destination
            clause.parts = [Part([phrase]) for part in joined.pop().parts for phrase in _with_their_sources(part)]
            clause.parts[0].destination = destination
        elif last and (places := _places_gone_to(last)) and clause.act in ("move", "drop"):
            joined.pop()  # "Go to the drawer and put the pen in it."
            _refer_to(places, clause)
        elif last and (found := _reached(last)) and _is_about(found, clause):
            joined.pop()
            clause.parts[0].objects = _narrowed(found, clause.objects)
        joined.append(clause)
    return joined


def _is_a_run_up(clause: Clause, following: Clause) -> bool:
    """Whether it adds nothing to what follows: "pick up and place the cube", "go to the shelf and take the jar"."""
    is_bare = not any(part.objects or part.places for part in clause.parts)
    if is_bare and clause.act in ("take", "approach"):
        return bool(following.objects)
    names_its_own = bool(following.objects) and all(
        phrase.category in ("item", "button") for phrase in following.objects
    )
    return bool(_places_gone_to(clause)) and names_its_own and following.act in ("take", "remove", "approach", "press")


def _follows_through(last: Clause, clause: Clause) -> bool:
    """Whether it is part of the act before it: "grasp it and lift it off the table", "move it there and let go"."""
    part, *others = clause.parts
    if others or part.excepted or clause.gripper not in (None, last.gripper):
        return False
    if not all(phrase.is_pronoun for phrase in part.objects) or not last.objects:
        return False
    if last.act == clause.act == "take" and _only_fetches(last) and part.adverbs <= {"up", "out"}:
        off_the_table = all(
            each.preposition.has("from") and each.phrases[0].category == "table" for each in part.places
        )
        return off_the_table and (bool(part.places) or clause.verb in ("lift", "raise", "hold", "elevate"))
    ends = [each.destination or (each.places[-1].phrases[0] if each.places else None) for each in last.parts]
    arrived = last.act == "move" and all(end and end.category != "gripper" for end in ends)
    lets_go = clause.act == "drop" or (clause.act == "move" and "down" in part.adverbs)
    return arrived and lets_go and not part.places and part.adverbs <= {"down", "there"}


def _is_about(found: list[Phrase], clause: Clause) -> bool:
    return len(clause.parts) == 1 and all(each.is_pronoun or _names_again(each, found) for each in clause.objects)


def _names_again(phrase: Phrase, found: list[Phrase]) -> bool:
    """As "the drawer" does after "grip the top handle", and "the larger one" after "compare the jars"."""
    first, *others = found
    if others or not first.noun or phrase.name or phrase.colors or phrase.within or not phrase.has("the"):
        return False
    if phrase.rank:
        return phrase.has("one") and first.is_several and not first.rank
    same = phrase.noun is not None and first.noun.among <= phrase.noun.among
    return same and not phrase.is_described and phrase.marks == {"the"} and not first.is_several


def _narrowed(found: list[Phrase], phrases: list[Phrase]) -> list[Phrase]:
    ranks = [phrase for phrase in phrases if phrase.rank]
    return [replace(found[0], rank=each.rank, anchor=each.anchor, marks={"the"}, count=None) for each in ranks] or found


def _with_their_sources(part: Part) -> list[Phrase]:
    within = [phrase for place in part.places for phrase in place.phrases]
    return [
        replace(each, within=each.within or within, excepted=each.excepted + part.excepted) for each in part.objects
    ]


def _places_gone_to(clause: Clause) -> list[Phrase]:
    """The place in "go to the drawer" and "move to the drawer"."""
    part, *others = clause.parts
    goes = clause.verb == "move" and not part.objects and all(place.preposition.text == "to" for place in part.places)
    places = [phrase for place in part.places for phrase in place.phrases] if goes else part.objects
    return (
        places if (goes or clause.act == "approach") and not others and [p.is_place for p in places] == [True] else []
    )


def _refer_to(places: list[Phrase], clause: Clause) -> None:
    if not any(part.places or part.destination for part in clause.parts):
        clause.parts[-1].destination = places[0]
        clause.parts[-1].adverbs -= {"there"}
    for place in (place for part in clause.parts for place in part.places):
        if place.phrases[0].is_pronoun:
            place.phrases = places


def _reached(clause: Clause) -> list[Phrase]:
    """What the clause only goes to, or takes by the handle."""
    part, *others = clause.parts
    if clause.verb == "move" and not (others or part.objects) and [p.preposition.text for p in part.places] == ["to"]:
        return part.places[0].phrases
    grasps_a_handle = clause.act == "take" and all(phrase.category == "place" for phrase in clause.objects)
    sources = not others and all(place.preposition.has("in", "from") for place in part.places)
    reaches = clause.act == "approach" or (grasps_a_handle and not clause.adverbs)
    return _with_their_sources(part) if sources and reaches else []


def _only_fetches(clause: Clause) -> bool:
    sources = all(place.preposition.has("from") for part in clause.parts for place in part.places)
    goes_nowhere = sources and not (clause.adverbs or any(part.destination for part in clause.parts))
    return (
        (
            clause.act in ("take", "remove")
            or clause.verb in ("gather", "collect")
            or (
                clause.verb in ("clear", "clean", "tidy")
                and sources
                and all(p.category == "item" for p in clause.objects)
            )
            or (clause.verb == "move" and goes_nowhere)
        )
        and all(part.objects for part in clause.parts)
        and not any(place.preposition.has("to") for part in clause.parts for place in part.places)
    )


def _only_delivers(clause: Clause) -> bool:
    part, *others = clause.parts
    if others or part.excepted or part.times or not all(phrase.is_pronoun for phrase in part.objects):
        return False
    if not part.places:
        return clause.act == "sort" or bool(part.adverbs & {"by_color", "away", "there"})
    if part.places[0].phrases[0].category == "gripper" and part.places[0].phrases[0].has(*ANOTHER):
        return False  # Which is the other one depends on which takes it.
    delivers = clause.act in ("move", "drop", "take", "sort", "empty", "stack")
    return delivers and len(part.places) == 1 and part.places[0].preposition.has("to", "in")
