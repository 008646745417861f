"""A lesson's live scene, made of the Play page's panels, and the source that the lesson is about."""

from dataclasses import replace

import streamlit as st

from playground.app.desk import Desk
from playground.app.learning.bench import Bench
from playground.app.markup import el, plain, show
from playground.app.panels.command_bar import command_bar
from playground.app.panels.conversation import conversation_panel
from playground.app.panels.fields import following
from playground.app.panels.problems import problem_box
from playground.app.panels.prompt import prompt_panel
from playground.app.panels.scene import scene_panel
from playground.app.panels.status import status_panel
from playground.app.panels.tool_log import tool_log_panel
from playground.app.panels.tools import tool_controls
from playground.app.panels.transport import undo_button
from playground.app.tab import Tab
from playground.app.words import outcome_of
from playground.checks.lessons import excerpt
from playground.contract.errors import ScenarioError

SCENE_HEIGHT = "calc(var(--bench-height) - 170px)"


def workspace(tab: Tab, bench: Bench) -> None:
    header = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="bench-header")
    with header:
        _scene_switch(bench)
    desk = None
    with st.container(key="bench"):
        try:
            desk = bench.desk()
        except ScenarioError as error:
            problem_box(error, "scene-problem", "This scene cannot start. ")
        else:
            _live_scene(tab, desk)
    if desk:
        with header:
            _controls(bench, desk)
    _below(tab, bench, desk)


def _scene_switch(bench: Bench) -> None:
    scenes = bench.scenes
    if len(scenes) == 1:
        return show(el("div.scene-name", bench.title_of(scenes[0])))
    st.segmented_control(
        "Scene",
        scenes,
        format_func=lambda scene: plain(bench.title_of(scene)),
        default=bench.source.preset,
        required=True,
        label_visibility="collapsed",
        **following(f"scene-of-{bench.lesson.id}", bench.source.preset, bench.choose_scene),
    )
    return None


def _controls(bench: Bench, desk: Desk) -> None:
    """There is no Play button: the moves are the learner's to make."""
    board = desk.shown.board
    show(el(f"span.badge.{board.outcome}", outcome_of(board), role="status"))
    undo_button(desk)
    st.button("New run", key="new-run", icon=":material/restart_alt:", on_click=bench.new_run)


def _live_scene(tab: Tab, desk: Desk) -> None:
    left, right = st.columns([1.25, 1])
    with left, st.container(gap="xsmall"):
        scene_panel(tab, desk, SCENE_HEIGHT)
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="tools"):
            tool_controls(desk)
        timeline = st.container(key="timeline-box")
    with right, st.container(key="side", gap="xsmall"):
        status_panel(desk)
        prompt_panel(replace(tab, hints=False, problem=None), desk)  # The solver's hints would contradict a lesson's.
        conversation_panel(desk)
        command_bar(desk)

    from playground.app.panels.history import timeline_panel  # Plotly loads after the scene is up.

    with timeline:
        timeline_panel(desk)


def _below(tab: Tab, bench: Bench, desk: Desk | None) -> None:
    source, log, check = st.tabs(["Source", "Tool log", "Check"], key="under-the-scene", on_change="rerun")
    if source.open:
        with source:
            _sources(bench)
    elif log.open and desk:
        with log:
            tool_log_panel(desk)
    elif check.open:
        from playground.app.panels.check import check_source

        with check:
            check_source(tab, bench.source, "lesson-check")


def _sources(bench: Bench) -> None:
    for place, reading in enumerate(bench.lesson.sources):
        try:
            found = excerpt(bench.services.catalog, reading.name)
        except ScenarioError as error:
            problem_box(error, f"source-problem-{place}")
            continue
        with st.container(gap="xxsmall", key=f"reading-{place}"):
            name = reading.name.partition(":")[2]
            show(el("div.reading", el("b", name), el("span.muted", f"{found.file}, line {found.line}")))
            st.markdown(reading.note)
            st.code(found.code, "python", wrap_lines=True)
