"""The scene's items, places and kinds: a list to choose from, and the chosen one's form."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, get_args

import streamlit as st
from pydantic import FiniteFloat, TypeAdapter, ValidationError

from playground.app.author.declarations import GROUPS, NEW_KIND, Declarations, Entry, Group
from playground.app.author.edits import Data
from playground.app.author.panels.controls import Controls
from playground.app.author.review import Review
from playground.app.author.state_text import read_states, states_text
from playground.app.markup import Html, clickable, el, plain, show
from playground.contract.errors import ScenarioError
from playground.world.geometry import COLOR_NAMES
from playground.world.kinds import Shape, StateValue
from playground.world.layout.options import PlaceOptions, Side
from playground.world.looks import paint_of
from playground.world.ready_made import READY_MADE, usual_color
from playground.world.things import TABLE

PLACE_KINDS = get_args(PlaceOptions.model_fields["kind"].annotation)
_EDGES = {
    "box": ("Length", "Width", "Height"),
    "cylinder": ("Diameter", "Diameter", "Height"),
    "sphere": ("Diameter",) * 3,
}
_STATES_EXAMPLE = "such as dirty: false, size: 2"


@dataclass(frozen=True)
class Things:
    controls: Controls
    review: Review
    usual: Data

    @property
    def now(self) -> Declarations:
        """A callback may run after another has changed the draft."""
        return Declarations(self.controls.draft.version.data, self.usual)

    @property
    def nouns(self) -> list[str]:
        return list(dict.fromkeys([*self.now.group("kinds"), *READY_MADE]))

    def draw(self) -> None:
        self._add_row()
        chosen = self.controls.draft.entry
        if any(self.now.group(group) for group in GROUPS):
            clickable(el("div.things", [self._chips(group) for group in GROUPS]), "author-things", self._choose)
        if chosen and chosen.name in self.now.group(chosen.group):
            with st.container(gap="xsmall", key="form-card-thing"):
                _EntryForm(self, chosen).draw()

    def _add_row(self) -> None:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="form-row-small-add"):
            self._add_menu("items", "Add an item", self.nouns)
            self._add_menu("places", "Add a place", PLACE_KINDS)
            self._add_menu(
                "kinds", "Add a kind", ["a new kind", *(n for n in READY_MADE if n not in self.now.group("kinds"))]
            )

    def _add_menu(self, group: Group, label: str, choices: Sequence[str]) -> None:
        def add(choice: str) -> None:
            options: Data = {"kind": choice} if group != "kinds" else {} if choice in READY_MADE else NEW_KIND
            entry = Entry(group, self.now.unused_name(group, "widget" if options is NEW_KIND else choice))
            self.controls.draft.set((), self.now.added(entry, options))
            self.controls.draft.entry = entry

        bound = self.controls.bound(f"form-add-{group}", None, add)
        st.selectbox(label, choices, index=None, placeholder=label, label_visibility="collapsed", **bound)

    def _chips(self, group: Group) -> Html | None:
        chips = []
        for name, options in self.now.group(group).items():
            wrong, color = self.review.at_fault == (group, name), options.get("color")
            paint = group != "kinds" and paint_of(color or usual_color(options.get("kind", ""), name))
            swatch = paint and el("i.swatch", style=f"background:{paint}")
            current = "true" if self.controls.draft.entry == (group, name) else None
            tag = "button.wrong" if wrong else "button"
            chips.append(el(tag, wrong and "! ", swatch, name, data_id=f"{group}/{name}", aria_current=current))
        return el("div.group", el("b", group.capitalize()), el("div", chips)) if chips else None

    def _choose(self, id: str) -> None:
        entries = {f"{group}/{name}": Entry(group, name) for group in GROUPS for name in self.now.group(group)}
        self.controls.draft.entry = entries.get(id)


@dataclass(frozen=True)
class _EntryForm:
    things: Things
    entry: Entry

    @property
    def options(self) -> Data:
        return self.things.now.options(self.entry)

    def draw(self) -> None:
        controls, entry, review = self.things.controls, self.entry, self.things.review

        def rename(name: str) -> None:
            controls.draft.set((), self.things.now.renamed(entry, name.strip()))
            controls.draft.entry = Entry(entry.group, name.strip())

        with st.container(horizontal=True, wrap=False, vertical_alignment="bottom", gap="xsmall"):
            noun = entry.group.removesuffix("s")
            st.text_input(f"Name of the {noun}", max_chars=80, **controls.bound(self._key("name"), entry.name, rename))
            st.button(
                "Remove",
                key=self._key("remove"),
                icon=":material/close:",
                type="tertiary",
                disabled=controls.locked,
                on_click=controls.editor.queue,
                args=(lambda: controls.draft.set((), self.things.now.removed(entry)),),
            )
        with st.container(key="author-thing-problem"):
            if review.at_fault == entry:
                show(el("div.notice.bad", el("span.sign", "!"), el("div", review.problems[0].text)))
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", key="form-row-small-thing"):
            {"items": self._item, "places": self._place, "kinds": self._kind}[entry.group]()

    def _item(self) -> None:
        now, options = self.things.now, self.options
        supports = [name for name, item in now.group("items").items() if self._kind_option(item["kind"], "stackable")]
        places = self.things.review.scenes[0].locations if self.things.review.scenes else [TABLE, *now.group("places")]
        self._choice("Kind", "kind", self.things.nouns, options["kind"], required=True)
        self._color()
        self._choice("Starts at", "at", [*places, *(name for name in supports if name != self.entry.name)], TABLE)
        for state, default in (self._kind_option(options["kind"], "states") or {}).items():
            self._state(state, default)
        if options.get("at", TABLE) == TABLE:
            self._spot()

    def _place(self) -> None:
        options = self.options
        self._choice("Kind", "kind", PLACE_KINDS, options["kind"], required=True)
        self._color()
        bound = self._bound("capacity", options.get("capacity"))
        st.number_input("Capacity", value=None, step=1, placeholder="automatic", **bound)
        self._spot()
        self._states("Gives these states", "sets", "Whatever the robot puts here gets them.")
        if options["kind"] == "drawer":
            st.checkbox(
                "Starts open", **self._bound("open", bool(options.get("open")), lambda on: {"open": on or None})
            )

    def _kind(self) -> None:
        noun = self.entry.name
        shape, size = self._kind_option(noun, "shape") or "box", self._kind_option(noun, "size") or NEW_KIND["size"]

        def resized(shape: str, edge: str = "", metres: float | None = None) -> Data:
            """The edges that a round shape has in common stay equal."""
            edges = dict(zip(reversed(_EDGES[shape]), reversed(size), strict=True)) | ({edge: metres} if metres else {})
            keeps_looks = {"like": noun} if noun in READY_MADE and not self.options.keys() & {"size", "like"} else {}
            return {"shape": shape, "size": [edges[each] for each in _EDGES[shape]], **keeps_looks}

        st.selectbox("Shape", get_args(Shape), **self._bound("shape", shape, resized))
        for edge in dict.fromkeys(_EDGES[shape]):
            bound = self._bound(
                edge, float(size[_EDGES[shape].index(edge)]), lambda new, edge=edge: resized(shape, edge, round(new, 4))
            )
            st.number_input(f"{edge}, in metres", step=0.005, format="%g", **bound)
        self._choice(
            "Looks like", "like", list(READY_MADE), None, placeholder=noun if noun in READY_MADE else "its shape"
        )
        self._states("States", "states", "The states that its items have, each with its default.")
        words = list(dict.fromkeys(self._kind_option(noun, "words") or ()))
        st.multiselect("Other words", words, accept_new_options=True, placeholder="none", **self._bound("words", words))
        st.checkbox("Things can rest on it", **self._bound("stackable", bool(self._kind_option(noun, "stackable"))))

    def _kind_option(self, noun: str, key: str) -> Any:
        """As it is declared, or else as the ready-made kind that it builds on has it."""
        options = self.things.now.group("kinds").get(noun, {})
        model = READY_MADE.get(options.get("like") or ("" if "size" in options else noun))
        return options.get(key, getattr(model, key, None))

    def _color(self) -> None:
        usual = usual_color(self.options["kind"], self.entry.name)
        placeholder = usual if usual in COLOR_NAMES else "its usual"
        self._choice("Colour", "color", COLOR_NAMES, None, placeholder=placeholder, accept_new_options=True)

    def _choice(
        self, label: str, key: str, choices: Sequence[str], default: str | None, required: bool = False, **more: Any
    ) -> None:
        value = self.options.get(key, default)
        listed = list(dict.fromkeys([*choices, *([value] if value else [])]))
        bound = self._bound(key, value, lambda new: {key: new if required or new != default else None})
        st.selectbox(label, listed, index=0 if default else None, **more, **bound)

    def _state(self, state: str, default: StateValue) -> None:
        def stated(new: StateValue) -> Data:
            states = self.options.get("states", {}) | {state: new}
            return {"states": {key: value for key, value in states.items() if key != state or value != default} or None}

        value, label = self.options.get("states", {}).get(state, default), plain(state.replace("_", " ").capitalize())
        if isinstance(value, bool):
            st.checkbox(label, **self._bound(f"flag-{state}", value, stated))
        elif isinstance(value, int) and abs(value) < 2**53:
            st.number_input(label, step=1, **self._bound(f"whole-{state}", value, stated))
        else:
            st.text_input(label, **self._bound(f"text-{state}", str(value), stated))

    def _states(self, label: str, key: str, help: str) -> None:
        bound = self._bound(key, states_text(self.options.get(key)), lambda text: {key: read_states(text)})
        st.text_input(label, placeholder=_STATES_EXAMPLE, help=help, **bound)

    def _spot(self) -> None:
        def fixed(text: str) -> Data:
            return {"position": _read_position(text)}

        if len(self.things.now.scene.get("robots", ())) > 1:
            self._choice("Side", "side", get_args(Side), "both")
        written = ", ".join(f"{value:g}" for value in self.options.get("position") or ())
        help = "x and y, in metres. Dragging it on the plan fills this in."
        st.text_input("Position", placeholder="automatic", help=help, **self._bound("position", written, fixed))

    def _bound(self, key: str, value: Any, changes: Callable[..., Data] | None = None) -> dict[str, Any]:
        def changed(new: Any) -> None:
            options = changes(new) if changes else {key: new}
            self.things.controls.draft.set((), self.things.now.changed(self.entry, **options))

        return self.things.controls.bound(self._key(key), value, changed)

    def _key(self, key: str) -> str:
        return f"form-thing-{self.entry.group}/{self.entry.name}/{key}"


def _read_position(text: str) -> list[float] | None:
    try:
        return (
            list(TypeAdapter(tuple[FiniteFloat, FiniteFloat]).validate_python(text.strip("[] ").split(",")))
            if text.strip()
            else None
        )
    except ValidationError:
        raise ScenarioError(f'A position is two numbers, such as 0.5, -0.2, and not "{text:.40}".') from None
