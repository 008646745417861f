"""Smooth paths of the hand, in polar coordinates around the arm's base so that they never cut across it."""

from collections.abc import Iterator
from math import atan2, cos, hypot, sin
from typing import NamedTuple, Self

from playground.world.arm import joint_angles
from playground.world.geometry import Vec3
from playground.world.physics import settings


class Hand(NamedTuple):
    """What the hand is told to do at one instant."""

    radius: float
    bearing: float
    height: float
    yaw: float
    opening: float
    """Of each finger. Zero squeezes whatever is between them."""

    @classmethod
    def at(cls, point: Vec3, yaw: float, opening: float) -> Self:
        x, y, z = point
        return cls(hypot(x, y), atan2(y, x), z, yaw, opening)

    @property
    def point(self) -> Vec3:
        return (self.radius * cos(self.bearing), self.radius * sin(self.bearing), self.height)

    @property
    def angles(self) -> tuple[float, ...]:
        return joint_angles(self.point, self.yaw)


class _Leg(NamedTuple):
    first_step: int
    steps: int
    change: tuple[float, ...]


class Path:
    """A chain of eased legs, which yields a hand for each physics step. Where legs overlap, their changes add up."""

    def __init__(self, start: Hand) -> None:
        self.start = self.end = start
        self._legs: list[_Leg] = []
        self._steps = 0

    def travel(self, goal: Hand) -> Self:
        """Go across to `goal`, as fast as the hand and the joints allow."""
        here = self.end
        swing = goal.bearing - here.bearing
        across = hypot(goal.radius - here.radius, swing * (goal.radius + here.radius) / 2, goal.height - here.height)
        turn = max(abs(after - before) for before, after in zip(here.angles, goal.angles, strict=True))
        return self._add(
            goal, max(across / settings.ACROSS_SPEED, turn / settings.TURN_SPEED, settings.SHORTEST_TRAVEL)
        )

    def descend(self, height: float) -> Self:
        """Go down, starting just before the travel ends."""
        self._steps -= _steps_in(settings.CORNER_TIME)
        seconds = max(abs(self.end.height - height) / settings.VERTICAL_SPEED, settings.SHORTEST_TRAVEL)
        return self._add(self.end._replace(height=height), seconds)

    def rise(self, height: float) -> Self:
        return self._add(self.end._replace(height=height), abs(height - self.end.height) / settings.VERTICAL_SPEED)

    def grip(self, opening: float) -> Self:
        return self._add(self.end._replace(opening=opening), settings.GRIP_TIME)

    def wait(self, seconds: float) -> Self:
        return self._add(self.end, seconds)

    def __iter__(self) -> Iterator[Hand]:
        tracks = [[value] * self._steps for value in self.start]
        for first_step, steps, change in self._legs:
            progress = [_ease(step / steps) for step in range(1, steps + 1)]
            progress += [1.0] * (self._steps - first_step - steps)
            for track, delta in zip(tracks, change, strict=True):
                if delta:
                    later = zip(track[first_step:], progress, strict=True)
                    track[first_step:] = [value + part * delta for value, part in later]
        return map(Hand._make, zip(*tracks, strict=True))

    def _add(self, goal: Hand, seconds: float) -> Self:
        change = tuple(there - here for here, there in zip(self.end, goal, strict=True))
        self._legs.append(_Leg(self._steps, _steps_in(seconds), change))
        self._steps += _steps_in(seconds)
        self.end = goal
        return self


def _ease(time: float) -> float:
    """Smoothstep: from 0 to 1, starting and ending at rest."""
    return time * time * (3 - 2 * time)


def _steps_in(seconds: float) -> int:
    return max(1, round(seconds * settings.STEP_RATE))
