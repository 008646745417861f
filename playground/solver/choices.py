"""Which calls are worth trying in a state: the tools' own argument choices, and guesses where they list none."""

from collections.abc import Callable, Container, Iterator
from itertools import islice, product
from math import prod

from playground.contract.arguments import Parameter
from playground.contract.tools import Tool
from playground.engine.authors import authors_code
from playground.engine.moves import Call
from playground.engine.state import State
from playground.engine.step import step
from playground.solver.guesses import Guesses
from playground.solver.lower_bounds import follows_the_rules
from playground.solver.sieve import Attempt, Options, Sieve
from playground.world.ideal import IDEAL
from playground.world.primitives import Primitive
from playground.world.scene import Scene

MAX_CALLS_A_TOOL = 1000
FEW_GUESSES = 200
"""Up to this many guessed calls of a tool are all tried, where the rules of motion make each try cheap."""


class Menu:
    """The calls to try in the states of one stage. `named` holds what its goals name."""

    def __init__(self, guesses: Guesses, named: Container[str] = ()) -> None:
        self._guesses, self._named = guesses, named
        self._guessing: set[str] = set()
        """The tools with a parameter whose text is guessed."""

    def calls(
        self,
        state: State,
        sifting: tuple[Sieve, Attempt] | None = None,
        only: str | None = None,
        narrow: Callable[[Options], Options] | None = None,
    ) -> tuple[list[Call], bool]:
        """The calls, and whether they are all that could be made.

        With `sifting`, hopeless guesses are left out. `only` names the one robot to offer calls for, and
        `narrow` leaves out more values.
        """
        scene, complete = state.visible_scene, True
        calls: list[Call] = []
        for tool in state.setup.tools.values():
            options, guessed, listed = self._options(tool, scene)
            self._guessing.update([tool.name] if guessed else [])
            size = prod(map(len, options.values()))
            complete &= listed and size <= MAX_CALLS_A_TOOL
            for robot in [scene.robot(only)] if only else scene.robots:
                bare, kept = Call(name=tool.name, robot=robot.name if len(scene.robots) > 1 else None), options
                if sifting and guessed and (size > FEW_GUESSES or not follows_the_rules(scene)):
                    kept = sifting[0].sift(bare, options, guessed, self._guesses, sifting[1])
                calls += _with_each(bare, narrow(kept) if narrow else kept)
        return calls, complete

    def is_foreign(self, call: Call) -> bool:
        """Whether an argument is something that the stage does not name."""
        unnamed = [value for value in call.arguments.values() if isinstance(value, str) and value not in self._named]
        return not all(map(self._guesses.is_mentioned, unnamed)) if call.name in self._guessing else bool(unnamed)

    def _options(self, tool: Tool, scene: Scene) -> tuple[Options, list[Parameter], bool]:
        """The values for each parameter, the parameters whose texts are guessed, and whether every value is listed."""
        options, guessed, all_listed = {}, [], True
        for parameter in tool.parameters:
            with authors_code(f"The choices of {tool.name}"):
                listed = parameter.choices(scene)
            all_listed &= listed is not None
            if listed is not None:
                options[parameter.name] = listed
            elif parameter.required:
                options[parameter.name] = values = self._guesses.values(parameter)
                guessed += [parameter] if values and isinstance(values[0], str) else []
        return options, guessed, all_listed


def calls_offered(state: State) -> tuple[list[Call], bool]:
    """The calls to try, and whether they are all that could be made."""
    return Menu(Guesses(state)).calls(state)


def outside_stages(state: State) -> State:
    """The same scene, tools and faults with no stages and no work: a place to try things out."""
    return State(state.setup.but(free_play=True), state.scene, (), state.attributes, faults=state.faults)


def call_for(state: State, wanted: Primitive) -> Call | None:
    """The call that makes just this motion, as for a click on the scene. Faults are left for the real call to meet.

    Any robot will do unless `wanted` names one. Where tools cannot single out an item, one just like it will do.
    """
    scene, near = state.scene, None
    trial = outside_stages(state).but(faults=())
    for call in calls_offered(trial)[0]:
        made = [motion.primitive for motion in step(trial, call, IDEAL, planning=True).motions]
        if len(made) != 1 or made[0].action != wanted.action or wanted.robot not in (None, made[0].robot):
            continue
        if made[0].target == wanted.target:
            return call
        if near is None and wanted.action == "pick":
            alike = scene.item(made[0].target).but(name=wanted.target).key == scene.item(wanted.target).key
            near = call if alike else None
    return near


def _with_each(bare: Call, options: Options) -> Iterator[Call]:
    for values in islice(product(*options.values()), MAX_CALLS_A_TOOL):
        yield Call(name=bare.name, robot=bare.robot, arguments=dict(zip(options, values, strict=True)))
