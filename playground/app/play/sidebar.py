"""Choosing what to play, and how the robot plays by itself."""

from functools import partial

import streamlit as st

from playground.app.controller import PlayController
from playground.app.markup import el, plain, show
from playground.app.panels import fields
from playground.app.panels.problems import problem_box
from playground.app.play.gallery import demo_button, gallery_button
from playground.app.tab import MAX_SEED, Tab
from playground.catalog import Preset
from playground.contract.errors import ScenarioError
from playground.world.scene import Scene

SPEEDS = (0.5, 1.0, 2.0, 4.0)


def sidebar(tab: Tab, controller: PlayController) -> None:
    """The play controls come before the form, whose length is the preset's to decide."""
    with st.sidebar, st.container(gap="xsmall", key="sidebar"):
        show(el("div.brand", "Scenario Playground"))
        demo_button(tab)
        gallery_button(tab)
        _autopilot(tab, controller)
        st.divider()
        _new_run(tab, controller)
        for scenario in tab.services.catalog.scenarios.values():
            if scenario.error and not (controller.source.preset or "").startswith(f"{scenario.id}."):
                problem_box(scenario.error, f"broken-{scenario.id}", f"{scenario.id} did not load. ")


def _new_run(tab: Tab, controller: PlayController) -> None:
    source, catalog = controller.source, tab.services.catalog
    presets = {
        ref: preset
        for ref, preset in catalog.presets.items()
        if not (preset.exercise or preset.stageless) or ref == source.preset
    }
    refs = list(presets)
    # Keyed by the run in hand, so that the form shows that run's settings whenever another is opened.
    prefix = f"form-{controller.tab}-"

    def label(ref: str) -> str:
        preset = presets[ref]
        return (
            preset.title
            if catalog.scenarios[preset.scenario].built_in and not preset.magma
            else f"{preset.title} ({preset.scenario})"
        )

    def picked() -> None:
        if tab.controller is controller and (ref := st.session_state.get(f"{prefix}preset")) and ref != source.preset:
            _start(tab, presets[ref], prefix)

    index = refs.index(source.preset) if source.preset in presets else None
    ref = st.selectbox(
        "Preset", refs, index, label, key=f"{prefix}preset", on_change=picked, placeholder="Choose a preset"
    )
    if ref is None:
        return
    preset = presets[ref]
    st.caption(plain(preset.summary))
    with st.form(f"{prefix}{ref}", border=False):
        for parameter in preset.parameters:
            value = source.arguments.get(parameter.name) if ref == source.preset else None
            fields.field(parameter, f"{prefix}{ref}-{parameter.name}", Scene(), value)
        with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
            st.number_input("Seed", 0, MAX_SEED, max(0, min(source.seed, MAX_SEED)), key=f"{prefix}seed")
            declared = "Switch on the faults that the stages declare."
            st.toggle("Faults", source.faults, key=f"{prefix}faults", help=declared)
        st.form_submit_button(
            "New run", on_click=partial(_start, tab, preset, prefix), width="stretch", icon=":material/add:"
        )


def _start(tab: Tab, preset: Preset, prefix: str) -> None:
    seed, faults = st.session_state.get(f"{prefix}seed", 0), st.session_state.get(f"{prefix}faults", False)
    drawn = [each for each in preset.parameters if f"{prefix}{preset.ref}-{each.name}" in st.session_state]
    try:
        tab.start(tab.services.catalog.resolve(preset.ref, fields.read(drawn, f"{prefix}{preset.ref}-"), seed, faults))
    except ScenarioError as error:
        tab.problem = error


def _autopilot(tab: Tab, controller: PlayController) -> None:
    if agent := tab.services.agent:
        st.caption(plain(f"Step and Play ask the agent {agent.name}. Make a move yourself at any step to take over."))
    else:
        st.caption("Step and Play use the **autopilot**: a reference solver that reads the goals, not a model.")

    def changed(name: str) -> None:
        setattr(tab, name, st.session_state[name])

    st.segmented_control(
        "Speed",
        SPEEDS,
        default=tab.speed,
        format_func=lambda speed: f"{speed:g}×",
        key="speed",
        required=True,
        on_change=changed,
        args=("speed",),
        width="stretch",
        label_visibility="collapsed",
        size="small",
    )
    board = controller.shown.board
    later = {row.id: number for number, row in enumerate(board.stages, 1) if row.status == "waiting"}
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.toggle("Hints", tab.hints, key="hints", on_change=changed, args=("hints",))
        if later and board.active:
            st.menu_button(
                "Play until",
                list(later),
                format_func=lambda stage: f"Stage {later[stage]}",
                key="until",
                size="small",
                on_click=lambda: controller.play(st.session_state["until"]),
            )
