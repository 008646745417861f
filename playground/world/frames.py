"""A scene as it is shown: things with poses, looks and words. What draws a frame knows no kind of item or place."""

import hashlib
from functools import lru_cache
from typing import Literal

from playground.world import geometry
from playground.world.geometry import UPRIGHT, Quaternion, Vec2, Vec3
from playground.world.kinds import StateValue
from playground.world.looks import Look, button_look, item_look, paint_of, paled, place_look, scenery_look
from playground.world.record import Record
from playground.world.scene import Scene
from playground.world.things import TABLE, Button, Item, Place


class Thing(Record):
    role: Literal["item", "button", "place", "scenery"]
    """Scenery cannot be clicked."""
    name: str
    look: str
    """Its key among the looks that are sent with the frames."""
    paint: str
    position: Vec3
    orientation: Quaternion = UPRIGHT
    slide: Vec3 = (0.0, 0.0, 0.0)
    """How far its sliding pieces have moved, along the scene's axes."""
    title: str = ""
    detail: str = ""
    """The two lines of the label that it always has, if there is room."""
    description: str = ""
    """Added to its name while it is pointed at."""
    within: str | None = None
    """The drawer that hides it while closed."""
    floor: tuple[float, float, float] | None = None
    """Of a place: the width, depth and height of where items stand."""
    work_area: tuple[Vec2, ...] | None = None
    """Of a table: the corners around its cells, if it has any. The camera need not show the rest of it."""


class RobotPose(Record):
    name: str
    position: Vec3
    yaw: float
    joints: tuple[float, ...]


class Frame(Record):
    things: tuple[Thing, ...]
    """In the order in which the keyboard visits them."""
    robots: tuple[RobotPose, ...]


class Framer:
    """Makes frames, and gathers the looks that they use, so that each look is sent once."""

    def __init__(self) -> None:
        self.looks: dict[str, Look] = {}
        self._last: tuple[Scene, Frame] | None = None

    def frame(self, scene: Scene) -> Frame:
        if self._last is None or self._last[0] is not scene:  # a scene often ends one step and starts the next
            self._last = (scene, self._frame(scene))
        return self._last[1]

    def _frame(self, scene: Scene) -> Frame:
        places = sorted(scene.places, key=lambda place: place.name == TABLE)
        things = [
            *(self._item(scene, item) for item in scene.items),
            *map(self._button, scene.buttons),
            *map(self._place, places),
        ]
        if scene.scenery:
            look = self._key(scenery_look(scene.scenery))
            things.append(Thing(role="scenery", name="", look=look, paint=paint_of("grey"), position=(0.0, 0.0, 0.0)))
        robots = [
            RobotPose(name=robot.name, position=robot.position, yaw=robot.yaw, joints=robot.arm.joints)
            for robot in scene.robots
        ]
        return Frame(things=tuple(things), robots=tuple(robots))

    @property
    def meshes(self) -> list[str]:
        """The ids of the meshes in the looks."""
        return sorted({piece.mesh for look in self.looks.values() for piece in look.pieces if piece.mesh})

    def _key(self, look: Look) -> str:
        key = _key_of(look)
        self.looks[key] = look
        return key

    def _item(self, scene: Scene, item: Item) -> Thing:
        color = "" if item.color.startswith("#") else item.color
        states = [_state(name, value) for name, value in item.states.items()]
        shown = [words for words, value in zip(states, item.states.values(), strict=True) if value is not False]
        plain_to_see = item.name.rpartition("_")[0] == f"{color}_{item.kind}"
        what = "" if item.kind == item.name else f"{color} {item.kind}".strip()
        drawers = {place.name for place in scene.places if place.open is not None}
        return Thing(
            role="item",
            name=item.name,
            look=self._key(item_look(scene.kind_of(item))),
            paint=paint_of(item.color),
            position=item.position,
            orientation=item.orientation,
            title="" if plain_to_see else item.name,
            detail=", ".join(shown),
            description=", ".join(filter(None, [what, *states, scene.at(item.location)])),
            within=where if drawers and (where := scene.place_of(item.name)) in drawers else None,
        )

    def _button(self, button: Button) -> Thing:
        color = "" if button.color.startswith("#") else button.color
        return Thing(
            role="button",
            name=button.name,
            look=self._key(button_look(pressed=button.pressed)),
            paint=paint_of(button.color),
            position=(*button.position, 0.0),
            slide=(0.0, 0.0, -geometry.BUTTON_LATCHED_DEPTH if button.pressed else 0.0),
            title=f"✓{button.name}" if button.pressed else button.name,
            detail=color,
            description=f"{color} button, {'pressed' if button.pressed else 'released'}".strip(),
        )

    def _place(self, place: Place) -> Thing:
        paint, words = paint_of(place.color), place.name.replace("_", " ")
        ajar = "" if place.open is None else "open" if place.open else "closed"
        scenery = place.kind == "table" and not place.cells and place.name != TABLE
        sets = [f"makes things {_state(name, value)}" for name, value in place.sets.items()]
        return Thing(
            role="scenery" if scenery else "place",
            name=place.name,
            look=self._key(place_look(place)),
            paint=paint if place.parts else paled(paint, 0.3 if place.color == "black" else 0.46),
            position=(*place.position, place.elevation),
            orientation=place.orientation,
            slide=(*place.travel, 0.0) if place.open else (0.0, 0.0, 0.0),
            title=words[:1].upper() + words[1:] if place.cells and place.name != TABLE else "",
            detail=ajar,
            description=", ".join(filter(None, ["" if place.kind == "fixture" else place.kind, ajar, *sets])),
            floor=(*place.size[:2], place.elevation + place.floor),
            work_area=_work_area(place) if place.kind == "table" else None,
        )


def _work_area(place: Place) -> tuple[Vec2, ...]:
    if not place.cells:
        return ()
    (x, y), (xs, ys) = place.position, zip(*place.cells, strict=True)
    return tuple((x + dx, y + dy) for dx in (min(xs), max(xs)) for dy in (min(ys), max(ys)))


def _state(name: str, value: StateValue) -> str:
    return name if value is True else f"not {name}" if value is False else f"{name}: {value}"


@lru_cache(maxsize=512)
def _key_of(look: Look) -> str:
    return hashlib.sha256(look.model_dump_json().encode()).hexdigest()[:10]
