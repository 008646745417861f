"""A video of the branch. The browser records it: see `static/share/recording.js`."""

import streamlit as st

from playground.app.components import mount
from playground.app.controller import PlayController
from playground.app.tab import Tab
from playground.app.words import file_stem
from playground.runs.share import packed_branch

_FILMED = "filmed"
"""The key of the step at which the branch being recorded ends."""


def video_button(controller: PlayController) -> None:
    """For the Share menu, which it closes."""

    def begin() -> None:
        controller.pause()
        st.session_state.update({_FILMED: controller.tip, "share": False})

    st.button("Video", key="video", icon=":material/movie:", on_click=begin, width="stretch")


def video_dialog(tab: Tab, controller: PlayController) -> None:
    def close() -> None:
        st.session_state.pop(_FILMED, None)

    @st.dialog("A video of this branch", width="large", on_dismiss=close)
    def dialog() -> None:
        name = controller.saved.name
        branch = controller.remembered("video", (controller.tip, name), lambda: packed_branch(controller.tip, name))
        data = {"branch": branch, "name": file_stem(name), "speed": tab.speed, "dark": st.context.theme.type == "dark"}
        mount("video", "mount", key="recording", data=data, event="none", on=lambda _: None)

    if st.session_state.get(_FILMED) is controller.tip:
        dialog()
    else:
        close()
