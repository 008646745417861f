"""A scene and the things in it. Lengths are in metres, and angles in radians."""

from typing import Any, Literal

from playground.runs.formats.base import Data, Stored

Vec2 = tuple[float, float]
Vec3 = tuple[float, float, float]
Quaternion = tuple[float, float, float, float]
Shape = Literal["box", "cylinder", "sphere"]
States = dict[str, bool | int | str]

_ORIGIN = (0.0, 0.0, 0.0)
_UPRIGHT = (0.0, 0.0, 0.0, 1.0)


class StoredPart(Stored):
    shape: Shape = "box"
    size: Vec3
    position: Vec3 = _ORIGIN
    orientation: Quaternion = _UPRIGHT
    color: str | None = None
    mesh: str | None = None


class StoredKind(Stored):
    shape: Shape = "box"
    size: Vec3
    words: tuple[str, ...] = ()
    parts: tuple[StoredPart, ...] = ()
    mass: float
    stackable: bool = False
    states: States = {}


class StoredItem(Stored):
    name: str
    kind: str
    color: str
    location: str
    position: Vec3
    orientation: Quaternion = _UPRIGHT
    states: States = {}


class StoredPlace(Stored):
    name: str
    kind: Literal["table", "pad", "tray", "bin", "drawer", "fixture"]
    color: str
    position: Vec2
    elevation: float = 0.0
    orientation: Quaternion = _UPRIGHT
    size: Vec3
    floor: float
    cells: tuple[Vec2, ...] = ()
    clearance: float
    capacity: int | None = None
    preposition: Literal["in", "on"] = "in"
    open: bool | None = None
    travel: Vec2 = (0.0, 0.0)
    sets: States = {}
    parts: tuple[StoredPart, ...] = ()


class StoredButton(Stored):
    name: str
    color: str
    position: Vec2
    pressed: bool = False


class StoredArm(Stored):
    target: Vec3
    yaw: float = 0.0
    joints: tuple[float, float, float, float, float, float, float, float, float]


class StoredRobot(Stored):
    name: str
    position: Vec3 = _ORIGIN
    yaw: float = 0.0
    side: Vec2 | None = None
    arm: StoredArm


class StoredScene(Stored):
    """A scene's own plain fields. `SceneChanges` holds the rest."""

    kinematic: bool = False
    scenery: tuple[StoredPart, ...] = ()


class ExtraChanges(Stored):
    """How one mapping in `Scene.extra` differs from another."""

    afresh: bool = False
    """Whether the earlier entries are dropped first."""
    set: dict[str, Any] = {}
    inside: dict[str, "ExtraChanges"] = {}
    """For entries that are mappings themselves."""


Group = Literal["kinds", "items", "places", "buttons", "robots"]


class SceneChanges(Stored):
    """How a scene differs from the one before it. A run's first scene differs from nothing, and so is whole."""

    names: dict[Group, tuple[str, ...]] = {}
    """All of a group's names in order, where things have come, gone or changed their order."""
    kinds: dict[str, Data] = {}
    """By name, the changed fields of a `StoredKind`, or all of a new one. The other groups are alike."""
    items: dict[str, Data] = {}
    places: dict[str, Data] = {}
    buttons: dict[str, Data] = {}
    robots: dict[str, Data] = {}
    own: Data = {}
    """The changed fields of `StoredScene`."""
    extra: ExtraChanges | None = None


class StoredPrimitive(Stored):
    action: Literal["pick", "place", "press", "open", "close", "follow"]
    target: str
    robot: str | None = None
    waypoints: tuple[tuple[float, float, float, float] | Literal["open", "close"], ...] = ()
