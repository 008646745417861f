"""One scene, built in PyBullet for one motion and then read back as plain data."""

from collections.abc import Iterable
from math import hypot

from playground.world import geometry
from playground.world.cubes import Cube
from playground.world.physics import bodies, panda, settings
from playground.world.physics.clients import Client
from playground.world.physics.motions import resting_hand
from playground.world.physics.path import Hand
from playground.world.physics.recording import Frame, moved, rounded
from playground.world.placement import REST_SPEED, locate
from playground.world.scene import Scene

_FORCES = (*settings.JOINT_TORQUES, settings.FINGER_FORCE, settings.FINGER_FORCE)
_GAINS = (1.0,) * len(_FORCES)
_CUBE_RADIUS = geometry.CUBE_SIZE * 3**0.5 / 2
_DIGITS = 6
"""Scenes are saved with every step, so their numbers are kept short: a micrometre."""


class Simulation:
    """Built from the scene alone, so that what a client did before cannot change the result."""

    def __init__(self, client: Client, scene: Scene) -> None:
        self._client = client
        self._start = scene
        bodies.start_afresh(client)
        self._arm = panda.add_panda(client, scene.arm)
        for tray in scene.trays:
            bodies.add_tray(client, tray)
        self._buttons = {button.name: bodies.add_button(client, button) for button in scene.buttons}
        self._cubes = {cube.name: bodies.add_cube(client, cube) for cube in scene.cubes}
        self._command(resting_hand(scene))
        self.steps = 0
        self.tripped: set[str] = set()
        """The buttons that were pushed past their latch."""
        self.frames = [self._frame()]

    def follow(self, hands: Iterable[Hand]) -> None:
        """Take one step for each hand."""
        for hand in hands:
            self._command(hand)
            self._step()

    def settle(self) -> None:
        """Hold the arm still up to a whole frame, and on until the cubes are at rest or time is up."""
        deadline = self.steps + settings.SETTLE_TIME * settings.STEP_RATE
        self._step()
        while self.steps % settings.STEPS_PER_FRAME or (self.steps < deadline and self._cubes_are_moving()):
            self._step()

    def scene(self) -> Scene:
        """The scene in the last frame."""
        start, held = self._start, self._held_body()
        arm = start.arm.but(
            target=tuple(rounded(self._hand.point, _DIGITS)),
            yaw=rounded([self._hand.yaw], _DIGITS)[0],
            joints=tuple(rounded(self.frames[-1].joints, _DIGITS)),
        )
        return start.but(
            arm=arm,
            cubes=tuple(self._cube_now(cube, held=self._cubes[cube.name] == held) for cube in start.cubes),
            buttons=tuple(
                button.but(pressed=True) if button.name in self.tripped else button for button in start.buttons
            ),
        )

    def _command(self, hand: Hand) -> None:
        self._hand = hand
        self._client.setJointMotorControlArray(
            self._arm,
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

    def _frame(self) -> Frame:
        client = self._client
        cubes = {}
        for name, body in self._cubes.items():
            position, orientation = client.getBasePositionAndOrientation(body)
            cubes[name] = position + orientation
        return Frame(
            joints=[state[0] for state in client.getJointStates(self._arm, panda.JOINTS)],
            cubes=cubes,
            buttons={name: client.getJointState(body, bodies.CAP)[0] for name, body in self._buttons.items()},
        )

    def _latch_buttons(self) -> None:
        for name, depth in self.frames[-1].buttons.items():
            if depth > settings.BUTTON_TRIP_DEPTH and name not in self.tripped:
                self.tripped.add(name)
                bodies.spring_cap(self._client, self._buttons[name], geometry.BUTTON_LATCHED_DEPTH)

    def _held_body(self) -> int | None:
        """The cube that both fingers press on."""
        left, right = (self._pressed_by(finger) for finger in panda.FINGERS)
        return min(left.intersection(right, self._cubes.values()), default=None)

    def _pressed_by(self, finger: int) -> set[int]:
        other_body, normal_force = 2, 9
        contacts = self._client.getContactPoints(bodyA=self._arm, linkIndexA=finger)
        return {contact[other_body] for contact in contacts if contact[normal_force] > 0}

    def _speed(self, body: int) -> float:
        """A bound on the speed of a cube's fastest point."""
        linear, angular = self._client.getBaseVelocity(body)
        return hypot(*linear) + hypot(*angular) * _CUBE_RADIUS

    def _cubes_are_moving(self) -> bool:
        held = self._held_body()
        return any(self._speed(body) >= REST_SPEED for body in self._cubes.values() if body != held)

    def _cube_now(self, cube: Cube, *, held: bool) -> Cube:
        """A cube that only trembled stays the same object: it cannot creep, and a run's scenes share it."""
        pose = self.frames[-1].cubes[cube.name]
        if moved([self.frames[0].cubes[cube.name], pose]):
            cube = cube.but(position=tuple(rounded(pose[:3], _DIGITS)), orientation=tuple(rounded(pose[3:], _DIGITS)))
        speed = self._speed(self._cubes[cube.name])
        location = locate(cube.position, cube.orientation, speed=speed, held=held, trays=self._start.trays)
        return cube if location == cube.location else cube.but(location=location)
