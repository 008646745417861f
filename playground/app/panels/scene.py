"""The scene: in 3D, or as a plan from above."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from playground.app.controller import PlayController
from playground.app.markup import el, show
from playground.app.tab import Tab, this_tab
from playground.app.viewer import Click, ViewerReport, new_clicks, scene_view

PLAN_HEIGHT = 360
_KEY = "scene"


def scene_panel(
    tab: Tab, controller: PlayController, height: int | str, caption: Sequence[tuple[str, str]] | None = None
) -> None:
    """Call it early in a page: the browser can start a motion while the other panels are being drawn.

    A scene with a `caption` is being presented, and is in 3D wherever it can be.
    """
    tab.page_is_behind = False
    _scene(tab, controller, height, caption)


@st.fragment
def _scene(tab: Tab, controller: PlayController, height: int | str, caption: Sequence[tuple[str, str]] | None) -> None:
    """A fragment, so that a click can start its motion without the whole page being drawn again."""
    # A rerun asked for in a callback could overtake the user's switch to another page. From here it cannot, since
    # reading the session's state first gives way to any such switch.
    if this_tab().page_is_behind:
        st.rerun()
    board, flat = controller.shown.board, not tab.webgl or (tab.plan_view and caption is None)
    marks = dict.fromkeys(board.ungraspable_cubes, "ungraspable") | dict.fromkeys(board.hidden_cubes, "hidden")

    if not (tab.scene_seen or controller.playback.rolling):
        controller.playback.wait(0)  # The browser reports this as soon as the scene is up.

    def reported(report: ViewerReport) -> None:
        before = _what_panels_show(tab, controller)
        tab.webgl, tab.scene_seen = report.webgl, True
        fresh = new_clicks(_KEY, report)
        for click in fresh:
            controller.click(click)
        controller.report(report)
        # A click that only starts a motion changes no other panel until that motion ends.
        tab.page_is_behind |= not (
            fresh and controller.playback.rolling and before == _what_panels_show(tab, controller)
        )

    def clicked(point: dict[str, Any]) -> None:
        controller.click(Click(number=0, name=point["customdata"][0]))
        tab.page_is_behind = True

    outlook = controller.outlook(clicks=tab.hints) if tab.scene_seen else None
    with st.container(key="scene-box", gap=None):
        scene_view(
            key=_KEY,
            scene=controller.shown.scene,
            shots=controller.playback.shots,
            speed=tab.speed,
            height=0 if flat else height,
            highlight=controller.highlight,
            marks=marks,
            caption=caption or (),
            dark=st.context.theme.type == "dark",
            outlook=outlook.key if outlook else None,
            on_report=reported,
        )
        if flat:
            from playground.app.figures.plan import plan
            from playground.app.panels.charts import chart

            chart(
                plan(controller.shown.scene, PLAN_HEIGHT, controller.highlight, marks),
                "plan",
                "The scene from above",
                clicked,
            )
            if caption:
                show(el("div.said", [el("div", el("b", f"{who.capitalize()}: "), words) for who, words in caption]))


def _what_panels_show(tab: Tab, controller: PlayController) -> tuple[object, ...]:
    notices = (
        controller.problem,
        controller.news,
        controller.offered,
        controller.calls_on,
        controller.recorder.problem,
    )
    return controller.shown, controller.busy, bool(controller.recorder.places), tab.webgl, notices
