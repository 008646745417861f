"""Turning the frames of a simulation into a clip."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple

from playground.world.physics import settings
from playground.world.primitives import Clip
from playground.world.scene import Scene
from playground.world.things import Place

_DIGITS = 4
"""A tenth of a millimetre, or of a milliradian."""


class Snapshot(NamedTuple):
    """Everything that can move, at one instant."""

    joints: list[float]
    items: dict[str, tuple[float, ...]]
    """x, y, z and a quaternion."""
    buttons: dict[str, float]
    """Each cap's depth."""
    drawers: dict[str, float]
    """How far out each drawer that can slide is."""


def clip_of(frames: Sequence[Snapshot], scene: Scene, robot: str | None) -> Clip:
    """The frames, rounded and without the things that stood still."""
    items = {name: [frame.items[name] for frame in frames] for name in frames[0].items}
    buttons = {name: [frame.buttons[name] for frame in frames] for name in frames[0].buttons}
    return Clip(
        fps=settings.STEP_RATE / settings.STEPS_PER_FRAME,
        joints=[rounded(frame.joints) for frame in frames],
        robot=robot,
        places={
            name: [_center(scene.place(name), frame.drawers[name]) for frame in frames] for name in frames[0].drawers
        },
        items={name: [rounded(pose) for pose in poses] for name, poses in items.items() if moved(poses)},
        buttons={name: rounded(depths) for name, depths in buttons.items() if _varies(depths)},
    )


def moved(poses: Sequence[Sequence[float]]) -> bool:
    """Whether a series of poses shows more than the solver's tremor."""
    x, y, z, *quaternion = zip(*poses, strict=True)
    return any(map(_varies, (x, y, z))) or any(max(part) - min(part) > settings.STILL_TURN for part in quaternion)


def rounded(values: Sequence[float], digits: int = _DIGITS) -> list[float]:
    scale = 10**digits
    return [round(value * scale) / scale for value in values]


def _center(drawer: Place, slide: float) -> list[float]:
    part = slide / hypot(*drawer.travel)
    return rounded(
        [*(at + part * way for at, way in zip(drawer.position, drawer.travel, strict=True)), drawer.elevation]
    )


def _varies(lengths: Sequence[float]) -> bool:
    return max(lengths) - min(lengths) > settings.STILL_SHIFT
