"""A form for any constructor, with the forms of nested goals, transitions and faults inside it."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import streamlit as st

from playground.app.author.edits import ABSENT, Data, Path, value_at
from playground.app.author.panels.controls import Controls, key_of
from playground.app.author.shapes import FormChoices, Shape, default_of, fields_of, in_form
from playground.app.author.state_text import read_state, read_states, state_text, states_text
from playground.app.markup import el, plain, show
from playground.contract.arguments import Parameter, summary_of
from playground.contract.faults import BaseError
from playground.contract.goals import BaseGoal
from playground.contract.specs import Spec, Specified
from playground.contract.transitions import BaseStageEnvironmentTransition
from playground.world.geometry import COLORS

MAX_ITEMS = 40
"""Of a longer list, the rest is edited in the text."""

_NOUNS: dict[type, str] = {BaseGoal: "goal", BaseError: "fault", BaseStageEnvironmentTransition: "transition"}
_SIDE_BY_SIDE = {"whole": "small", "number": "small", "choice": "small", "flag": "flag"}
_USUAL_LABELS = {
    "obj_name": "Item",
    "target_tool_calls": "Target, in calls",
    "max_tool_calls": "Limit, in calls",
    "answer_after": "Robot reports when done",
    "linked_to_prev": "Part of the previous request",
    "reset_at_end": "Reset the scene afterwards",
    "entry_transition": "Event at the start",
    "goal_list": "Goals",
    "color": "Colour",
}
_USUAL_HELP = {
    "goals": "What must be true of the scene. The stage is passed when all of them hold.",
    "target_tool_calls": "Passing within this many calls is optimal. Moving an item takes two: take and put.",
    "max_tool_calls": "The limit. The stage fails if it is unfinished after this many calls.",
    "linked_to_prev": "Whether the instruction belongs to the previous stage's interaction.",
    "reset_at_end": "Whether the starting scene is restored after this stage.",
    "entry_transition": "A change to the scene as the stage begins, which is not the robot's doing.",
    "strict": "Whether breaking this goal fails the stage at once.",
}


@dataclass(frozen=True)
class Form:
    controls: Controls
    offer: FormChoices

    def fields(self, parameters: Sequence[Parameter], arguments: Data, path: Path) -> None:
        """Neighbouring numbers and choices share a row, as do switches. What the user says comes first."""
        ordered = sorted(parameters, key=lambda parameter: parameter.name != "instruction")
        if ordered and self._may_continue(ordered[0]):
            instruction, *ordered = ordered
            if self._instruction(instruction, arguments, path):
                ordered = [parameter for parameter in ordered if parameter.name != "linked_to_prev"]
        shaped = [(parameter, self.offer.shape(parameter)) for parameter in ordered if not in_form(parameter).hidden]
        for row, group in groupby(shaped, lambda pair: _SIDE_BY_SIDE.get(pair[1].kind)):
            members = list(group)
            key = key_of((*path, members[0][0].name), f"row-{row}")
            with st.container(horizontal=row is not None, gap="xsmall", key=key):
                for parameter, shape in members:
                    value = arguments.get(parameter.name, default_of(parameter))
                    self._field(parameter, shape, value, (*path, parameter.name))

    def _may_continue(self, parameter: Parameter) -> bool:
        shape = self.offer.shape(parameter)
        can_be_none = shape.optional or in_form(parameter).continues is not None
        return parameter.name == "instruction" and shape.kind == "text" and can_be_none

    def _instruction(self, parameter: Parameter, arguments: Data, path: Path) -> bool:
        """The user's words, and the switch for a stage that has none. Returns whether that is on."""
        none, default, path = in_form(parameter).continues, default_of(parameter), (*path, parameter.name)
        value = arguments.get(parameter.name, default)
        nothing = ABSENT if none == default and not parameter.required else none
        said = self.controls.at(path, "text", "" if value == none else str(value), lambda text: text or nothing)
        st.text_input("Instruction", placeholder="What the user says", **said)
        switch = self.controls.at(path, "continues", value == none, lambda on: nothing if on else "")
        st.toggle("Continues the previous stage", help="The user says nothing new, and the robot carries on.", **switch)
        return bool(value == none)

    def _field(self, parameter: Parameter, shape: Shape, value: Any, path: Path) -> None:
        label = in_form(parameter).label or _USUAL_LABELS.get(
            parameter.name, parameter.name.replace("_", " ").capitalize()
        )
        help = plain(parameter.description or _USUAL_HELP.get(parameter.name, "")) or None
        default = default_of(parameter)

        def stated(new: Any) -> Any:
            """A file leaves out whatever has its default value."""
            if shape.optional and new in ("", []) and not default:
                new = None
            is_default = new == default or (new is None and not shape.optional)
            return ABSENT if is_default and not parameter.required else new

        self._value(label, help, shape if shape.fits(value) else Shape("json"), value, path, stated)

    def _value(
        self, label: str, help: str | None, shape: Shape, value: Any, path: Path, stated: Callable[[Any], Any]
    ) -> None:
        def options(shown: Any, read: Callable[[Any], Any] = lambda new: new) -> dict[str, Any]:
            bound = self.controls.at(path, shape.kind, shown, lambda new: stated(read(new)))
            return {"label": plain(label), "help": help, **bound}

        empty = "not set" if shape.optional else "required"
        match shape.kind:
            case "flag":
                st.checkbox(**options(bool(value)))
            case "text":
                st.text_input(**options(value or ""))
            case "whole":
                st.number_input(value=None, step=1, placeholder=empty, **options(value))
            case "number":
                shown = None if value is None else float(value)
                st.number_input(value=None, step=0.1, format="%g", placeholder=empty, **options(shown))
            case "choice":
                listed = list(dict.fromkeys([*shape.choices, *([] if value in (None, "") else [value])]))
                st.selectbox(
                    options=listed,
                    index=None if shape.optional or value in (None, "") else 0,
                    accept_new_options=shape.open,
                    placeholder=empty if listed else "none to choose from",
                    **options(None if value == "" else value),
                )
            case "names":
                listed = list(dict.fromkeys([*shape.choices, *(value or [])]))
                st.multiselect(
                    options=listed, accept_new_options=shape.open, placeholder="none", **options(value or [])
                )
            case "state":
                st.text_input(placeholder="true, 3 or a word", **options(state_text(value), read_state))
            case "states":
                st.text_input(placeholder="such as dirty: false, size: 2", **options(states_text(value), read_states))
            case "json":
                written = "" if value is None else json.dumps(value, ensure_ascii=False)
                st.text_input(placeholder='JSON, such as ["a", 1]', **options(written, _from_json))
            case _:
                with st.container(gap="xxsmall", key=key_of(path, "group")):
                    if label:
                        st.markdown(plain(label), help=help, width="content")
                    self._nested(shape, value, path, stated)

    def _nested(self, shape: Shape, value: Any, path: Path, stated: Callable[[Any], Any]) -> None:
        if shape.kind in ("counts", "grid"):
            counted = shape.kind == "counts"
            colors = COLORS if counted else self.offer.colors or COLORS
            self.controls.counts(path, value or {}, None if counted else self.offer.locations, colors)
        elif shape.kind == "list":
            items = value or []
            for index, item in enumerate(items[:MAX_ITEMS]):
                self._card(shape.of, item, (*path, index), lambda: ABSENT)
            if len(items) > MAX_ITEMS:
                st.caption(f"The other {len(items) - MAX_ITEMS} are in the text.")
            self._add(shape.of, path, lambda new: [*value_at(self.controls.draft.version.data, path, items), new])
        elif value is None:
            self._add(shape, path, lambda new: new)
        else:
            self._card(shape, value, path, (lambda: stated(None)) if shape.optional else None)

    def _add(self, shape: Shape, path: Path, placed: Callable[[Any], Any]) -> None:
        label = f"Add {_noun(shape)}"
        self.controls.button(label, path, "add", lambda: placed(self.offer.starter(shape)), icon=":material/add:")

    def _card(self, shape: Shape, value: Any, path: Path, without: Callable[[], Any] | None) -> None:
        with st.container(gap="xsmall", key=key_of(path, "card")):
            with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall"):
                cls = None
                if shape.kind == "spec" and value is not None and shape.fits(value):
                    cls = self.type_picker(f"Type of {_noun(shape)}", shape.of, value, path)
                elif shape.kind == "record" and isinstance(value, dict):
                    with st.container():
                        self.fields(fields_of(shape.of), value, path)
                else:
                    fitting = shape if shape.fits(value) and value is not None else Shape("json")
                    self._value(f"Item {path[-1]}", None, fitting, value, path, lambda new: new)
                if without:
                    self.controls.button("Remove", path, "remove", without, type="tertiary", icon=":material/close:")
            if cls:
                self.arguments(cls, value, path)

    def type_picker(self, label: str, family: type[Specified], spec: Spec, path: Path) -> type | None:
        """Changing the type keeps the arguments that both take. Returns the class, if it is loaded."""
        classes, cls = self.offer.classes(family), self.offer.find(spec["type"], family)
        name = next((name for name, each in classes.items() if each is cls), spec["type"])
        options = self.controls.at(
            path, "type", name, lambda new: self.offer.new_spec(new, classes[new], spec) if new in classes else spec
        )
        st.selectbox(label, list({**classes, name: cls}), label_visibility="collapsed", **options)
        return cls

    def arguments(self, cls: type, spec: Spec, path: Path) -> None:
        if summary := summary_of(cls):
            show(el("div.muted.summary", _with_code(summary)))
        self.fields(fields_of(cls), spec.get("arguments", {}), (*path, "arguments"))


def _with_code(text: str) -> list[str]:
    return [el("code", part) if place % 2 else part for place, part in enumerate(text.split("`"))]


def _noun(shape: Shape) -> str:
    return _NOUNS.get(shape.of, "item") if shape.kind == "spec" else "item"


def _from_json(text: str) -> Any:
    """What is not JSON is kept as text, so that nothing typed is lost."""
    try:
        value = json.loads(text or "null")
        json.dumps(value, allow_nan=False)
    except (ValueError, RecursionError):
        return text
    return value
