"""What the task tells an agent beside the user's words: its memory, and the attributes as they are now."""

import json
from collections.abc import Mapping
from typing import Any

from playground.app.controller import PlayController
from playground.app.markup import Html, el, show


def knowledge_panel(controller: PlayController) -> None:
    """A scenario of the playground's own without a memory has attributes that only repeat the scene."""
    state = controller.shown.state
    if state and (state.setup.memory or state.scene.kinematic):
        show(knowledge(state.setup.memory, state.attributes))


def knowledge(memory: Any, attributes: Mapping[str, Any]) -> Html:
    """A line for each, which opens."""
    return el("div.knowledge", _section("Memory", memory), _section("Attributes", attributes))


def _section(title: str, data: Any) -> Html:
    pairs = data.items() if isinstance(data, Mapping) else [("", data)]
    filled = {name: value for name, value in pairs if value not in (None, [], {})}
    lead = " · ".join(_line(value) for value in filled.values()) or "empty"
    entries = [el("div", name and el("b", f"{name} "), _in_full(value)) for name, value in filled.items()]
    return el("details", el("summary", el("b", title), " ", el("span.muted", lead)), el("div", entries))


def _in_full(value: Any) -> object:
    return el("ul", [el("li", _line(each)) for each in value]) if _are_sentences(value) else _line(value)


def _are_sentences(value: Any) -> bool:
    return isinstance(value, list | tuple) and any(" " in _line(each) for each in value)


def _line(value: Any) -> str:
    if isinstance(value, list | tuple):
        return (" · " if _are_sentences(value) else ", ").join(map(_line, value))
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
