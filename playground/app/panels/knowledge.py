"""What the task tells an agent beside the user's words: its memory, and the attributes as they are now."""

import json
from collections.abc import Mapping
from typing import Any

from playground.app.controller import PlayController
from playground.app.markup import Html, el, show


def knowledge_panel(controller: PlayController) -> None:
    state = controller.shown.state
    if state and (markup := knowledge(state.setup.memory, state.attributes)):
        show(markup)


def knowledge(memory: Any, attributes: Mapping[str, Any]) -> Html | None:
    parts = {"Memory": _entries(memory), "Attributes": _entries(attributes)}
    sections = [el("details", el("summary", title), entries, open="") for title, entries in parts.items() if entries]
    return el("div.knowledge", sections) if sections else None


def _entries(data: Any) -> list[Html]:
    """Empty entries are left out."""
    pairs = data.items() if isinstance(data, Mapping) else [("", data)]
    return [
        el("div", name and el("b", f"{name} "), _value(value)) for name, value in pairs if value not in (None, [], {})
    ]


def _value(value: Any) -> object:
    if not isinstance(value, list | tuple):
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=str)
    if any(isinstance(each, str) and " " in each for each in value):
        return el("ul", [el("li", _value(each)) for each in value])
    return ", ".join(each if isinstance(each, str) else json.dumps(each, default=str) for each in value)
