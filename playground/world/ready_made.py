"""The kinds that any scene can use without declaring them. Each lies with its long side along x."""

from playground.world.geometry import COLOR_NAMES, CUBE_SIZE, UPRIGHT, Quaternion, Vec3
from playground.world.kinds import Kind, Part, Shape

_ALONG_X: Quaternion = (0.0, 0.707107, 0.0, 0.707107)
_CENTER = (0.0, 0.0, 0.0)
_PAPER, _STEEL, _DARK, _COFFEE, _TAPE, _SCOURER = "#f4f1e8", "#c9ced6", "#2b2f36", "#4a2c1a", "#e6d3a3", "#2f6b45"


def _part(shape: Shape, size: Vec3, at: Vec3, color: str | None, orientation: Quaternion = UPRIGHT) -> Part:
    """From millimetres."""
    (length, width, height), (x, y, z) = ([round(value / 1000, 5) for value in values] for values in (size, at))
    return Part(shape=shape, size=(length, width, height), position=(x, y, z), orientation=orientation, color=color)


def _box(size: Vec3, at: Vec3 = _CENTER, color: str | None = None) -> Part:
    return _part("box", size, at, color)


def _ball(size: Vec3, at: Vec3 = _CENTER, color: str | None = None) -> Part:
    return _part("sphere", size, at, color)


def _disc(diameter: float, bottom: float, top: float, color: str | None = None) -> Part:
    return _part("cylinder", (diameter, diameter, top - bottom), (0, 0, (bottom + top) / 2), color)


def _rod(diameter: float, start: float, end: float, color: str | None = None, z: float = 0) -> Part:
    return _part("cylinder", (diameter, diameter, end - start), ((start + end) / 2, 0, z), color, _ALONG_X)


READY_MADE = {
    "cube": Kind(size=(CUBE_SIZE,) * 3, words=("block", "brick"), stackable=True),
    "box": Kind(
        size=(0.07, 0.05, 0.04),
        words=("carton", "parcel", "package"),
        stackable=True,
        parts=(
            _box((69, 49, 39.4), (0, 0, -0.3)),
            _box((70, 12, 16), (0, 0, 12), _TAPE),
            _box((22, 50, 13), (14, 0, -4), _PAPER),
        ),
    ),
    "book": Kind(
        size=(0.09, 0.06, 0.02),
        words=("notebook",),
        mass=0.08,
        stackable=True,
        parts=(
            _box((90, 60, 2.5), (0, 0, 8.5)),
            _box((90, 60, 2.5), (0, 0, -8.75)),
            _box((90, 4, 19), (0, -28, 0)),
            _box((85, 55, 15), (0, 0, 0), _PAPER),
            _box((14, 34, 1), (-18, 2, 9.5), _PAPER),
            _box((3, 22, 1), (22, 2, 9.5), _PAPER),
        ),
    ),
    "plate": Kind(
        shape="cylinder",
        size=(0.07, 0.07, 0.014),
        words=("dish", "saucer"),
        stackable=True,
        parts=(
            _disc(38, -7, -2),
            _disc(54, -2, 3),
            _disc(70, 3, 6.4),
            _disc(62, 6, 6.6, "#3d6fb4"),
            _disc(58, 6, 6.8),
            _disc(42, 6, 7, "#dfe2e6"),
        ),
    ),
    "ball": Kind(
        shape="sphere",
        size=(0.05, 0.05, 0.05),
        words=("sphere",),
        parts=(_ball((50, 50, 50)), _disc(50.4, -3, 3, _PAPER), _rod(50.4, -3, 3, _PAPER)),
    ),
    "mug": Kind(
        shape="cylinder",
        size=(0.055, 0.055, 0.06),
        words=("cup",),
        mass=0.08,
        parts=(
            _disc(55, -30, 29.6),
            _disc(46, 28, 30, _COFFEE),
            _rod(8, 25, 42, z=16),
            _rod(8, 25, 42, z=-14),
            _part("cylinder", (8, 8, 30), (42, 0, 1), None),
            _ball((8, 8, 8), (42, 0, 16)),
            _ball((8, 8, 8), (42, 0, -14)),
        ),
    ),
    "bottle": Kind(
        shape="cylinder",
        size=(0.04, 0.04, 0.12),
        words=("flask",),
        mass=0.08,
        parts=(
            _disc(39, -60, 26),
            _ball((39, 39, 40), (0, 0, 26)),
            _disc(40, -36, 2, _PAPER),
            _disc(17, 40, 52),
            _disc(20, 51, 60, _PAPER),
        ),
    ),
    "can": Kind(
        shape="cylinder",
        size=(0.045, 0.045, 0.075),
        words=("tin",),
        mass=0.08,
        parts=(
            _disc(44.4, -33, 32),
            _disc(41, -37.5, 36.5, _STEEL),
            _disc(45, -7, 5, _PAPER),
            _box((15, 8, 1), (5, 0, 37), _DARK),
        ),
    ),
    "capsule": Kind(
        shape="cylinder",
        size=(0.035, 0.035, 0.03),
        words=("pod",),
        mass=0.02,
        parts=(
            _disc(35, -15, -13, _STEEL),
            _disc(30, -13, 5),
            _ball((30, 30, 19), (0, 0, 5)),
            _disc(10, 13, 15, _STEEL),
        ),
    ),
    "pen": Kind(
        size=(0.11, 0.014, 0.014),
        words=("marker", "pencil"),
        mass=0.02,
        parts=(
            _rod(12, -20, 38, _PAPER),
            _rod(14, -55, -18),
            _rod(12.6, 26, 40),
            _rod(8, 40, 47, _STEEL),
            _rod(4, 47, 55),
            _box((28, 3, 2), (-37, 0, 7), _STEEL),
        ),
    ),
    "cloth": Kind(
        size=(0.08, 0.06, 0.014),
        words=("towel", "rag"),
        mass=0.02,
        parts=(
            _box((80, 53, 6), (0, 3.5, -4)),
            _box((80, 45, 6), (0, -0.5, 3.6)),
            _part("cylinder", (13.6, 13.6, 80), (0, -23, -0.2), None, _ALONG_X),
            *(_box((4, 45.4, 6.4), (x, -0.5, 3.8), _PAPER) for x in (-30, -22, 22, 30)),
        ),
    ),
    "sponge": Kind(
        size=(0.07, 0.045, 0.028),
        mass=0.02,
        parts=(
            _box((70, 45, 8), (0, 0, -10), _SCOURER),
            _box((70, 45, 19.6), (0, 0, 3.8)),
            *(
                _part("cylinder", (size, size, 1), (x, y, 13.5), "#a8841c")
                for x, y, size in ((-24, 10, 7), (-12, -11, 5), (0, 5, 6), (14, -8, 8), (25, 12, 5), (-26, -13, 4))
            ),
        ),
    ),
}

USUAL_COLORS = {
    "box": "brown",
    "book": "green",
    "plate": "white",
    "ball": "orange",
    "mug": "white",
    "bottle": "green",
    "can": "red",
    "capsule": "purple",
    "pen": "black",
    "cloth": "pink",
    "sponge": "yellow",
    "pad": "#7f93ad",
    "tray": "#b9a27c",
    "bin": "#6f8f8a",
    "drawer": "#a9794f",
}


def usual_color(kind: str, name: str = "") -> str:
    """The colour of a thing that is given none: the one in its name, or else its kind's."""
    return next((word for word in name.lower().split("_") if word in COLOR_NAMES), USUAL_COLORS.get(kind, "grey"))
