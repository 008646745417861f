"""Whether a cube fits the words of a phrase, and what to say when none does."""

from playground.contract.wording import at_place, join
from playground.language.discourse import Discourse
from playground.language.places import home_of, locations
from playground.language.tree import Phrase
from playground.world.cubes import Cube
from playground.world.scene import Scene
from playground.world.things import GRIPPER, TABLE


def fits(cube: Cube, phrase: Phrase, scene: Scene) -> bool:
    home = home_of(cube, scene)
    return (
        phrase.name in (None, cube.name)
        and (not phrase.colors or cube.color in phrase.colors)
        and (not phrase.labels or cube.name.rpartition("_")[2] in map(str, phrase.labels))
        and not (phrase.has("held") and cube.location != GRIPPER)
        and not (phrase.has("misplaced") and cube.location == (home or TABLE))
        and not (phrase.has("wrong") and cube.location in (home, TABLE, GRIPPER))
    )


def is_where_said(cube: Cube, phrase: Phrase, discourse: Discourse) -> bool:
    within = not phrase.within or any(_is_at(cube, place, discourse) for place in phrase.within)
    return within and not any(_is_at(cube, place, discourse) for place in phrase.outside)


def _is_at(cube: Cube, place: Phrase, discourse: Discourse) -> bool:
    home = home_of(cube, discourse.scene)
    if place.has("wrong", "opposite") and not place.colors:
        return cube.location not in (home, TABLE, GRIPPER)
    if not place.colors and (place.has("matching") or {"right_or_correct", "plural"} <= place.marks):
        return cube.location == home
    if place.kind == "tray" and place.has("a") and not place.is_described:
        return cube.location not in (TABLE, GRIPPER)
    return cube.location in locations(place, discourse)


def none_such(phrase: Phrase, discourse: Discourse) -> str:
    if phrase.has("held"):
        return "The gripper holds no such cube."
    words = [*sorted(phrase.marks & {"misplaced", "other"}), *phrase.colors, "cube", *map(str, phrase.labels)]
    named = [place for place in phrase.within if place.colors or place.kind in (TABLE, GRIPPER)]
    places = [at_place(location) for place in named for location in locations(place, discourse)]
    where = join(places, "or") or ("left" if phrase.has("rest", "else", "more") else "like that" * bool(phrase.within))
    return f"There is no {' '.join([*words, where]).strip()}. {cubes_here(discourse.scene)}"


def cubes_here(scene: Scene) -> str:
    return f"Cubes here: {cube_names(list(scene.cubes))}." if scene.cubes else "This scene has no cubes."


def cube_names(cubes: list[Cube], last: str = "and", most: int = 8) -> str:
    more = [f"{len(cubes) - most} more"] if len(cubes) > most else []
    return join([*(cube.name for cube in cubes[:most]), *more], last)
