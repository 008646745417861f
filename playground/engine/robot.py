"""The robot that a tool drives during one call: it checks each motion, makes it in a world, and keeps the record."""

from dataclasses import dataclass, field
from typing import Any, Literal

from playground.contract.faults import BaseError
from playground.contract.tools import ToolError
from playground.engine.state import without_hidden
from playground.engine.time_limit import not_counted
from playground.engine.turn import Motion
from playground.world.errors import SceneError
from playground.world.kinds import StateValue
from playground.world.primitives import Action, Primitive, Waypoint, World
from playground.world.rules import check_possible
from playground.world.scene import Scene
from playground.world.things import Item

MAX_MOTIONS = 200
"""In one call. A tool that makes more is taken to be looping."""

Blame = Literal["fault", "physics"]


class WorldFailure(BaseException):
    """Carries a world's own failure past the tool's code, which is not to blame for it."""


@dataclass
class MoveContext:
    """What the calls of one move share."""

    start: Scene
    planning: bool = False
    shared: dict[str, Any] = field(default_factory=dict)
    """For the tools' own use, such as to keep two robots off one spot."""


@dataclass
class ActingRobot:
    """The engine's `RobotControls`. An adapter to another simulator may also set its scene, faults and blame."""

    name: str
    true_scene: Scene
    world: World
    faults: tuple[BaseError, ...]
    move: MoveContext
    seed: str = ""
    """For this call's draws. It depends on the run's seed, the stage and the call's number."""
    motions: list[Motion] = field(default_factory=list)
    blame: Blame | None = None
    fatal: bool = False
    """Whether the call's failure fails the stage."""

    @property
    def scene(self) -> Scene:
        return without_hidden(self.true_scene, self.faults)

    @property
    def held(self) -> Item | None:
        return self.true_scene.held_by(self.name)

    def pick(self, cube: str) -> None:
        if any(fault.hidden for fault in self.faults):
            self._possible("pick", cube, self.scene)
        primitive = self._possible("pick", cube, self.true_scene)
        if any(cube in fault.ungraspable for fault in self.faults):
            self.blame = "fault"
            raise ToolError(f"{cube} cannot be grasped. Try another {self.scene.noun}.")
        self._perform(primitive)

    def place(self, location: str) -> None:
        self._perform(self._possible("place", location, self.true_scene))

    def press(self, button: str) -> None:
        self._perform(self._possible("press", button, self.true_scene))

    def open(self, place: str) -> None:
        self._perform(self._possible("open", place, self.true_scene))

    def close(self, place: str) -> None:
        self._perform(self._possible("close", place, self.true_scene))

    def follow(self, tool: str, waypoints: tuple[Waypoint, ...]) -> None:
        """The one motion of a kinematic scene."""
        self._perform(self._possible("follow", tool, self.true_scene).but(waypoints=waypoints))

    def set_state(self, item: str, state: str, value: StateValue) -> None:
        self.true_scene = self.true_scene.set_states(item, {state: value})

    def release(self, button: str) -> None:
        self.true_scene = self.true_scene.set_button(button, pressed=False)

    def _possible(self, action: Action, target: str, scene: Scene) -> Primitive:
        primitive = Primitive(action=action, target=target, robot=self.name if len(scene.robots) > 1 else None)
        try:
            check_possible(scene, primitive)
        except SceneError as error:
            raise ToolError(str(error)) from None
        return primitive

    def _perform(self, primitive: Primitive) -> None:
        if len(self.motions) >= MAX_MOTIONS:
            raise RuntimeError(f"one call made {MAX_MOTIONS} motions without returning")
        try:
            with not_counted():
                outcome = self.world.perform(self.true_scene, primitive)
        except Exception as error:
            raise WorldFailure from error
        self.motions.append(Motion(self.true_scene, primitive, outcome))
        self.true_scene = outcome.scene
        if outcome.failure:
            self.blame = "physics"
            raise ToolError(outcome.failure)
