"""The cubes meant by words that point back: "it", "them", "another", "the rest"."""

from collections.abc import Callable

from playground.language.discourse import Discourse
from playground.language.fitting import cube_names, cubes_here, fits, is_where_said
from playground.language.meaning import UnclearError
from playground.language.places import home_of
from playground.language.tree import Phrase
from playground.world.cubes import Cube

Settled = Callable[[Cube], bool]
"""Whether a cube is already where it is being sent."""


def referred(phrase: Phrase, discourse: Discourse, settled: Settled) -> list[Cube]:
    """The cubes in question: those of a pronoun, those left for "the rest", or all."""
    scene, last = discourse.scene, discourse.last_cubes()
    if phrase.has("it"):
        if scene.held and not discourse.mentioned:
            return [scene.held]
        if len(last) != 1:
            raise UnclearError(f'Which cube is "it"? {cubes_here(scene)}')
        return last
    if phrase.has("them"):
        one_was_named = len(last) == 1 and len(discourse.context.items[0].items) == 1
        if len(last) > 1:
            return last
        if not (phrase.has("all", "both") and (not last or one_was_named)):
            raise UnclearError(f'Which cubes are "them"? {cubes_here(scene)}')
    elif phrase.has("rest", "other", "else"):
        return _the_rest(phrase, discourse, settled)
    elif phrase.has("that") or phrase == Phrase(marks={"both"}):
        if pointed_at := [cube for cube in last if fits(cube, phrase, scene) and not phrase.within]:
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
    open_choice = {name for quota in discourse.context.items if quota.count < len(quota.items) for name in quota.items}
    cubes = [cube for cube in discourse.scene.cubes if cube not in last]
    if open_choice:
        return [cube for cube in cubes if cube.name in open_choice]
    if len(colors) != 1:
        raise UnclearError(f"Which cubes do you mean? {cubes_here(discourse.scene)}")
    return [cube for cube in cubes if cube.color in colors]


def _the_rest(phrase: Phrase, discourse: Discourse, settled: Settled) -> list[Cube]:
    scene, context, done = discourse.scene, discourse.context, discourse.dealt_with()
    fitting = [cube for cube in scene.cubes if fits(cube, phrase, scene)]
    # With nothing to go on from, "the remaining red cubes" is clear only if it takes none out of its own tray.
    goes_on = phrase.within or any(cube.name in done for cube in fitting)
    unsorts = any(cube.location == home_of(cube, scene) and not settled(cube) for cube in fitting)
    if not goes_on and (unsorts or not phrase.colors):
        raise UnclearError('The rest of what? Say which cubes, as in "the cubes on the table".')
    is_one = not (phrase.colors or phrase.within or phrase.has("plural", "all", "rest", "else"))
    if is_one and (alike := _more_of_the_same(discourse, discourse.last_cubes())):
        return alike
    rest = _still_to_do([cube for cube in fitting if is_where_said(cube, phrase, discourse)], discourse)
    if phrase.colors or phrase.within or is_one:
        return rest
    # It means the rest of the place that the last cubes came from, for as long as that has any.
    rest = [cube for cube in rest if cube.location in context.sources] or rest
    choice = {name for quota in context.items if quota.count < len(quota.items) for name in quota.items}
    if choice and not phrase.has("else") and any(cube.name not in choice and not settled(cube) for cube in rest):
        color = discourse.last_cubes()[0].color if discourse.last_cubes() else "same"
        raise UnclearError(f'Do you mean "the rest of the {color} cubes" or "everything else"?')
    return rest


def _still_to_do(cubes: list[Cube], discourse: Discourse) -> list[Cube]:
    """Those that no request has dealt with. If there are none, those that a second round of requests has not."""
    done, last, again = discourse.dealt_with(), discourse.last_cubes(), discourse.context.moved_again
    others = [cube for cube in cubes if cube not in last]
    if untouched := [cube for cube in others if cube.name not in done]:
        return untouched
    second_round = [cube for cube in others if cube.name not in again and cube.name not in discourse.mentioned]
    if second_round and last and all(cube.name in again for cube in last):
        return second_round
    if others:
        raise UnclearError(f"That leaves only what was already dealt with: {cube_names(others)}. Say which you mean.")
    return []
