"""The Play page."""

import streamlit as st

from playground.app.panels.command_bar import command_bar
from playground.app.panels.conversation import conversation_panel
from playground.app.panels.history import history_tabs, scrubber, timeline_panel
from playground.app.panels.interrupt import interrupt_dialog
from playground.app.panels.knowledge import knowledge_panel
from playground.app.panels.prompt import prompt_panel
from playground.app.panels.scene import scene_panel
from playground.app.panels.status import status_panel
from playground.app.panels.tools import tool_controls
from playground.app.panels.transport import title, transport
from playground.app.panels.video import video_dialog
from playground.app.play.sidebar import sidebar
from playground.app.replaying import follow_edits
from playground.app.tab import Tab, controller_at_address, this_tab

SCENE_HEIGHT = "100cqh"
"""All of its box, which `app.css` gives whatever room the other panels leave."""


def page() -> None:
    tab = this_tab()
    controller = controller_at_address(tab)
    follow_edits(controller)
    header = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="header")
    with st.container():
        if evaluation := controller.recorder.evaluation:
            from playground.app.play.episode import episode_panel

            episode_panel(tab, controller, evaluation)
    left, right = st.columns([1.6, 1])
    left = left.container(gap="xsmall", key="stage-column")
    with left:
        scene_panel(tab, controller, SCENE_HEIGHT)
    with header:
        title(controller)
        transport(controller)
    with right, st.container(key="side", gap="xsmall"):
        status_panel(controller)
        knowledge_panel(controller)
        prompt_panel(tab, controller)
        conversation_panel(controller)
        command_bar(controller)
    with left, st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="tools"):
        tool_controls(controller)
        _view_switch(tab)
    sidebar(tab, controller)
    interrupt_dialog(controller)
    video_dialog(tab, controller)

    with left:
        with st.container(key="timeline-box"):
            timeline_panel(controller)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False, key="scrubbing"):
            scrubber(controller)
        history_tabs(controller)


def _view_switch(tab: Tab) -> None:
    def switched() -> None:
        tab.plan_view = st.session_state["plan-view"]

    if tab.webgl:
        st.toggle("Plan view", tab.plan_view, key="plan-view", on_change=switched)
    else:
        st.caption("No WebGL here, so this is the plan view.", width="content")
