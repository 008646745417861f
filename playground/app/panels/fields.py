"""A widget for a parameter, chosen by its type."""

import json
from collections.abc import Callable, Sequence
from typing import Any, Literal, get_args, get_origin

import streamlit as st

from playground.app.markup import plain
from playground.contract.arguments import ArgumentError, Parameter
from playground.world.scene import Scene

MAX_CHARACTERS = 2000
MAX_SUGGESTED = 40
_LARGEST = 10**9


def following(name: str, value: Any, on_change: Callable[[Any], object]) -> dict[str, Any]:
    """The key and callback for a widget that shows `value`, which other things change too. Make `value` its default.

    A message that is already on its way from the browser holds the old value, and Streamlit would take it for the
    user's change, even of a widget that is gone. So the widget is made anew whenever the value has changed without
    it, and its callback ignores the value that it was drawn with.
    """
    generation = st.session_state.get(f"{name}/generation", 0)
    if st.session_state.get(f"{name}-{generation}", value) != value:
        generation = st.session_state[f"{name}/generation"] = generation + 1
    key = f"{name}-{generation}"

    def changed() -> None:
        if (new := st.session_state.get(key, value)) != value:
            on_change(new)

    return {"key": key, "on_change": changed}


def field(parameter: Parameter, key: str, scene: Scene, value: Any = None, suggested: Sequence[Any] = ()) -> None:
    """Draw the widget. `read` gives its value. `suggested` values are offered, and anything else can still be typed."""
    value = (None if parameter.required else parameter.default) if value is None else value
    label, kind = plain(parameter.name.replace("_", " ").capitalize()), parameter.plain_type
    shared: dict[str, Any] = {"key": key, "help": plain(parameter.description) or None}
    choices = parameter.choices(scene)
    if kind is bool:
        st.checkbox(label, bool(value), **shared)
    elif choices or (choices is not None and get_origin(kind) is Literal):
        st.selectbox(label, choices, choices.index(value) if value in choices else 0, **shared)
    elif kind is int:
        low, high = _bounds(parameter)
        st.number_input(label, low, high, max(low, min(high, int(value or 0))), **shared)
    elif kind is float:
        st.number_input(label, value=float(value or 0), **shared)
    elif _takes_text(parameter) and suggested:
        options = list(dict.fromkeys(map(str, [*([value] if value else []), *suggested])))
        first = 0 if value or parameter.required else None
        st.selectbox(label, options, first, accept_new_options=True, placeholder="Choose, or type anything", **shared)
    elif _takes_text(parameter):
        st.text_input(label, value or "", max_chars=MAX_CHARACTERS, **shared)
    else:
        example = "a, b, c" if _takes_list(parameter) else '{"key": "value"}' if kind is dict else "JSON"
        written = "" if value is None else json.dumps(value, default=str)
        st.text_input(label, written, max_chars=MAX_CHARACTERS, placeholder=example, **shared)
        if suggested:
            st.caption(plain(f"Names here: {', '.join(map(str, suggested[:MAX_SUGGESTED]))}"))


def read(parameters: Sequence[Parameter], prefix: str) -> dict[str, Any]:
    """The values of the fields whose keys are `prefix` and the name. An optional field left empty is left out."""
    values = {}
    for parameter in parameters:
        value = st.session_state.get(f"{prefix}{parameter.name}")
        if value in ("", None) and not parameter.required:
            continue
        listed = any(hasattr(mark, "of") for mark in parameter.marks) or get_origin(parameter.plain_type) is Literal
        typed = isinstance(value, str) and not (listed or _takes_text(parameter))
        values[parameter.name] = _from_text(parameter, value) if typed else value
    return values


def _takes_text(parameter: Parameter) -> bool:
    return parameter.plain_type in (str, str | None)


def _takes_list(parameter: Parameter) -> bool:
    kind = parameter.plain_type
    return list in (kind, get_origin(kind), *map(get_origin, get_args(kind)))


def _from_text(parameter: Parameter, text: Any) -> Any:
    try:
        return json.loads(text, parse_constant=str)
    except (ValueError, RecursionError) as error:
        if text.lstrip().startswith(("[", "{")):
            raise ArgumentError(f"{parameter.name} is not valid JSON: {error}.") from None
    return text.replace(",", " ").split() if _takes_list(parameter) else text


def _bounds(parameter: Parameter) -> tuple[int, int]:
    limits = [limit for mark in parameter.marks for limit in getattr(mark, "metadata", [mark])]
    low = max((limit.ge for limit in limits if hasattr(limit, "ge")), default=-_LARGEST)
    return low, min((limit.le for limit in limits if hasattr(limit, "le")), default=_LARGEST)
