"""A lesson's live scene, made of the Play page's panels, and the source that the lesson is about."""

from dataclasses import replace

import streamlit as st

from playground.app.controller import PlayController
from playground.app.learn.session import LessonSession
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
from playground.contract.errors import ScenarioError
from playground.lessons import excerpt

SCENE_HEIGHT = "calc(var(--lesson-session-height) - 170px)"
TIMELINE_WIDTH = 430
"""In pixels, in a window 1280 wide."""


def workspace(tab: Tab, lesson_session: LessonSession) -> None:
    header = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="lesson-session-header")
    with header:
        _scene_switch(lesson_session)
    controller = None
    with st.container(key="lesson-session"):
        try:
            controller = lesson_session.controller()
        except ScenarioError as error:
            problem_box(error, "scene-problem", "This scene cannot start. ")
        else:
            _live_scene(tab, controller)
    if controller:
        with header:
            _controls(lesson_session, controller)
    _below(tab, lesson_session, controller)


def _scene_switch(lesson_session: LessonSession) -> None:
    scenes = lesson_session.scenes
    if len(scenes) == 1:
        return show(el("div.scene-name", lesson_session.title_of(scenes[0])))
    st.segmented_control(
        "Scene",
        scenes,
        format_func=lambda scene: plain(lesson_session.title_of(scene)),
        default=lesson_session.source.preset,
        required=True,
        label_visibility="collapsed",
        **following(f"scene-of-{lesson_session.lesson.id}", lesson_session.source.preset, lesson_session.choose_scene),
    )
    return None


def _controls(lesson_session: LessonSession, controller: PlayController) -> None:
    """There is no Play button: the moves are the learner's to make."""
    board = controller.shown.board
    show(el(f"span.badge.{board.outcome}", outcome_of(board, moving=controller.working), role="status"))
    undo_button(controller)
    st.button("New run", key="new-run", icon=":material/restart_alt:", on_click=lesson_session.new_run)


def _live_scene(tab: Tab, controller: PlayController) -> None:
    left, right = st.columns([1.25, 1])
    with left, st.container(gap="xsmall"):
        scene_panel(tab, controller, SCENE_HEIGHT)
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="tools"):
            tool_controls(controller)
        timeline = st.container(key="timeline-box")
    with right, st.container(key="side", gap="xsmall"):
        status_panel(controller)
        prompt_panel(
            replace(tab, hints=False, problem=None), controller
        )  # The solver's hints would contradict a lesson's.
        conversation_panel(controller)
        command_bar(controller, examples=False)  # A request would add stages that the lesson does not speak of.

    from playground.app.panels.history import timeline_panel  # Plotly loads after the scene is up.

    with timeline:
        timeline_panel(controller, TIMELINE_WIDTH)


def _below(tab: Tab, lesson_session: LessonSession, controller: PlayController | None) -> None:
    source, log, check = st.tabs(["Source", "Tool log", "Check"], key="under-the-scene", on_change="rerun")
    if source.open:
        with source:
            _sources(lesson_session)
    elif log.open and controller:
        with log:
            tool_log_panel(controller)
    elif check.open:
        from playground.app.panels.check import check_source

        with check:
            check_source(tab, lesson_session.source, "lesson-check")


def _sources(lesson_session: LessonSession) -> None:
    for place, reading in enumerate(lesson_session.lesson.sources):
        try:
            found = excerpt(lesson_session.services.catalog, reading.name)
        except ScenarioError as error:
            problem_box(error, f"source-problem-{place}")
            continue
        with st.container(gap="xxsmall", key=f"reading-{place}"):
            name = reading.name.partition(":")[2]
            show(el("div.reading", el("b", name), el("span.muted", f"{found.file}, line {found.line}")))
            st.markdown(reading.note)
            st.code(found.code, "python", wrap_lines=True)
