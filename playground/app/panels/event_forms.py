"""The Interrupt dialog's fields for a world event and for a fault. They offer what the scene allows."""

from collections.abc import Callable

import streamlit as st

from playground.app.markup import plain
from playground.contract.faults import GraspFailure, Masking, OneShotFailure
from playground.contract.transitions import (
    AddItem,
    BaseStageEnvironmentTransition,
    DeliverCubes,
    MoveItem,
    ReleaseButton,
    RemoveItem,
    SetOpen,
    SetState,
)
from playground.engine.moves import Inject
from playground.engine.state import State
from playground.engine.turn import RefusedError
from playground.play import interruptions
from playground.world.cubes import SORTING_KINDS
from playground.world.geometry import COLOR_NAMES, COLORS
from playground.world.kinds import StateValue
from playground.world.scene import Scene
from playground.world.things import TABLE, Item

MAX_CHARACTERS = 80


def event_form(state: State) -> Inject:
    scene = state.scene
    thing, fixed = _an_item(scene), scene.kinematic  # Another simulator has its own bodies, and no others.
    sorting = scene.kinds == SORTING_KINDS
    forms: dict[str, tuple[object, Callable[[Scene], BaseStageEnvironmentTransition]]] = {
        f"A person moves {thing}": (scene.items, _move),
        f"A person takes {thing} away": (scene.items and not fixed, lambda scene: RemoveItem(_item(scene).name)),
        "A state changes": (scene.states and not fixed, _state),
        "A drawer is opened or closed": (any(place.open is not None for place in scene.places), _drawer),
        "A button is released": (scene.buttons, _button),
        "Cubes are delivered": (sorting and not fixed, _cubes),
        "An item is delivered": (scene.kinds and not sorting and not fixed, _delivery),
    }
    event = st.radio("What happens", [name for name, (fits, _) in forms.items() if fits], key="interrupt-event")
    if event is None:
        raise RefusedError("Nothing in this scene can be changed by a person.")
    with st.container(horizontal=True):
        return interruptions.event(state, forms[event][1](scene))


def fault_form(state: State) -> Inject:
    scene, own = state.scene, state.setup.task.own_faults()
    if own is not None:
        if not own:
            raise RefusedError("None of this task's tools opts in to an error, so none can be injected.")
        name = st.radio("Which of its errors", list(own), format_func=plain, key="interrupt-error")
        return Inject(what="fault", text=name, specs=(own[name],))
    thing = _an_item(scene).capitalize()
    by_item = {f"{thing} cannot be grasped": GraspFailure, f"{thing} is hidden from detection": Masking}
    fault = st.radio(
        "What goes wrong", ["The next call fails", *(by_item if scene.items else ())], key="interrupt-fault"
    )
    return interruptions.fault(by_item[fault]([_item(scene).name]) if fault in by_item else OneShotFailure(1))


def _move(scene: Scene) -> MoveItem:
    item = _item(scene, first=lambda item: item.location != TABLE)
    supports = [each.name for each in scene.items if scene.kind_of(each).stackable and not scene.kinematic]
    targets = [name for name in (*_with_room(scene), *supports) if name not in (item.name, item.location)]
    return MoveItem(item.name, st.selectbox("To", targets or scene.locations))


def _state(scene: Scene) -> SetState:
    name = st.selectbox("Item", list(scene.states))
    state = st.selectbox("State", list(scene.states[name]))
    now = scene.states[name][state]
    value: StateValue
    if isinstance(now, bool):
        value = st.selectbox("Becomes", [not now, now])
    elif isinstance(now, int):
        value = st.number_input("Becomes", value=now)
    else:
        value = st.text_input("Becomes", now, max_chars=MAX_CHARACTERS)
    return SetState(name, state, value)


def _drawer(scene: Scene) -> SetOpen:
    drawers = {place.name: bool(place.open) for place in scene.places if place.open is not None}
    name = st.selectbox("Drawer", list(drawers), format_func=lambda name: f"{name}, now {scene.objects[name]}")
    return SetOpen(name, not drawers[name])


def _button(scene: Scene) -> ReleaseButton:
    buttons = sorted(scene.buttons, key=lambda button: not button.pressed)
    return ReleaseButton(st.selectbox("Button", [button.name for button in buttons]))


def _cubes(scene: Scene) -> DeliverCubes:
    colors = list(dict.fromkeys([*(tray.color for tray in scene.trays if tray.color in COLORS), *COLORS]))
    color, count = st.selectbox("Colour", colors), st.number_input("How many", 1, 12)
    return DeliverCubes({color: count}, st.selectbox("Where", _with_room(scene)))


def _delivery(scene: Scene) -> AddItem:
    kind, color = st.selectbox("Kind", list(scene.kinds)), st.selectbox("Colour", COLOR_NAMES)
    return AddItem(kind, color, st.selectbox("Where", _with_room(scene)))


def _item(scene: Scene, first: Callable[[Item], bool] = lambda item: item.location == TABLE) -> Item:
    items = sorted(scene.items, key=lambda item: not first(item))
    where = {item.name: f"{item.name}, {scene.at(item.location)}" for item in items}
    return scene.item(st.selectbox(scene.noun.capitalize(), list(where), format_func=where.__getitem__))


def _with_room(scene: Scene) -> list[str]:
    return [place.name for place in scene.places if place.room]


def _an_item(scene: Scene) -> str:
    return f"{'an' if scene.noun[0] in 'aeiou' else 'a'} {scene.noun}"
