"""The table of cubes and trays: its data in the scene model, and thin views of a scene in its terms."""

from typing import TYPE_CHECKING, Any, cast

from playground.world import geometry
from playground.world.arm import Arm
from playground.world.errors import SceneError, no_such
from playground.world.kinds import Kind
from playground.world.things import LOOSE, TABLE, Item, Place

if TYPE_CHECKING:
    from playground.world.scene import Scene

Cube = Item
Tray = Place

CUBE = "cube"
SORTING_KINDS = {CUBE: Kind(size=(geometry.CUBE_SIZE,) * 3)}
"""These cubes are for sorting: nothing is put on one."""

_X, _Y = (sum(span) / 2 for span in (geometry.TABLE_X, geometry.TABLE_Y))
STANDARD_TABLE = Place(
    name=TABLE,
    kind="table",
    color="white",
    position=(_X, _Y),
    size=(geometry.TABLE_X[1] - geometry.TABLE_X[0], geometry.TABLE_Y[1] - geometry.TABLE_Y[0], 0.0),
    floor=0.0,
    cells=tuple((x - _X, y - _Y) for x, y in geometry.TABLE_CELLS),
    clearance=geometry.TABLE_CLEARANCE,
    preposition="on",
)

VIEWS = frozenset({"cubes", "trays", "arm"})
"""The views that `Scene(...)` and `Scene.but(...)` also take."""


class CubeViews:
    """The members of `Scene` that speak of cubes, trays and one arm."""

    __slots__ = ()

    @property
    def _scene(self) -> "Scene":
        return cast("Scene", self)

    @property
    def cubes(self) -> tuple[Item, ...]:
        return tuple([item for item in self._scene.items if item.kind == CUBE])

    @property
    def trays(self) -> tuple[Place, ...]:
        return tuple([place for place in self._scene.places if place.kind == "tray"])

    @property
    def arm(self) -> Arm:
        """The first robot's."""
        return self._scene.robots[0].arm

    def cube(self, name: str) -> Item:
        return self._scene.item(name)

    def tray(self, name: str) -> Place:
        if name == TABLE:
            raise SceneError(no_such("tray", name, (tray.name for tray in self.trays)))
        return self._scene.place(name)

    def cubes_at(self, location: str | None = None, color: str | None = None) -> list[Item]:
        """The cubes at a location, of a colour. None stands for any. A name that does not exist is an error."""
        scene = self._scene
        found = scene.items_at(location, color=color, kind=CUBE)
        if not found and location not in (None, LOOSE, *scene.grippers, *scene.locations, *scene.objects):
            raise SceneError(no_such("location", location, scene.locations))
        if not found and color not in (None, *geometry.COLORS, *(item.color for item in scene.items)):
            raise SceneError(no_such("colour", color, geometry.COLORS))
        return found

    def with_cube(self, cube: Item) -> "Scene":
        """The scene with `cube` in place of the cube of that name."""
        return self._scene.with_item(cube)

    def move_cube(self, name: str, location: str) -> "Scene":
        """The scene with a cube set down at a free spot of `location`."""
        return self._scene.move_item(name, location)

    def add_cube(self, color: str, location: str = TABLE) -> "Scene":
        """The scene with one more cube, numbered after the others of its colour."""
        if color not in geometry.COLORS:
            raise SceneError(no_such("colour", color, geometry.COLORS))
        return self._scene.add_item(CUBE, color, location)

    def remove_cube(self, name: str) -> "Scene":
        return self._scene.remove_item(name)

    def _fields_for(self, changes: dict[str, Any]) -> dict[str, Any]:
        """`changes`, with each view among them turned into a change of the field that it shows."""
        scene, fields = self._scene, {name: value for name, value in changes.items() if name not in VIEWS}
        if "cubes" in changes:
            fields["items"] = (*changes["cubes"], *(item for item in scene.items if item.kind != CUBE))
        if "trays" in changes:
            fields["places"] = (*(place for place in scene.places if place.kind != "tray"), *changes["trays"])
        if "arm" in changes:
            fields["robots"] = (scene.robots[0].but(arm=changes["arm"]), *scene.robots[1:])
        return fields
