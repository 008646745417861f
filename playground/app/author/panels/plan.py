"""The starting scene from above, on which declared things are dragged. The front of the table is at the bottom."""

from typing import Annotated

from pydantic import Field, ValidationError

from playground.app.author.declarations import Declarations, Entry, usual_scene
from playground.app.author.draft import Draft
from playground.app.author.editor import DraftEditor
from playground.app.author.review import Review
from playground.app.components import mount
from playground.app.markup import Html, el
from playground.world.geometry import Vec2
from playground.world.layout.workspace import REACH
from playground.world.looks import paint_of
from playground.world.record import Record
from playground.world.scene import Scene
from playground.world.things import TABLE

MM = 1000
"""The drawing's unit is a millimetre."""
_BASE = 0.16
_Metres = Annotated[float, Field(ge=-10, le=10)]


class Gesture(Record):
    """What the browser sends: a click, or with `by`, a drag."""

    name: str
    by: tuple[_Metres, _Metres] | None = None
    onto: str | None = None


def plan_panel(editor: DraftEditor, draft: Draft, review: Review, scene: Scene) -> None:
    if review.environment is None:
        return
    usual = usual_scene(review.environment)

    def heard(sent: object) -> None:
        try:
            gesture = Gesture.model_validate(sent)
        except ValidationError:
            return
        declared = Declarations(draft.version.data, usual)
        if (entry := declared.find(gesture.name)) and (spot := _spots(scene).get(gesture.name)):
            draft.entry = entry
            if gesture.by:
                position = (spot[0] + gesture.by[0], spot[1] + gesture.by[1])
                editor.do(editor.move, draft, declared.dropped(entry, position, gesture.onto))

    markup = _drawing(scene, Declarations(draft.version.data, usual), draft.entry, review.at_fault)
    mount("plan", "plan", key="author-plan", data={"html": str(markup)}, event="gesture", on=heard)


def _spots(scene: Scene) -> dict[str, Vec2]:
    return {place.name: place.position for place in scene.places} | {i.name: i.position[:2] for i in scene.items}


def _drawing(scene: Scene, declared: Declarations, chosen: Entry | None, at_fault: Entry | None) -> Html:
    def thing(name: str, spot: Vec2, size: Vec2, color: str, *, round: bool, takes: bool, more: object = None) -> Html:
        entry = declared.find(name)
        return el(
            "g.wrong" if entry and entry == at_fault else "g",
            el("title", name if entry else f"{name}: only the listed items and places can be dragged"),
            more,
            _rect("rect.body", spot, size, fill=paint_of(color), rx=size[0] * MM if round else 6),
            el("text", name, x=spot[1] * MM, y=(spot[0] + size[0] / 2) * MM + 38),
            data_name=name,
            data_group=entry and entry.group,
            data_takes="" if takes else None,
            tabindex=entry and 0,
            aria_current="true" if entry and entry == chosen else None,
        )

    table = scene.place(TABLE)
    (x, y), (depth, width, _) = table.position, table.size
    shapes = [_rect("rect.table", (x, y), (depth, width), rx=30)]
    for robot in scene.robots:
        spot = {"cx": robot.position[1] * MM, "cy": robot.position[0] * MM}
        shapes.append(el("circle.reach", r=sum(REACH) / 2 * MM, stroke_width=(REACH[1] - REACH[0]) * MM, **spot))
        shapes.append(el("circle.base", el("title", robot.name), r=_BASE / 2 * MM, **spot))
    for place in scene.places:
        if place is not table:
            opened = (place.position[0] + place.travel[0], place.position[1] + place.travel[1])
            travel = place.open is not None and _rect("rect.travel", opened, place.size[:2])
            shapes.append(
                thing(place.name, place.position, place.size[:2], place.color, round=False, takes=True, more=travel)
            )
    shapes += [
        thing(each.name, each.position, (0.06, 0.06), each.color, round=True, takes=False) for each in scene.buttons
    ]
    for item in sorted(scene.items, key=lambda item: item.position[2]):
        kind = scene.kind_of(item)
        size, takes = (kind.length, kind.width), kind.stackable and not scene.item_on(item.name)
        shapes.append(thing(item.name, item.position[:2], size, item.color, round=kind.shape != "box", takes=takes))
    view = " ".join(f"{value * MM:.0f}" for value in (y - width / 2, x - depth / 2, width, depth))
    hint = el("div.muted", "Drag items and places, or use the arrow keys. The arm reaches the tinted ring.")
    return el("div.plan", el("svg", shapes, viewBox=view, role="group", aria_label="The scene from above"), hint)


def _rect(tag: str, center: Vec2, size: Vec2, **attributes: object) -> Html:
    box = {"x": center[1] - size[1] / 2, "y": center[0] - size[0] / 2, "width": size[1], "height": size[0]}
    return el(tag, **{key: f"{value * MM:.0f}" for key, value in box.items()}, **attributes)
