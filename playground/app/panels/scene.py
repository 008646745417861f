"""The scene: in 3D, or as a plan from above."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from playground.app.desk import Desk
from playground.app.tab import Tab
from playground.app.viewer import Click, Report, scene_view

PLAN_HEIGHT = 360


@st.fragment
def scene_panel(tab: Tab, desk: Desk, height: int | str, caption: Sequence[tuple[str, str]] = ()) -> None:
    """Call it early in a page: the browser can start a motion while the other panels are being drawn."""
    board, flat = desk.shown.board, tab.plan_view or not tab.webgl
    marks = dict.fromkeys(board.ungraspable_cubes, "ungraspable") | dict.fromkeys(board.hidden_cubes, "hidden")

    if not (tab.scene_seen or desk.reel.rolling):
        desk.reel.wait(0)  # The browser reports this as soon as the scene is up.

    def reported(report: Report) -> None:
        before = _what_panels_show(tab, desk)
        tab.webgl, tab.scene_seen = report.webgl, True
        fresh = [click for click in report.clicks if click.number > tab.last_click]
        tab.last_click = max([tab.last_click, *(click.number for click in fresh)])
        for click in fresh:
            desk.click(click)
        desk.report(report)
        # A click that only starts a motion changes no other panel until that motion ends.
        if not (fresh and desk.reel.rolling and before == _what_panels_show(tab, desk)):
            st.rerun()

    def clicked(point: dict[str, Any]) -> None:
        kind, name = point["customdata"][0], point["customdata"][1]
        desk.click(Click(number=0, kind=kind, name=name))
        st.rerun()

    with st.container(key="scene-box", gap=None):
        scene_view(
            key="scene",
            scene=desk.shown.scene,
            shots=desk.reel.shots,
            speed=tab.speed,
            height=0 if flat else height,
            highlight=desk.highlight,
            marks=marks,
            caption=caption,
            dark=st.context.theme.type == "dark",
            on_report=reported,
        )
        if flat:
            from playground.app.figures.plan import plan
            from playground.app.panels.charts import chart

            chart(plan(desk.shown.scene, PLAN_HEIGHT, desk.highlight, marks), "plan", "The scene from above", clicked)


def _what_panels_show(tab: Tab, desk: Desk) -> tuple[object, ...]:
    notices = (desk.problem, desk.news, desk.offered, desk.recorder.problem)
    return desk.shown, desk.busy, bool(desk.recorder.places), tab.webgl, notices
