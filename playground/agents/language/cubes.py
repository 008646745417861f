"""From phrases to the cubes of the scene."""

from collections.abc import Callable
from dataclasses import replace

from playground.agents.language.discourse import Discourse
from playground.agents.language.meaning import UnclearError
from playground.agents.language.phrases import Phrase
from playground.agents.language.places import home_of, locations
from playground.agents.language.ranking import ranked
from playground.contract.questions import at_place, join
from playground.world.geometry import Vec2
from playground.world.scene import GRIPPER, TABLE, Cube, Scene

Settled = Callable[[Cube], bool]
"""Whether a cube is already where it is being sent."""

_NOT_FOR_CUBES = ("pressed", "released", "even", "odd", "empty", "same", "opposite", "matching")


def select(phrase: Phrase, discourse: Discourse, settled: Settled) -> tuple[list[Cube], int]:
    """The cubes that a phrase of at most one colour may mean, and how many of them it asks for."""
    if phrase.has("some"):
        raise UnclearError('How many cubes? Give a number, or say "all".')
    if phrase.count == 0:
        raise UnclearError("That asks for no cube. Say what should be moved.")
    cubes = described(phrase, discourse, settled)
    if phrase.rank:
        return (cubes := _by_rank(cubes, phrase, discourse, settled)), len(cubes)
    waiting = [cube for cube in cubes if not settled(cube)]
    count = 2 if phrase.has("both") else phrase.count
    if phrase.has("half"):
        if len(cubes) % 2 or len(waiting) != len(cubes) or count:
            raise UnclearError(f"How many is half of {_list(cubes)}? Give a number.")
        return cubes, len(cubes) // 2
    if count and phrase.has("the", "all", "both") and not phrase.has("a"):
        if count not in (len(cubes), len(waiting)):
            raise UnclearError(f"I count {len(cubes)}, not {count}: {_list(cubes)}. Which do you mean?")
        return cubes, len(cubes)
    if count or (phrase.has("a") and (phrase.has("of") or not phrase.has("plural"))):
        return _any(cubes, waiting, count or 1, phrase)
    if phrase.has("more"):
        raise UnclearError("How many more? Give a number.")
    if phrase.has("plural", "all", "rest"):
        return cubes, len(cubes)
    return _the_one(cubes, waiting)


def _any(cubes: list[Cube], waiting: list[Cube], count: int, phrase: Phrase) -> tuple[list[Cube], int]:
    if count <= len(waiting):
        return waiting, count
    if count <= len(cubes) and not phrase.has("more") and (count == len(cubes) or not waiting):
        return cubes, count
    if count > len(cubes):
        raise UnclearError(
            f"That needs {count} cubes, and there {'is' if len(cubes) == 1 else 'are'} only {_few(cubes)}."
        )
    raise UnclearError(f"That needs {count} more, and only {len(waiting)} of {_list(cubes)} can still go there.")


def _the_one(cubes: list[Cube], waiting: list[Cube]) -> tuple[list[Cube], int]:
    for narrowed in (cubes, waiting, [cube for cube in cubes if cube.location == GRIPPER]):
        if len(narrowed) == 1:
            return narrowed, 1
    if not waiting:
        return cubes, 1
    raise UnclearError(f'Which cube do you mean: {_list(waiting, "or")}? Name it, or say "any" or "all".')


def described(phrase: Phrase, discourse: Discourse, settled: Settled = lambda cube: False) -> list[Cube]:
    """Every cube that fits the words, whatever their number. Never none."""
    scene = discourse.scene
    if phrase.kind not in ("cube", None):
        fixed = "can only be pressed" if phrase.kind == "button" else "stays where it is"
        raise UnclearError(f"A {phrase.kind} {fixed}. {cubes_here(scene)}")
    if phrase.has(*_NOT_FOR_CUBES) or not scene.cubes:
        raise UnclearError(f"I cannot tell which cubes you mean. {cubes_here(scene)}")
    cubes = [cube for cube in _referred(phrase, discourse, settled) if _fits(cube, phrase, scene)]
    if phrase.within:
        cubes = [cube for cube in cubes if any(_is_at(cube, place, discourse) for place in phrase.within)]
    cubes = [cube for cube in cubes if not any(_is_at(cube, place, discourse) for place in phrase.outside)]
    if not cubes:
        raise UnclearError(_none_such(phrase, discourse))
    for excepted in phrase.excepted:
        left_out = _left_out(excepted, cubes, discourse, settled)
        cubes = [cube for cube in cubes if cube not in left_out]
    if not cubes:
        raise UnclearError("The exception leaves no cube to move.")
    return cubes


def _fits(cube: Cube, phrase: Phrase, scene: Scene) -> bool:
    home = home_of(cube, scene)
    return (
        phrase.name in (None, cube.name)
        and (not phrase.colors or cube.color in phrase.colors)
        and (not phrase.labels or cube.name.rpartition("_")[2] in map(str, phrase.labels))
        and not (phrase.has("held") and cube.location != GRIPPER)
        and not (phrase.has("misplaced") and cube.location == (home or TABLE))
        and not (phrase.has("wrong") and cube.location in (home, TABLE, GRIPPER))
    )


def _is_at(cube: Cube, place: Phrase, discourse: Discourse) -> bool:
    home = home_of(cube, discourse.scene)
    if place.has("wrong", "opposite") and not place.colors:
        return cube.location not in (home, TABLE, GRIPPER)
    if not place.colors and (place.has("matching") or {"right_or_correct", "plural"} <= place.marks):
        return cube.location == home
    if place.kind == "tray" and place.has("a") and not place.is_described:
        return cube.location not in (TABLE, GRIPPER)
    return cube.location in locations(place, discourse)


def _referred(phrase: Phrase, discourse: Discourse, settled: Settled) -> list[Cube]:
    """The cubes in question: those of a pronoun, those left for "the rest", or all."""
    scene, last = discourse.scene, discourse.last_cubes()
    if phrase.has("it"):
        if scene.held and not discourse.mentioned:
            return [scene.held]
        if len(last) != 1:
            raise UnclearError(f'Which cube is "it"? {cubes_here(scene)}')
        return last
    if phrase.has("them"):
        one_was_named = len(last) == 1 and len(discourse.context.cubes[0].cubes) == 1
        if len(last) > 1:
            return last
        if not (phrase.has("all", "both") and (not last or one_was_named)):
            raise UnclearError(f'Which cubes are "them"? {cubes_here(scene)}')
    elif phrase.has("rest", "other", "else"):
        return _the_rest(phrase, discourse, settled)
    elif phrase.has("that") or phrase == Phrase(marks={"both"}):
        if pointed_at := [cube for cube in last if _fits(cube, phrase, scene) and not phrase.within]:
            return pointed_at
        if phrase.has("plural") and not phrase.is_described and not phrase.has("all"):
            raise UnclearError(f"Which cubes do you mean? {cubes_here(scene)}")
    elif not (phrase.kind or phrase.is_described or phrase.has("all", "both", "each_color")):
        return _more_of_the_same(discourse, last)
    elif phrase.has("more"):
        return [cube for cube in scene.cubes if cube not in last]
    return list(scene.cubes)


def _more_of_the_same(discourse: Discourse, last: list[Cube]) -> list[Cube]:
    """For "another" and "two more", cubes like the last ones."""
    colors = {cube.color for cube in last}
    open_choice = {name for quota in discourse.context.cubes if quota.count < len(quota.cubes) for name in quota.cubes}
    cubes = [cube for cube in discourse.scene.cubes if cube not in last]
    if open_choice:
        return [cube for cube in cubes if cube.name in open_choice]
    if len(colors) != 1:
        raise UnclearError(f"Which cubes do you mean? {cubes_here(discourse.scene)}")
    return [cube for cube in cubes if cube.color in colors]


def _the_rest(phrase: Phrase, discourse: Discourse, settled: Settled) -> list[Cube]:
    scene, context, done = discourse.scene, discourse.context, discourse.dealt_with()
    rest = [cube for cube in scene.cubes if cube.name not in done]
    fitting = [cube for cube in scene.cubes if _fits(cube, phrase, scene)]
    # With nothing to go on from, "the remaining red cubes" is clear only if it takes none out of its own tray.
    goes_on = phrase.within or any(cube.name in done for cube in fitting)
    unsorts = any(cube.location == home_of(cube, scene) and not settled(cube) for cube in fitting)
    if not goes_on and (unsorts or not phrase.colors):
        raise UnclearError('The rest of what? Say which cubes, as in "the cubes on the table".')
    if phrase.colors or phrase.within:
        return rest
    if not phrase.has("plural", "all", "rest", "else"):
        return _more_of_the_same(discourse, discourse.last_cubes())
    if context.sources:
        rest = [cube for cube in rest if cube.location in context.sources]
    choice = {name for quota in context.cubes if quota.count < len(quota.cubes) for name in quota.cubes}
    if choice and not phrase.has("else") and any(cube.name not in choice and not settled(cube) for cube in rest):
        color = discourse.last_cubes()[0].color if discourse.last_cubes() else "same"
        raise UnclearError(f'Do you mean "the rest of the {color} cubes" or "everything else"?')
    return rest


def _left_out(excepted: Phrase, cubes: list[Cube], discourse: Discourse, settled: Settled) -> list[Cube]:
    if excepted.count and not (excepted.colors or excepted.rank or excepted.has("the")):
        fitting = cubes
    else:
        fitting = [cube for cube in described(excepted, discourse) if cube in cubes]
    if not fitting:
        raise UnclearError(f"The exception is none of {_list(cubes)}. Say only what should be moved.")
    if excepted.rank:
        return _by_rank(fitting, excepted, discourse, lambda cube: False)
    if count := excepted.count or int(excepted.has("a")):
        waiting = [cube for cube in fitting if not settled(cube)]
        if len(waiting) < count or (excepted.has("the") and len(fitting) != count):
            raise UnclearError(f"I cannot leave out {count} of {_list(fitting)}. Name the cubes to leave.")
        return waiting[-count:]
    is_one = (excepted.kind or excepted.has("one")) and not excepted.has("plural", "all")
    if is_one and len(fitting) > max(1, len(excepted.colors), len(excepted.labels)):
        raise UnclearError(f"Which cube should be left out: {_list(fitting, 'or')}?")
    return fitting


def _by_rank(cubes: list[Cube], phrase: Phrase, discourse: Discourse, settled: Settled) -> list[Cube]:
    if phrase.rank in ("first", "last"):
        if len({cube.color for cube in cubes}) > 1:
            raise UnclearError('The cubes have no order. Name one, or say "the leftmost" or "the nearest".')
        return ranked(cubes, phrase)
    anchor, beside = _anchor(phrase, discourse)
    cubes = [cube for cube in cubes if cube.name != beside and cube.location not in (beside, GRIPPER)]
    waiting = [cube for cube in cubes if not settled(cube)]
    if not cubes:
        raise UnclearError(f"No cube fits that. {cubes_here(discourse.scene)}")
    return ranked(waiting or cubes, phrase, anchor)


def _anchor(phrase: Phrase, discourse: Discourse) -> tuple[Vec2 | None, str | None]:
    """The position and name of what "nearest" is measured from, unless that is the robot or the viewer."""
    anchor, scene = phrase.anchor, discourse.scene
    if anchor is None or anchor.has("me", "robot"):
        return None, None
    if anchor.kind == "tray" and len(names := locations(anchor, discourse)) == 1:
        return scene.tray(names[0]).position, names[0]
    cubes, _ = select(anchor, discourse, lambda cube: False)
    if len(cubes) != 1:
        raise UnclearError(f"Nearest to which cube: {_list(cubes, 'or')}?")
    return cubes[0].position[:2], cubes[0].name


def one_by_one(phrase: Phrase, scene: Scene) -> list[Phrase]:
    """A phrase for each colour in "the red and blue cubes" or "one of each colour", and for each number."""
    if phrase.has("each_color"):
        colors = phrase.colors or list(dict.fromkeys(cube.color for cube in scene.cubes))
        return [replace(phrase, colors=[color]) for color in colors]
    if len(phrase.colors) > 1 and (phrase.count or phrase.rank):
        raise UnclearError('How many of each colour? Say it as in "one red cube and two blue cubes".')
    if len(phrase.labels) == 1 and phrase.has("plural"):
        raise UnclearError(f'What does {phrase.labels[0]} stand for? Say "{phrase.labels[0]} cubes", or name a cube.')
    marks = phrase.marks - {"both"} if len(phrase.colors) > 1 else phrase.marks
    marks = marks - {"plural"} if phrase.labels else marks
    return [
        replace(phrase, colors=colors, labels=labels, marks=marks)
        for colors in [[color] for color in phrase.colors] or [[]]
        for labels in [[label] for label in phrase.labels] or [[]]
    ]


def _none_such(phrase: Phrase, discourse: Discourse) -> str:
    if phrase.has("held"):
        return "The gripper holds no such cube."
    words = [*sorted(phrase.marks & {"misplaced", "other"}), *phrase.colors, "cube", *map(str, phrase.labels)]
    named = [place for place in phrase.within if place.colors or place.kind in (TABLE, GRIPPER)]
    places = [at_place(location) for place in named for location in locations(place, discourse)]
    where = join(places, "or") or ("left" if phrase.has("rest", "else", "more") else "like that" * bool(phrase.within))
    return f"There is no {' '.join([*words, where]).strip()}. {cubes_here(discourse.scene)}"


def cubes_here(scene: Scene) -> str:
    return f"Cubes here: {_list(list(scene.cubes))}." if scene.cubes else "This scene has no cubes."


def _list(cubes: list[Cube], last: str = "and", most: int = 8) -> str:
    more = [f"{len(cubes) - most} more"] if len(cubes) > most else []
    return join([*(cube.name for cube in cubes[:most]), *more], last)


def _few(cubes: list[Cube]) -> str:
    return f"{len(cubes)}: {_list(cubes)}"
