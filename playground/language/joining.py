"""Clauses that are one act together: fetching and delivering, or going to something and handling it."""

from dataclasses import replace

from playground.language.tree import Clause, Part, Phrase


def join_clauses(clauses: list[Clause]) -> list[Clause]:
    """ "Pick up the red cubes and put them in the red tray" is one move, whatever the gripper can hold at once."""
    joined: list[Clause] = []
    for clause in clauses:
        last = joined[-1] if joined else None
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
        if (
            last
            and _only_reaches(last)
            and len(clause.parts) == 1
            and all(p.is_pronoun for p in clause.objects)
            and len(last.parts) == 1
        ):
            found = joined.pop().parts[0]
            clause.parts[0].objects = _with_their_sources(found)
        joined.append(clause)
    return joined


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


def _only_reaches(clause: Clause) -> bool:
    grasps_a_handle = clause.act == "take" and all(phrase.category == "place" for phrase in clause.objects)
    sources = all(place.preposition.has("in", "from") for part in clause.parts for place in part.places)
    return bool(clause.objects) and sources and (clause.act == "approach" or (grasps_a_handle and not clause.adverbs))


def _only_fetches(clause: Clause) -> bool:
    return (
        (clause.act in ("take", "remove") or clause.verb in ("gather", "collect"))
        and all(part.objects for part in clause.parts)
        and not any(place.preposition.has("to") for part in clause.parts for place in part.places)
    )


def _only_delivers(clause: Clause) -> bool:
    part, *others = clause.parts
    if others or part.excepted or part.times or not all(phrase.is_pronoun for phrase in part.objects):
        return False
    if not part.places:
        return clause.act == "sort" or bool(part.adverbs & {"by_color", "away", "there"})
    delivers = clause.act in ("move", "drop", "take", "sort", "empty", "stack")
    return delivers and len(part.places) == 1 and part.places[0].preposition.has("to", "in")
