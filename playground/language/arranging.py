"""From a clause about cubes to quotas, and the scene as they leave it."""

from dataclasses import dataclass, replace

from playground.contract.wording import at_place, join, place_name
from playground.language.cubes import described, one_by_one, select
from playground.language.discourse import Discourse
from playground.language.meaning import Quota, UnclearError
from playground.language.places import BACK, MATCHING, OTHER, home_of, locations, target
from playground.language.roles import Errand, errand_of, sources_of
from playground.language.tree import Clause, Part, Phrase
from playground.world.cubes import Cube
from playground.world.errors import SceneError
from playground.world.scene import Scene
from playground.world.things import GRIPPER, LOOSE, TABLE


@dataclass
class ChosenCubes:
    """Cubes for one location, and those of them that the later clauses assume to go."""

    cubes: list[Cube]
    chosen: list[Cube]
    location: str

    @property
    def quota(self) -> Quota:
        return Quota(items=tuple(cube.name for cube in self.cubes), location=self.location, count=len(self.chosen))


def arrange(clause: Clause, discourse: Discourse) -> list[ChosenCubes]:
    """The choices that a clause makes. Its parts all describe the scene as it is when the clause begins."""
    choices: list[ChosenCubes] = []
    for part in clause.parts:
        _refuse_a_source_taken_for_a_destination(clause, part, discourse)
        errand = errand_of(clause, part, discourse)
        sources = sources_of(errand.objects, discourse)
        made: list[ChosenCubes] = []
        for aim in errand.aims:
            for whole in errand.objects:
                for phrase in one_by_one(_counted(whole, clause, aim), discourse.scene):
                    made += _choose(phrase, aim, clause, discourse, choices + made)
        choices += made
        _remember(made, errand, sources, discourse)
    if len(clause.parts) > 1 and len({choice.location for choice in choices}) > 1:
        discourse.context = discourse.context.but(aim=None)
    carry_out(choices, discourse)
    return choices


def _counted(phrase: Phrase, clause: Clause, aim: str) -> Phrase:
    """A bare colour means every such cube in "red in the red tray" and "red to blue, blue to red"."""
    bare = phrase.kind is None and phrase.colors and not (phrase.marks or phrase.count or phrase.labels or phrase.rank)
    general = clause.act in ("sort", "same") or len(clause.parts) > 1 or aim == MATCHING
    if bare and aim != GRIPPER and (general or aim == f"{phrase.colors[0]}_tray"):
        return replace(phrase, marks={"plural"})
    return phrase


def _choose(
    phrase: Phrase, aim: str, clause: Clause, discourse: Discourse, earlier: list[ChosenCubes]
) -> list[ChosenCubes]:
    scene = discourse.scene
    if phrase.has("contents") and not any(scene.cubes_at(at) for at in locations(phrase.within[0], discourse)):
        return [ChosenCubes([], [], TABLE)]

    def settled(cube: Cube) -> bool:
        try:
            return cube.location == target(cube, aim, discourse)
        except UnclearError:
            return False

    if aim == MATCHING and not discourse.dealt_with() and phrase.has("rest"):
        phrase = replace(phrase, marks=phrase.marks - {"rest"} | {"plural"})
    states_an_end = "ensure" in clause.marks
    cubes, count = select(phrase, discourse, (lambda cube: False) if states_an_end else settled)
    claimed = {cube.name: choice.location for choice in earlier for cube in choice.chosen}
    if count < len(cubes) or phrase.has("a") or (phrase.count and not phrase.rank):
        cubes = [cube for cube in cubes if cube.name not in claimed]
        if len(cubes) < count:
            raise UnclearError("There are not enough cubes for all of that.")
    if not (phrase.colors or phrase.name or (phrase.has("contents") and clause.act == "empty")):
        cubes, count = _those_with_somewhere_to_go(cubes, count, aim, discourse)
    targets = {cube.name: target(cube, aim, discourse) for cube in cubes}
    chosen = sorted(cubes, key=lambda cube: (not settled(cube), cube.location != GRIPPER))[:count]
    for cube in chosen:
        if claimed.get(cube.name, targets[cube.name]) != targets[cube.name]:
            raise UnclearError(f'That sends {cube.name} to two places. Use "except" or "then".')
    if len(set(targets.values())) == 1:
        return [ChosenCubes(cubes, chosen, targets[cubes[0].name])]
    groups = {at: [cube for cube in cubes if cube in chosen and targets[cube.name] == at] for at in targets.values()}
    return [ChosenCubes(group, group, at) for at, group in groups.items() if group]


def _those_with_somewhere_to_go(
    cubes: list[Cube], count: int, aim: str, discourse: Discourse
) -> tuple[list[Cube], int]:
    """ "Sort the cubes" leaves those with no tray of their colour, and "put them all back" those never moved."""
    origins = dict(discourse.context.origins)
    able = [
        cube
        for cube in cubes
        if (aim != MATCHING or home_of(cube, discourse.scene)) and (aim != BACK or cube.name in origins)
    ]
    if not able or (len(able) < count < len(cubes)):
        return cubes, count
    if aim == MATCHING and count == len(cubes):
        discourse.homeless |= {cube.color for cube in cubes if cube not in able}
    return able, min(count, len(able))


def _refuse_a_source_taken_for_a_destination(clause: Clause, part: Part, discourse: Discourse) -> None:
    """In "move the cube on the table and the cube in the red tray to the blue tray", the table is no destination."""
    last = clause.parts[-1]
    if part is last or part.destination or len(part.places) != 1 or not last.places:
        return
    place, final = part.places[0], last.places[-1]
    if place.preposition.has("to") or not final.preposition.has("to", "in"):
        return
    if place.preposition.has("from") and clause.act in ("move", None):
        part.destination = final.phrases[0]
    elif final.preposition.text == "to" or len(last.places) > 1:
        try:
            for phrase in part.objects:
                described(replace(phrase, within=place.phrases), discourse)
        except UnclearError:
            return
        raise UnclearError('I cannot tell what goes where. Say "from" for where cubes are, and "to" for where they go.')


def _remember(choices: list[ChosenCubes], errand: Errand, sources: tuple[str, ...], discourse: Discourse) -> None:
    aim = errand.aims[0] if len(errand.aims) == 1 and errand.aims[0] != OTHER else None
    ends = {choice.location for choice in choices}
    places = ends if errand.named else set(sources)
    certain = [cube for choice in choices if len(choice.chosen) == len(choice.cubes) for cube in choice.chosen]
    again = {cube.name for cube in certain if cube.location != GRIPPER} & discourse.moved()
    discourse.mentioned |= {cube.name for choice in choices for cube in choice.chosen}
    discourse.context = discourse.context.but(
        items=tuple(choice.quota for choice in choices if choice.cubes),
        aim=aim,
        sources=sources,
        moved_again=tuple(sorted(again.union(discourse.context.moved_again))),
        place=places.pop() if len(places) == 1 else aim if aim in discourse.scene.locations else None,
    )


def carry_out(choices: list[ChosenCubes], discourse: Discourse) -> None:
    """Moves the chosen cubes in the tracked scene, and refuses what cannot be."""
    scene = discourse.scene
    moves = {cube.name: choice.location for choice in choices for cube in choice.chosen}
    gripped = [name for name, location in moves.items() if location == GRIPPER]
    if len(gripped) > 1:
        raise UnclearError(f"The gripper holds one cube at a time, not {len(gripped)}. Pick one, or say where they go.")
    if gripped and scene.held and scene.held.name not in moves:
        raise UnclearError(f'The gripper already holds {scene.held.name}. Start with "put it down, then".')
    origins = dict(discourse.context.origins) | {
        cube.name: cube.location
        for choice in choices
        for cube in choice.cubes
        if cube.location not in (choice.location, GRIPPER, LOOSE)
    }
    quotas = tuple(choice.quota for choice in choices if choice.cubes)
    discourse.scene = _moved(scene, moves)
    discourse.mentioned |= set(moves)
    discourse.context = discourse.context.but(items=quotas, origins=tuple(origins.items()), buttons=())


def _moved(scene: Scene, moves: dict[str, str]) -> Scene:
    moves = {name: location for name, location in moves.items() if scene.location_of(name) != location}
    # All are lifted before any is set down, so that full trays can trade cubes.
    scene = scene.but(cubes=tuple(cube.but(location=GRIPPER) if cube.name in moves else cube for cube in scene.cubes))
    for name, location in moves.items():
        try:
            scene = scene if location == GRIPPER else scene.move_cube(name, location)
        except SceneError:
            room = len(scene.cubes_at(location))
            raise UnclearError(f"They do not fit: {place_name(location)} is full with {room} cubes.") from None
    return scene


def describe(choices: list[ChosenCubes]) -> str:
    """The choices in plain words: "put a red cube in the blue tray"."""
    places: dict[str, list[str]] = {}
    for choice in choices:
        if choice.cubes:
            places.setdefault(choice.location, []).append(_in_words(choice))
    held = places.pop(GRIPPER, [])
    puts = join(f"{join(cubes)} {at_place(location)}" for location, cubes in places.items())
    return join([f"put {puts}"] * bool(puts) + [f"pick up {cube}" for cube in held]) or "move nothing: it is empty"


def _in_words(choice: ChosenCubes) -> str:
    cubes, count = choice.cubes, len(choice.chosen)
    if count == len(cubes) <= 3:
        return join(cube.name for cube in cubes)
    colors, places = {cube.color for cube in cubes}, {cube.location for cube in cubes}
    noun = f"{colors.pop()} cube" if len(colors) == 1 else "cube"
    source = (
        f" from {place_name(cubes[0].location)}" if len(places - {choice.location, LOOSE}) == len(places) == 1 else ""
    )
    return f"a {noun}{source}" if count == 1 else f"{count} {noun}s{source}"
