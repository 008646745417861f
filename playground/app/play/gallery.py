"""The presets, by scenario, with a picture and a sentence each; and the one-click demo."""

from collections.abc import Iterable
from functools import cache

import streamlit as st

from playground.app.commands import pasteable
from playground.app.markup import Html, clickable, el, show
from playground.app.tab import FIRST_SEED, Tab
from playground.catalog import Preset, Scenario, Source
from playground.magma import installation
from playground.paths import STATIC

MAX_CHARACTERS = 100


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
    def set_open(is_open: bool) -> None:
        tab.gallery_open = is_open

    def choose(ref: str) -> None:
        set_open(False)
        tab.start(Source(preset=ref, seed=FIRST_SEED))

    @st.dialog("Gallery", width="large", on_dismiss=lambda: set_open(False))
    def dialog() -> None:
        if not tab.gallery_open:
            st.rerun()
        query = st.text_input(
            "Search",
            key="gallery-search",
            max_chars=MAX_CHARACTERS,
            placeholder="Search: coffee, drawer, magma, generated…",
            type="search",
            live=True,
            label_visibility="collapsed",
        )
        if not installation.is_installed():
            command = el("code", pasteable(installation.INSTALL_COMMAND))
            show(el("div.notice", el("div", "MAGMA's own scenarios are missing. Run ", command, ", and start again.")))
        clickable(gallery(tab.services.catalog.scenarios.values(), query), "gallery-cards", choose)

    st.button("Gallery", key="gallery", icon=":material/grid_view:", on_click=set_open, args=(True,), width="stretch")
    if tab.gallery_open and not (tab.controller and tab.controller.interrupting):
        dialog()


def gallery(scenarios: Iterable[Scenario], query: str = "") -> Html:
    """The presets whose words hold each word of `query`. An author's own scenarios come first, and MAGMA's last."""
    groups = []
    for scenario in sorted(scenarios, key=lambda scenario: (scenario.built_in, scenario.magma)):
        presets = [each for each in scenario.presets.values() if not each.exercise and _matches(scenario, each, query)]
        presets.sort(key=lambda preset: preset.stageless)
        if presets:
            tag = scenario.magma and el("span.tag", "kinematic")
            heading = el("div.group", el("b", scenario.id), tag, el("span.muted", scenario.description))
            groups.append(el("section", heading, el("div.gallery", [_card(preset) for preset in presets])))
    return el("div.groups", groups or el("div.muted", f"No preset matches “{query}”."))


def _matches(scenario: Scenario, preset: Preset, query: str) -> bool:
    words = " ".join([preset.ref, preset.title, preset.summary, scenario.description, _note(preset)]).casefold()
    return all(word in words for word in query.casefold().split())


def _note(preset: Preset) -> str:
    if preset.stageless:
        return "A shell without stages, which MAGMA's benchmark fills in."
    return f"{preset.name}, generated" if preset.generated else preset.name if preset.magma else ""


def _card(preset: Preset) -> Html:
    picture = preset.ref in _pictured() and el("img", src=f"/assets/gallery/{preset.ref}.jpg", alt="")
    body = (picture, el("b", preset.title), el("span.muted.summary", preset.summary), el("small", _note(preset)))
    return el("div.preset.shell", body) if preset.stageless else el("button.preset", body, data_id=preset.ref)


@cache
def _pictured() -> set[str]:
    return {path.stem for path in (STATIC / "gallery").glob("*.jpg")}
