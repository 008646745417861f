"""From phrases to the cubes of the scene."""

from dataclasses import replace

from playground.language.answers import ask
from playground.language.discourse import Discourse
from playground.language.fitting import cube_names, cubes_here, fits, is_where_said, none_such
from playground.language.meaning import Context, UnclearError
from playground.language.places import locations
from playground.language.ranking import ranked
from playground.language.references import Settled, referred
from playground.language.tree import Phrase
from playground.world.cubes import Cube
from playground.world.geometry import Vec2
from playground.world.scene import Scene
from playground.world.things import GRIPPER

_NOT_FOR_CUBES = ("pressed", "released", "even", "odd", "empty", "same", "opposite", "matching")


def select(phrase: Phrase, discourse: Discourse, settled: Settled) -> tuple[list[Cube], int]:
    """The cubes that a phrase of at most one colour may mean, and how many of them it asks for."""
    if phrase.has("some"):
        open_to = [cube for cube in described(phrase, discourse, settled) if not settled(cube)]
        return _ask_among('How many cubes? Give a number, or say "all".', open_to, discourse, counting=True)
    if phrase.count == 0:
        raise UnclearError("That asks for no cube. Say what should be moved.")
    cubes = described(phrase, discourse, settled)
    if phrase.rank:
        return (cubes := _by_rank(cubes, phrase, discourse, settled)), len(cubes)
    waiting = [cube for cube in cubes if not settled(cube)]
    count = 2 if phrase.has("both") else phrase.count
    if phrase.has("half"):
        if len(cubes) % 2 or len(waiting) != len(cubes) or count:
            raise UnclearError(f"How many is half of {cube_names(cubes)}? Give a number.")
        return cubes, len(cubes) // 2
    if count and phrase.has("the", "all", "both") and not phrase.has("a"):
        if count not in (len(cubes), len(waiting)):
            raise UnclearError(f"I count {len(cubes)}, not {count}: {cube_names(cubes)}. Which do you mean?")
        return cubes, len(cubes)
    if count or (phrase.has("a") and (phrase.has("of") or not phrase.has("plural"))):
        return _any(cubes, waiting, count or 1, phrase)
    if phrase.has("more"):
        raise UnclearError("How many more? Give a number.")
    if phrase.has("plural", "all", "rest"):
        return cubes, len(cubes)
    return _the_one(cubes, waiting, discourse)


def _any(cubes: list[Cube], waiting: list[Cube], count: int, phrase: Phrase) -> tuple[list[Cube], int]:
    if count <= len(waiting):
        return waiting, count
    if count <= len(cubes) and not phrase.has("more") and (count == len(cubes) or not waiting):
        return cubes, count
    if count > len(cubes):
        verb = "is" if len(cubes) == 1 else "are"
        raise UnclearError(f"That needs {count} cubes, and there {verb} only {len(cubes)}: {cube_names(cubes)}.")
    raise UnclearError(f"That needs {count} more, and only {len(waiting)} of {cube_names(cubes)} can still go there.")


def _the_one(cubes: list[Cube], waiting: list[Cube], discourse: Discourse) -> tuple[list[Cube], int]:
    for narrowed in (cubes, waiting, [cube for cube in cubes if cube.location == GRIPPER]):
        if len(narrowed) == 1:
            return narrowed, 1
    if not waiting:
        return cubes, 1
    question = f'Which cube do you mean: {cube_names(waiting, "or")}? Name it, or say "any" or "all".'
    return _ask_among(question, waiting, discourse, counting=False)


def _ask_among(question: str, cubes: list[Cube], discourse: Discourse, *, counting: bool) -> tuple[list[Cube], int]:
    """The answer is read as if these were the only cubes. A bare number says how many if `counting`, or else which."""

    def resolve(answer: Phrase, rest: Discourse) -> tuple[list[Cube], int]:
        if len(answer.colors) > 1:
            raise UnclearError("Give one colour.")
        if answer.count and not (counting or answer.kind or answer.is_described or answer.has("any", "all", "the")):
            answer = Phrase(labels=[answer.count])
        only_these = Discourse(rest.scene.but(cubes=tuple(cubes)), Context(), rest.answers)
        return select(replace(answer, kind=answer.kind or "cube"), only_these, lambda _: False)

    return ask(question, discourse, resolve)


def described(phrase: Phrase, discourse: Discourse, settled: Settled = lambda cube: False) -> list[Cube]:
    """Every cube that fits the words, whatever their number. Never none."""
    scene = discourse.scene
    if phrase.kind not in ("cube", None):
        fixed = "can only be pressed" if phrase.kind == "button" else "stays where it is"
        raise UnclearError(f"A {phrase.kind} {fixed}. {cubes_here(scene)}")
    if phrase.has(*_NOT_FOR_CUBES) or not scene.cubes:
        raise UnclearError(f"I cannot tell which cubes you mean. {cubes_here(scene)}")
    cubes = [cube for cube in referred(phrase, discourse, settled) if fits(cube, phrase, scene)]
    cubes = [cube for cube in cubes if is_where_said(cube, phrase, discourse)]
    if not cubes:
        raise UnclearError(none_such(phrase, discourse))
    for excepted in phrase.excepted:
        left_out = _left_out(excepted, cubes, discourse, settled)
        cubes = [cube for cube in cubes if cube not in left_out]
    if not cubes:
        raise UnclearError("The exception leaves no cube to move.")
    return cubes


def _left_out(excepted: Phrase, cubes: list[Cube], discourse: Discourse, settled: Settled) -> list[Cube]:
    if excepted.count and not (excepted.colors or excepted.rank or excepted.has("the")):
        fitting = cubes
    else:
        fitting = [cube for cube in described(excepted, discourse) if cube in cubes]
    if not fitting:
        raise UnclearError(f"The exception is none of {cube_names(cubes)}. Say only what should be moved.")
    if excepted.rank:
        return _by_rank(fitting, excepted, discourse, lambda cube: False)
    if count := excepted.count or int(excepted.has("a")):
        waiting = [cube for cube in fitting if not settled(cube)]
        if len(waiting) < count or (excepted.has("the") and len(fitting) != count):
            raise UnclearError(f"I cannot leave out {count} of {cube_names(fitting)}. Name the cubes to leave.")
        return waiting[-count:]
    is_one = (excepted.kind or excepted.has("one")) and not excepted.has("plural", "all")
    if is_one and len(fitting) > max(1, len(excepted.colors), len(excepted.labels)):
        raise UnclearError(f"Which cube should be left out: {cube_names(fitting, 'or')}?")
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
        raise UnclearError(f"Nearest to which cube: {cube_names(cubes, 'or')}?")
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
