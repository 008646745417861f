"""Widgets that show a value of the draft, and write each change back to it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from playground.app.author.draft import Draft
from playground.app.author.editor import DraftEditor
from playground.app.author.edits import ABSENT, Data, Path, value_at, with_count
from playground.app.markup import el, plain, show
from playground.world.looks import PAINTS

TYPING_PAUSE = "400ms"


@dataclass(frozen=True)
class Controls:
    editor: DraftEditor
    draft: Draft

    @property
    def locked(self) -> bool:
        """The forms show the last text that could be read, and must not overwrite what was typed since."""
        return bool(self.draft.version.problem)

    def bound(self, key: str, value: Any, on_value: Callable[[Any], object]) -> dict[str, Any]:
        """The options that make a widget show `value`, and report a new one."""
        # A value that changed elsewhere gets a new widget. A browser that is a rerun behind would send the old
        # widget's old value back, and that would look like the user's change.
        numbers: dict[str, int] = st.session_state.setdefault("form-widgets", {})
        if st.session_state.get(f"{key}-{numbers.get(key)}", ABSENT) != value:
            numbers[key] = numbers.get(key, 0) + 1
            st.session_state[f"{key}-{numbers[key]}"] = value
        widget = f"{key}-{numbers[key]}"

        def changed() -> None:
            if (new := st.session_state.get(widget, value)) != value:
                self.editor.do(on_value, new)

        return {"key": widget, "disabled": self.locked, "on_change": changed}

    def at(
        self, path: Path, kind: str, value: Any, to_data: Callable[[Any], Any] = lambda value: value
    ) -> dict[str, Any]:
        """As `bound`, for the value at `path`."""
        typed = kind == "text"
        options = self.bound(key_of(path, kind), value, lambda new: self.draft.set(path, to_data(new), typing=typed))
        return options | ({"live": TYPING_PAUSE} if typed else {})

    def button(self, label: str, path: Path, kind: str, value: Callable[[], Any], **options: Any) -> None:
        """A button that sets the value at `path`."""
        st.button(
            label,
            key=key_of(path, kind),
            on_click=lambda: self.editor.queue(lambda: self.draft.set(path, value())),
            disabled=self.locked,
            size="small",
            **options,
        )

    def counts(self, path: Path, value: Data, locations: Sequence[str] | None, colors: Sequence[str]) -> None:
        """A table of numbers: a column for each colour, and a row for each location unless those are None."""
        rows = {"": value} if locations is None else {name: {} for name in locations} | value
        colors = list(dict.fromkeys([*colors, *(color for counts in rows.values() for color in counts)]))
        with st.container(key=key_of(path, "counts"), gap="xxsmall"):
            names = [
                el("span", el("i.swatch", style=f"background:{PAINTS.get(color, 'none')}"), color) for color in colors
            ]
            show(el("div.count-head", locations is not None and el("span.place"), names))
            for location, counts in rows.items():
                with st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xxsmall"):
                    if location:
                        st.html(el("div.place", location), width="content")
                    for color in colors:
                        self._count(path, value, (location, color) if location else (color,), counts.get(color, 0))

    def _count(self, path: Path, table: Data, keys: tuple[str, ...], count: int) -> None:
        def changed(new: int | None) -> None:
            # Two cells can change in one rerun, so the second starts from the first's result.
            table_now = value_at(self.draft.version.data, path, table)
            self.draft.set(path, with_count(table_now, keys, new or 0))

        options = self.bound(key_of((*path, repr(keys)), "count"), count or None, changed)
        label = plain(" at ".join([f"{keys[-1]} cubes", *keys[:-1]]).replace("_", " "))
        st.number_input(label, 0, value=None, step=1, placeholder="0", label_visibility="collapsed", **options)


def key_of(path: Path, kind: str) -> str:
    return "-".join(["form", kind, *map(str, path)])
