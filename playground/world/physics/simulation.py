"""One scene, built in PyBullet for one motion and then read back as plain data."""

from collections.abc import Callable, Iterable
from math import hypot

from playground.world import geometry
from playground.world.physics import bodies, panda, settings
from playground.world.physics.clients import Client
from playground.world.physics.motions import resting_hand
from playground.world.physics.path import Hand
from playground.world.physics.recording import Snapshot, moved, rounded
from playground.world.placement import REST_SPEED, locate
from playground.world.primitives import Primitive
from playground.world.scene import Scene
from playground.world.things import Item

_FORCES = (*settings.JOINT_TORQUES, settings.FINGER_FORCE, settings.FINGER_FORCE)
_GAINS = (1.0,) * len(_FORCES)
_DIGITS = 6
"""Scenes are saved with every step, so their numbers are kept short: a micrometre."""


class Simulation:
    """Built from the scene alone, so that what a client did before cannot change the result.

    Only the arm that makes `primitive` moves, and only the drawer that it aims at is free to slide.
    """

    def __init__(self, client: Client, scene: Scene, primitive: Primitive | None = None) -> None:
        self._client = client
        self._start = scene
        self._robot = scene.robot(primitive.robot) if primitive else scene.robots[0]
        drawer = primitive.target if primitive and primitive.action in ("open", "close") else None
        supports = {item.location for item in scene.items}
        supports |= {primitive.target} if primitive and primitive.action == "place" else set()
        bodies.start_afresh(client, scene)
        if any(item.name in supports for item in scene.items):
            client.setPhysicsEngineParameter(**settings.STACK_SOLVER)
        self.arms = {each.name: panda.add_panda(client, each) for each in scene.robots}
        """Each robot's body."""
        self._arm = self.arms[self._robot.name]
        self._drawers = {drawer: bodies.add_drawer(client, scene.place(drawer))} if drawer else {}
        for place in scene.places:
            if place.name != drawer:
                bodies.add_place(client, place)
        self._buttons = {button.name: bodies.add_button(client, button) for button in scene.buttons}
        self._items = {item.name: bodies.add_item(client, item, scene.kind_of(item)) for item in scene.items}
        for each in scene.robots:
            self._command(self.arms[each.name], resting_hand(scene, each))
        self._hand = resting_hand(scene, self._robot)
        self.steps = 0
        self.tripped: set[str] = set()
        """The buttons that were pushed past their latch."""
        self.frames = [self._frame()]

    def follow(self, hands: Iterable[Hand], checkpoint: Callable[[], object] = lambda: None) -> None:
        """Take one step for each hand."""
        for self._hand in hands:
            checkpoint()
            self._command(self._arm, self._hand)
            self._step()

    def settle(self) -> None:
        """Hold the arm still up to a whole frame, and on until the items are at rest or time is up."""
        deadline = self.steps + settings.SETTLE_TIME * settings.STEP_RATE
        self._step()
        while self.steps % settings.STEPS_PER_FRAME or (self.steps < deadline and self._items_are_moving()):
            self._step()

    def scene(self) -> Scene:
        """The scene in the last frame. A drawer counts as being at the nearer of its two ends."""
        start, last, holders = self._start, self.frames[-1], self._holders()
        arm = self._robot.arm.but(
            target=tuple(rounded(self._hand.point, _DIGITS)),
            yaw=rounded([self._hand.yaw], _DIGITS)[0],
            joints=tuple(rounded(last.joints, _DIGITS)),
        )
        scene = start.with_robot(self._robot.but(arm=arm)).but(
            items=tuple(map(self._posed, start.items)),
            buttons=tuple(each.but(pressed=True) if each.name in self.tripped else each for each in start.buttons),
        )
        for name, slide in last.drawers.items():
            place = start.place(name)
            scene = scene.with_place(place.but(open=slide > hypot(*place.travel) / 2))
        found = (locate(scene, item, speed=self._speed(item), held_by=holders.get(item.name)) for item in scene.items)
        items = (
            item if at == item.location else item.but(location=at) for item, at in zip(scene.items, found, strict=True)
        )
        return scene.but(items=tuple(items))

    def _command(self, arm: int, hand: Hand) -> None:
        self._client.setJointMotorControlArray(
            arm,
            panda.JOINTS,
            self._client.POSITION_CONTROL,
            targetPositions=(*hand.angles, hand.opening, hand.opening),
            forces=_FORCES,
            positionGains=_GAINS,
        )

    def _step(self) -> None:
        self._client.stepSimulation()
        self.steps += 1
        if self.steps % settings.STEPS_PER_FRAME == 0:
            self.frames.append(self._frame())
            self._latch_buttons()

    def _frame(self) -> Snapshot:
        client = self._client
        items = {}
        for name, body in self._items.items():
            position, orientation = client.getBasePositionAndOrientation(body)
            items[name] = position + orientation
        return Snapshot(
            joints=[state[0] for state in client.getJointStates(self._arm, panda.JOINTS)],
            items=items,
            buttons={name: client.getJointState(body, bodies.SLIDER)[0] for name, body in self._buttons.items()},
            drawers={name: client.getJointState(body, bodies.SLIDER)[0] for name, body in self._drawers.items()},
        )

    def _latch_buttons(self) -> None:
        for name, depth in self.frames[-1].buttons.items():
            if depth > settings.BUTTON_TRIP_DEPTH and name not in self.tripped:
                self.tripped.add(name)
                bodies.spring_cap(self._client, self._buttons[name], geometry.BUTTON_LATCHED_DEPTH)

    def _holders(self) -> dict[str, str]:
        """For each item that both fingers of a robot press on, that robot."""
        holders = {}
        for robot, arm in self.arms.items():
            left, right = (self._pressed_by(arm, finger) for finger in panda.FINGERS)
            if held := next((name for name, body in self._items.items() if body in left and body in right), None):
                holders[held] = robot
        return holders

    def _pressed_by(self, arm: int, finger: int) -> set[int]:
        other_body, normal_force = 2, 9
        contacts = self._client.getContactPoints(bodyA=arm, linkIndexA=finger)
        return {contact[other_body] for contact in contacts if contact[normal_force] > 0}

    def _speed(self, item: Item) -> float:
        """A bound on the speed of an item's fastest point."""
        linear, angular = self._client.getBaseVelocity(self._items[item.name])
        return hypot(*linear) + hypot(*angular) * hypot(*self._start.kind_of(item).size) / 2

    def _items_are_moving(self) -> bool:
        held = self._holders()
        return any(self._speed(item) >= REST_SPEED for item in self._start.items if item.name not in held)

    def _posed(self, item: Item) -> Item:
        """An item that only trembled stays the same object: it cannot creep, and a run's scenes share it."""
        pose = self.frames[-1].items[item.name]
        if not moved([self.frames[0].items[item.name], pose]):
            return item
        return item.but(position=tuple(rounded(pose[:3], _DIGITS)), orientation=tuple(rounded(pose[3:], _DIGITS)))
