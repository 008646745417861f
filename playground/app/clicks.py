"""What a click means: one call where the rules of motion single it out, and otherwise the calls to choose from."""

import time
from contextlib import suppress
from dataclasses import dataclass
from math import dist
from operator import itemgetter

from playground.contract.errors import ScenarioError
from playground.engine.events import Called
from playground.engine.moves import Call
from playground.engine.state import State
from playground.engine.step import step
from playground.engine.turn import RefusedError, events_of
from playground.solver import call_for
from playground.solver.choices import calls_offered, outside_stages
from playground.world.errors import SceneError
from playground.world.ideal import IDEAL
from playground.world.primitives import Action, Primitive
from playground.world.rules import check_possible
from playground.world.scene import Scene
from playground.world.things import TABLE

DOUBLE_CLICK_TIME = 0.45
"""In seconds, from the end of the first click's work."""
MAX_OFFERED, MAX_TRIED = 8, 150


@dataclass(frozen=True)
class CallsOn:
    """The calls that would do something with a thing now."""

    name: str
    calls: tuple[Call, ...]


def meaning_of_click(state: State, name: str) -> Call | CallsOn:
    """`name` is as the browser sent it. A stray click is refused, and so costs nothing."""
    if call := call_of_click(state, name):
        return call
    scene = state.scene
    where = scene.place_of(name)
    if scene.held and where in scene.locations and where != TABLE:
        with suppress(RefusedError):
            return calls_on(state, name)
        return calls_on(state, where)
    return calls_on(state, name)


def call_of_click(state: State, name: str) -> Call | None:
    """The call that the rules of motion single out, if they do."""
    scene = state.scene
    if name not in (*scene.objects, *scene.locations):
        raise RefusedError(f"No call was made: {name} is no longer in the scene.")
    motions = [] if scene.kinematic else _possible(scene, name)
    return next(filter(None, (call_for(state, motion) for motion in motions)), None)


def calls_on(state: State, name: str) -> CallsOn:
    """The calls that would work now, and that name a thing, move it, or put something there. Each is tried out."""
    trial = outside_stages(state).but(faults=())
    kinds = [word for item in state.scene.items if item.name == name for word in (item.kind, name.rpartition("_")[0])]
    calls = [
        call
        for call in calls_offered(trial)[0]
        if name in call.arguments.values() or all(value in kinds for value in call.arguments.values())
    ]
    calls.sort(key=lambda call: (name not in call.name, name not in call.arguments.values()))
    tried = [(call, *_try(trial, call)) for call in calls[:MAX_TRIED]]
    if working := [call for call, after, problem in tried if not problem and _concerns(name, call, trial, after)]:
        return CallsOn(name, tuple(working[:MAX_OFFERED]))
    refusals = [(_rank(name, call, trial), problem) for call, _, problem in tried if problem and call.arguments]
    why = f"For example, {min(refusals, key=itemgetter(0))[1]}" if refusals else "Choose a tool instead."
    raise RefusedError(f"No call was made: no tool can do anything with {name} now. {why}")


def _rank(name: str, call: Call, state: State) -> int:
    """How far down a name comes among those that the call's parameters suggest."""
    parameters = state.setup.tools[call.name].parameters
    lists = [parameter.suggestions(state.scene, state.attributes) for parameter in parameters]
    return min((names.index(name) for names in lists if name in names), default=MAX_TRIED)


def _try(state: State, call: Call) -> tuple[State, str | None]:
    """The state after a call, and why it failed if it did."""
    try:
        made = step(state, call, IDEAL, planning=True)
    except ScenarioError as error:  # a tool may crash on a name that was never meant for it
        return state, str(error)
    return made.state, next((called.message for called in events_of(Called, made.events) if not called.ok), None)


def _concerns(name: str, call: Call, before: State, after: State) -> bool:
    if not call.arguments:
        changed = [item.name for item in after.scene.items if item not in before.scene.items]
        told = before.setup.tools[call.name].description.lower()
        described = name in before.scene.locations and " ".join(name.lower().split("_")[:2]) in told
        return described or any(name in (each, after.scene.place_of(each)) for each in changed)
    if after.scene.key != before.scene.key:
        return True
    # It moves nothing, so it counts only if the tool would have refused a name that means nothing.
    nonsense = {parameter: "?" if value == name else value for parameter, value in call.arguments.items()}
    return after.scene == before.scene and _try(before, call.but(arguments=nonsense))[1] is not None


def _possible(scene: Scene, name: str) -> list[Primitive]:
    """The motions that a click may mean and that can start, the likeliest first, each with the nearest robot first."""
    wanted: list[tuple[Action, str]]
    if (where := scene.place_of(name)) is not None:
        position, wanted = scene.item(name).position[:2], [("place", name)]
        wanted += [("place", where)] if where in scene.locations and where != TABLE else []
        wanted += [("pick", name)]
        meant = wanted[-2] if len(wanted) == 3 and scene.held else wanted[-1]
    elif name in scene.locations:
        place = scene.place(name)
        position, wanted = place.center, [("place", name)]
        wanted += [] if place.open is None else [("close" if place.open else "open", name)]
        meant = wanted[0] if scene.held else wanted[-1]
    else:
        position, wanted = scene.button(name).position, [("press", name)]
        meant = wanted[0]
    robots = sorted(scene.robots, key=lambda robot: dist(robot.position[:2], position))
    names = [robot.name for robot in robots] if len(robots) > 1 else [None]
    motions = [Primitive(action=action, target=target, robot=robot) for action, target in wanted for robot in names]
    if possible := [motion for motion in motions if not _obstacle(scene, motion)]:
        return possible
    robot = max(names, key=lambda robot: (scene.held_by(robot) is not None) == (meant[0] == "place"))
    raise RefusedError(
        f"No call was made: {_obstacle(scene, Primitive(action=meant[0], target=meant[1], robot=robot))}"
    )


def _obstacle(scene: Scene, motion: Primitive) -> SceneError | None:
    try:
        check_possible(scene, motion)
    except SceneError as error:
        return error
    return None


class Repeats:
    """Tells a double click's second half from a new action."""

    def __init__(self) -> None:
        self._action: object = None
        self._time = 0.0

    def note(self, action: object) -> None:
        self._action, self._time = action, time.monotonic()

    def is_repeat(self, action: object) -> bool:
        return action == self._action and time.monotonic() - self._time < DOUBLE_CLICK_TIME
