"""From phrases to locations, and from a destination to where each cube goes."""

from playground.contract.wording import join, place_name
from playground.language.answers import ask
from playground.language.discourse import Discourse
from playground.language.meaning import UnclearError
from playground.language.ranking import ranked
from playground.language.tree import Phrase
from playground.world.cubes import Cube
from playground.world.scene import Scene
from playground.world.things import GRIPPER, TABLE

MATCHING, OPPOSITE, OTHER, BACK = "matching", "opposite", "other", "back"
"""Aims that differ from cube to cube. Any other aim is a location."""
RIGHT = "right"
"""The aim of "the right tray", which may mean the correct one or the one on the right."""

_PLAIN = {
    "the",
    "all",
    "each",
    "both",
    "plural",
    "one",
    "of",
    "any",
    "a",
    "that",
    "empty",
    "right_or_correct",
    "matching",
}


def locations(phrase: Phrase, discourse: Discourse) -> list[str]:
    """The locations that a phrase names."""
    scene, last = discourse.scene, discourse.context.place
    if phrase.kind in (TABLE, GRIPPER):
        if phrase.colors or phrase.rank or phrase.count or phrase.marks - {"the", "plural"}:
            raise UnclearError(f'There is one {phrase.kind}. Say just "the {phrase.kind}".')
        return [phrase.kind]
    if phrase.kind not in ("tray", None):
        raise UnclearError(f"A {phrase.kind} is not a place: cubes are not stacked. {places_here(scene)}")
    if (
        phrase.marks <= {"the", "same", "it", "that"}
        and phrase.has("same", "it", "that")
        and not phrase.is_described
        and last
    ):
        return [last]
    unfit = phrase.marks - _PLAIN or phrase.labels or (phrase.anchor and not phrase.anchor.has("me", "robot"))
    vague = not (phrase.kind or phrase.is_described) or (phrase.has("matching") and not phrase.colors)
    if unfit or vague:
        return ask(f"Which place do you mean? {places_here(scene)}", discourse, locations)
    names = _trays(phrase, discourse)
    left_out = {name for excepted in phrase.excepted for name in locations(excepted, discourse)}
    return [name for name in names if name not in left_out]


def _trays(phrase: Phrase, discourse: Discourse) -> list[str]:
    scene = discourse.scene
    for color in phrase.colors:
        if all(tray.color != color for tray in scene.trays):
            raise UnclearError(f"There is no {color} tray. {places_here(scene)}")
    trays = [
        tray
        for tray in scene.trays
        if tray.color in (phrase.colors or [tray.color])
        and phrase.name in (None, tray.name)
        and not (phrase.has("empty") and scene.cubes_at(tray.name))
    ]
    if not trays:
        raise UnclearError(f"There is no such tray. {places_here(scene)}")
    if phrase.rank and phrase.rank not in ("first", "last"):
        trays = ranked(trays, phrase)
    wanted = 2 if phrase.has("both") else phrase.count
    several = phrase.has("plural", "all", "both") or len(phrase.colors) > 1
    if wanted not in (None, len(trays)) or (len(trays) > 1 and (not several or phrase.rank in ("first", "last"))):
        names = join((place_name(tray.name) for tray in trays), "or")
        return ask(f"Which tray do you mean: {names}?", discourse, locations)
    return [tray.name for tray in trays]


def places_here(scene: Scene) -> str:
    return f"Cubes can go to {join(map(place_name, reversed(scene.locations)), 'or')}."


def aims(phrase: Phrase, discourse: Discourse, *, sorting: bool) -> list[str]:
    """Where a destination sends cubes: one aim, or one for each tray in "a cube in each tray"."""
    if phrase.kind in ("tray", None) and not (phrase.colors or phrase.name or phrase.count):
        if phrase.has("opposite", "wrong") and not phrase.rank:
            return [OPPOSITE]
        if phrase.has("other") and not phrase.rank:
            return [OTHER]
        if phrase.has("right_or_correct"):
            return [MATCHING if sorting or phrase.has("plural") else RIGHT]
        if not phrase.rank and (phrase.has("matching") or (sorting and phrase.has("plural"))):
            return [MATCHING]
    found = locations(phrase, discourse)
    if sorting and len(found) == len(discourse.scene.trays) > 1:
        return [MATCHING]
    if len(found) != 1 and not phrase.has("each"):
        return [ask_for_aim('Which tray do you mean? Name one, or say "by colour".', discourse)]
    return found


def ask_for_aim(question: str, discourse: Discourse) -> str:
    return ask(f"{question} {places_here(discourse.scene)}", discourse, _one_aim)


def _one_aim(phrase: Phrase, discourse: Discourse) -> str:
    first, *others = aims(phrase, discourse, sorting=False)
    if others:
        raise UnclearError("That names two destinations. Give one.")
    return first


def home_of(cube: Cube, scene: Scene) -> str | None:
    """The tray of a cube's colour."""
    return next((tray.name for tray in scene.trays if tray.color == cube.color), None)


def target(cube: Cube, aim: str, discourse: Discourse) -> str:
    """The location that `aim` means for one cube."""
    scene = discourse.scene
    home = home_of(cube, scene)
    if aim == MATCHING:
        if home is None:
            raise UnclearError(f"There is no {cube.color} tray for {cube.name}. {places_here(scene)}")
        return home
    if aim == RIGHT:
        if home is None or home != ranked(scene.trays, Phrase(rank="right"))[0].name:
            question = 'Do you mean "the matching tray" or "the tray on the right"?'
            return ask(question, discourse, lambda answer, rest: target(cube, _one_aim(answer, rest), rest))
        return home
    if aim == BACK:
        if origin := dict(discourse.context.origins).get(cube.name):
            return origin
        raise UnclearError(f"I do not know where {cube.name} was before. {places_here(scene)}")
    if aim in (OPPOSITE, OTHER):
        trays = [tray.name for tray in scene.trays]
        named = discourse.context.place if discourse.mentioned and cube.name not in discourse.mentioned else None
        shunned = home if aim == OPPOSITE else named or cube.location
        if len(trays) != 2 or shunned not in trays:
            raise UnclearError(f"Which is the {aim} tray for {cube.name}? {places_here(scene)}")
        return trays[1 - trays.index(shunned)]
    return aim
