"""Smooth paths of the hand, in polar coordinates around the arm's base so that they never cut across it."""

from collections.abc import Iterator
from itertools import zip_longest
from math import atan2, cos, dist, hypot, sin, sqrt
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
    """Of each finger. Less than half of its width squeezes whatever is between them."""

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
    offsets: list[list[float]]
    """For each field of a hand, its change so far at each step. Empty for a field that stays as it is."""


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

    def slide(self, point: Vec3) -> Self:
        """Go gently, in a straight line."""
        start = self.end
        seconds = sqrt(6 * dist(start.point, point) / settings.DRAWER_ACCELERATION)  # A smoothstep peaks at 6 d / t².
        line = ([a + part * (b - a) for a, b in zip(start.point, point, strict=True)] for part in _eased(seconds))
        hands = [Hand.at((x, y, z), start.yaw, start.opening) for x, y, z in line]
        tracks = zip(start, zip(*hands, strict=True), strict=True)
        return self._append([[value - first for value in track] for first, track in tracks], hands[-1], len(hands))

    def grip(self, opening: float) -> Self:
        return self._add(self.end._replace(opening=opening), settings.GRIP_TIME)

    def wait(self, seconds: float) -> Self:
        return self._add(self.end, seconds)

    def __iter__(self) -> Iterator[Hand]:
        tracks = [[value] * self._steps for value in self.start]
        for first_step, offsets in self._legs:
            for track, changes in zip(tracks, offsets, strict=True):
                if changes:
                    later = zip_longest(track[first_step:], changes, fillvalue=changes[-1])
                    track[first_step:] = [value + change for value, change in later]
        return map(Hand._make, zip(*tracks, strict=True))

    def _add(self, goal: Hand, seconds: float) -> Self:
        progress, deltas = _eased(seconds), (there - here for here, there in zip(self.end, goal, strict=True))
        return self._append(
            [[part * delta for part in progress] if delta else [] for delta in deltas], goal, len(progress)
        )

    def _append(self, offsets: list[list[float]], goal: Hand, steps: int) -> Self:
        self._legs.append(_Leg(self._steps, offsets))
        self._steps += steps
        self.end = goal
        return self


def _eased(seconds: float) -> list[float]:
    """Smoothstep, at each step: from 0 to 1, starting and ending at rest."""
    steps = _steps_in(seconds)
    return [time * time * (3 - 2 * time) for time in (step / steps for step in range(1, steps + 1))]


def _steps_in(seconds: float) -> int:
    return max(1, round(seconds * settings.STEP_RATE))
