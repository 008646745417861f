"""Which calls are worth trying in a state, going by the tools' own argument choices."""

from itertools import islice, product
from typing import Any

from playground.contract.arguments import Parameter
from playground.engine.authors import authors_code
from playground.engine.moves import Call
from playground.engine.state import State
from playground.engine.step import step
from playground.world.ideal import IDEAL
from playground.world.primitives import Primitive
from playground.world.scene import Scene

MAX_CALLS_A_TOOL = 1000


def calls_offered(state: State) -> tuple[list[Call], bool]:
    """The calls to try, and whether they are all that could be made."""
    scene, calls, complete = state.visible_scene, [], True
    for tool in state.setup.tools.values():
        options = {}
        for parameter in tool.parameters:
            with authors_code(f"The choices of {tool.name}"):
                listed = parameter.choices(scene)
            complete &= listed is not None
            if listed is not None or parameter.required:
                options[parameter.name] = _guesses(parameter, scene) if listed is None else listed
        combinations = list(islice(product(*options.values()), MAX_CALLS_A_TOOL))
        complete &= len(combinations) < MAX_CALLS_A_TOOL
        calls += [Call(name=tool.name, arguments=dict(zip(options, values, strict=True))) for values in combinations]
    return calls, complete


def outside_stages(state: State) -> State:
    """The same scene, tools and faults with no stages and no work: a place to try things out."""
    return State(state.setup.but(free_play=True), state.scene, (), state.attributes, faults=state.faults)


def call_for(state: State, wanted: Primitive) -> Call | None:
    """The call that makes just this motion, as for a click on the scene. Faults are left for the real call to meet.

    Where tools cannot single out a cube, one of the same colour in the same place will do.
    """
    scene, near = state.scene, None
    trial = outside_stages(state).but(faults=())
    for call in calls_offered(trial)[0]:
        made = [motion.primitive for motion in step(trial, call, IDEAL, planning=True).motions]
        if made == [wanted]:
            return call
        if near is None and wanted.action == "pick" and [motion.action for motion in made] == ["pick"]:
            one, other = scene.cube(made[0].target), scene.cube(wanted.target)
            near = call if (one.color, one.location) == (other.color, other.location) else None
    return near


def _guesses(parameter: Parameter, scene: Scene) -> list[Any]:
    if parameter.plain_type in (int, float):
        return list(range(6))
    return [*scene.objects, *scene.locations, *dict.fromkeys(cube.color for cube in scene.cubes)]
