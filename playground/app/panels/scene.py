"""The scene: in 3D, or as a plan from above."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from playground.app.desk import Desk
from playground.app.markup import el, show
from playground.app.tab import Tab, this_tab
from playground.app.viewer import Click, Report, new_clicks, scene_view

PLAN_HEIGHT = 360
_KEY = "scene"


def scene_panel(tab: Tab, desk: Desk, height: int | str, caption: Sequence[tuple[str, str]] | None = None) -> None:
    """Call it early in a page: the browser can start a motion while the other panels are being drawn.

    A scene with a `caption` is being presented, and is in 3D wherever it can be.
    """
    tab.page_is_behind = False
    _scene(tab, desk, height, caption)


@st.fragment
def _scene(tab: Tab, desk: Desk, height: int | str, caption: Sequence[tuple[str, str]] | None) -> None:
    """A fragment, so that a click can start its motion without the whole page being drawn again."""
    # A rerun asked for in a callback could overtake the user's switch to another page. From here it cannot, since
    # reading the session's state first gives way to any such switch.
    if this_tab().page_is_behind:
        st.rerun()
    board, flat = desk.shown.board, not tab.webgl or (tab.plan_view and caption is None)
    marks = dict.fromkeys(board.ungraspable_cubes, "ungraspable") | dict.fromkeys(board.hidden_cubes, "hidden")

    if not (tab.scene_seen or desk.reel.rolling):
        desk.reel.wait(0)  # The browser reports this as soon as the scene is up.

    def reported(report: Report) -> None:
        before = _what_panels_show(tab, desk)
        tab.webgl, tab.scene_seen = report.webgl, True
        fresh = new_clicks(_KEY, report)
        for click in fresh:
            desk.click(click)
        desk.report(report)
        # A click that only starts a motion changes no other panel until that motion ends.
        tab.page_is_behind |= not (fresh and desk.reel.rolling and before == _what_panels_show(tab, desk))

    def clicked(point: dict[str, Any]) -> None:
        kind, name = point["customdata"][0], point["customdata"][1]
        desk.click(Click(number=0, kind=kind, name=name))
        tab.page_is_behind = True

    with st.container(key="scene-box", gap=None):
        scene_view(
            key=_KEY,
            scene=desk.shown.scene,
            shots=desk.reel.shots,
            speed=tab.speed,
            height=0 if flat else height,
            highlight=desk.highlight,
            marks=marks,
            caption=caption or (),
            dark=st.context.theme.type == "dark",
            on_report=reported,
        )
        if flat:
            from playground.app.figures.plan import plan
            from playground.app.panels.charts import chart

            chart(plan(desk.shown.scene, PLAN_HEIGHT, desk.highlight, marks), "plan", "The scene from above", clicked)
            if caption:
                show(el("div.said", [el("div", el("b", f"{who.capitalize()}: "), words) for who, words in caption]))


def _what_panels_show(tab: Tab, desk: Desk) -> tuple[object, ...]:
    notices = (desk.problem, desk.news, desk.offered, desk.recorder.problem)
    return desk.shown, desk.busy, bool(desk.recorder.places), tab.webgl, notices
