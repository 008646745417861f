"""Upgrading a step of format 1, whose scenes were whole, and held only cubes, trays, buttons and one arm.

The constants are what that release took for granted. They must not follow today's geometry.
"""

from typing import Any

from playground.runs.formats.base import Data, Stored
from playground.runs.formats.scenes import Quaternion, StoredArm, StoredButton, Vec2, Vec3

_CUBE = {"size": (0.04, 0.04, 0.04), "mass": 0.05}
_TRAY = {
    "kind": "tray",
    "size": (0.23, 0.23, 0.03),
    "floor": 0.004,
    "cells": [(x, y) for y in (0.0, -0.07, 0.07) for x in (-0.0275, 0.0275, -0.0825, 0.0825)],
    "clearance": 0.035,
}
_TABLE_X = (-0.2 + 0.8) / 2
_TABLE_CELLS = sorted(
    ((x, y) for x in (0.3, 0.39, 0.48, 0.57, 0.66) for y in (-0.225, -0.135, -0.045, 0.045, 0.135, 0.225)),
    key=lambda cell: (round((cell[0] - 0.48) ** 2 + cell[1] ** 2, 6), cell),
)
_TABLE = {
    "kind": "table",
    "color": "white",
    "position": (_TABLE_X, 0.0),
    "size": (1.0, 1.24, 0.0),
    "floor": 0.0,
    "cells": [(x - _TABLE_X, y) for x, y in _TABLE_CELLS],
    "clearance": 0.07,
    "preposition": "on",
}
_CAUSES = {
    "already satisfied": "satisfied",
    "stopped by the user": "stopped",
    "replaced by a change of plan": "replaced",
    "skipped by the author": "author",
}
"""By a stage's note, which alone told them apart."""


class _Cube(Stored):
    name: str
    color: str
    location: str
    position: Vec3
    orientation: Quaternion


class _Tray(Stored):
    name: str
    color: str
    position: Vec2


class _Scene(Stored):
    cubes: tuple[_Cube, ...]
    trays: tuple[_Tray, ...]
    buttons: tuple[StoredButton, ...]
    arm: StoredArm

    def upgraded(self, *, first: bool = False) -> Data:
        """Changes that make any earlier scene of the run into this one."""
        return {
            "names": {
                "kinds": ["cube"],
                "items": [cube.name for cube in self.cubes],
                "places": ["table", *(tray.name for tray in self.trays)],
                "buttons": [button.name for button in self.buttons],
                "robots": ["panda"],
            },
            "kinds": {"cube": _CUBE} if first else {},
            "items": {cube.name: vars(cube) | {"kind": "cube"} for cube in self.cubes},
            "places": ({"table": _TABLE} if first else {}) | {tray.name: vars(tray) | _TRAY for tray in self.trays},
            "buttons": {button.name: vars(button) for button in self.buttons},
            "robots": {"panda": {"arm": vars(self.arm)}},
        }


class _Motion(Stored):
    before: _Scene | None
    primitive: Any
    after: _Scene
    failure: Any


class _Step(Stored):
    """What is typed as Any is the same in format 2, and is checked there."""

    parent: int | None
    source: Any
    move: Any
    note: Any
    events: tuple[Data, ...]
    motions: tuple[_Motion, ...]
    scene: _Scene | None
    board: Data
    stage_count: Any
    stages: dict[int, Data]


def upgrade_step(data: object) -> Data:
    """The step in format 2. It needs no other step. Raises ValidationError."""
    step = _Step.model_validate(data)
    return vars(step) | {
        "events": [_event(event) for event in step.events],
        "motions": [
            vars(motion) | {"before": motion.before and motion.before.upgraded(), "after": motion.after.upgraded()}
            for motion in step.motions
        ],
        "scene": step.scene and step.scene.upgraded(first=step.parent is None),
        "board": {name: value for name, value in step.board.items() if name != "stages"},
        "stages": {place: row | {"cause": _CAUSES.get(str(row.get("note")))} for place, row in step.stages.items()},
    }


def _event(event: Data) -> Data:
    return event | {"scene": _Scene.model_validate(event["scene"]).upgraded()} if "scene" in event else event
