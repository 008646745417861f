"""The presets with a picture and a sentence each, and the one-click demo."""

from functools import cache

import streamlit as st

from playground.app.markup import Html, clickable, el
from playground.app.tab import FIRST_SEED, Tab
from playground.catalog import Preset, Source
from playground.paths import STATIC


def demo_button(tab: Tab) -> None:
    demo = next((preset for preset in tab.services.catalog.presets.values() if vars(preset.cls).get("demo")), None)

    def watch() -> None:
        assert demo is not None
        tab.start(Source(preset=demo.ref), "present")
        if tab.controller and not tab.problem:
            tab.controller.play()

    st.button(
        "Watch the demo",
        key="demo",
        icon=":material/smart_display:",
        on_click=watch,
        width="stretch",
        disabled=not demo,
    )


def gallery_button(tab: Tab) -> None:
    def show(is_open: bool) -> None:
        st.session_state["gallery-open"] = is_open

    def choose(ref: str) -> None:
        show(False)
        tab.start(Source(preset=ref, seed=FIRST_SEED))

    @st.dialog("Gallery", width="large", on_dismiss=lambda: show(False))
    def gallery() -> None:
        if not st.session_state.get("gallery-open"):
            st.rerun()
        presets = [
            preset for preset in tab.services.catalog.presets.values() if not (preset.exercise or preset.stageless)
        ]
        clickable(el("div.gallery", [_card(preset) for preset in presets]), "gallery-cards", choose)

    st.button("Gallery", key="gallery", icon=":material/grid_view:", on_click=show, args=(True,), width="stretch")
    if st.session_state.get("gallery-open") and not (tab.controller and tab.controller.interrupting):
        gallery()


def _card(preset: Preset) -> Html:
    picture = f"gallery/{preset.ref}.jpg" if preset.ref in _pictured() else "app/icon.svg"
    return el(
        "button.preset",
        el("img" if preset.ref in _pictured() else "img.stand-in", src=f"/assets/{picture}", alt=""),
        el("b", preset.title),
        el("span.muted", preset.summary or preset.ref),
        data_id=preset.ref,
    )


@cache
def _pictured() -> set[str]:
    return {path.stem for path in (STATIC / "gallery").glob("*.jpg")}
