"""The timeline, the scrubber, and the tabs that look back over a run."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from playground.app.controller import PlayController
from playground.app.figures.branches import branch_map, branches_of
from playground.app.figures.progress import progress
from playground.app.figures.timeline import WIDTH, timeline
from playground.app.markup import clickable, el
from playground.app.panels.charts import chart
from playground.app.panels.compare import compare_button, compare_dialog
from playground.app.panels.fields import following
from playground.app.panels.inspector import inspector_panel
from playground.app.panels.tool_log import latest_calls, tool_log_panel
from playground.app.tab import this_tab
from playground.app.words import outcome_of
from playground.engine.events import StageEnded
from playground.engine.run import Node
from playground.engine.turn import events_of

CHARTED_STEPS = 60


def timeline_panel(controller: PlayController, width: int = WIDTH) -> None:
    board = controller.shown.board
    if not board.stages:
        return

    def clicked(point: dict[str, Any]) -> None:
        if node := _step_of_stage(controller, board.stages[round(point["x"])].id):
            controller.go_to(node, replay=True)
        else:
            controller.news = 'This branch has not reached that stage. "Play until" in the sidebar goes there.'

    figure = controller.remembered(
        "timeline", (board.stages, board.index, width), lambda: timeline(board.stages, board.index, width=width)
    )
    chart(
        figure,
        "timeline",
        "The stages, each with its status and its budget",
        clicked,
        after_scene=True,
    )


def scrubber(controller: PlayController) -> None:
    """Draws into the container that it is called in."""
    last = controller.tip.depth
    depth = min(controller.shown.depth, last)
    st.html(el("div.muted", f"Step {controller.shown.depth} of {last}"), width="content")
    st.slider(
        "Step",
        0,
        max(1, last),
        depth,
        label_visibility="collapsed",
        disabled=not last,
        **following("scrubber", depth, lambda chosen: controller.go_to(controller.on_branch(chosen))),
    )
    again = partial(controller.go_to, controller.shown, replay=True)
    st.button(
        "Replay motion",
        key="replay-motion",
        icon=":material/replay:",
        type="tertiary",
        size="small",
        on_click=again,
        disabled=not controller.shown.motions,
    )
    compare_button(controller)


def history_tabs(controller: PlayController) -> None:
    """Only the open tab is drawn."""
    panels: dict[str, Callable[[PlayController], None]] = {
        "Progress chart": _progress,
        "Tool log": tool_log_panel,
        "Inspector": inspector_panel,
        "Branches": _branches,
        "Check": _check,
    }
    for tab, panel in zip(st.tabs(list(panels), key="history", on_change="rerun"), panels.values(), strict=True):
        if tab.open:
            with tab:
                panel(controller)
    compare_dialog(this_tab(), controller)


def _step_of_stage(controller: PlayController, stage: int) -> Node | None:
    """The step at which the stage ended on this branch, or the last one made in it."""
    for node in controller.tip.ancestry():
        active = node.board.active
        if any(event.stage == stage for event in events_of(StageEnded, node.events)) or (active and active.id == stage):
            return node
    return None


def _check(controller: PlayController) -> None:
    from playground.app.panels.check import check_source  # The checker is large, and most visits never need it.

    check_source(this_tab(), controller.source, "check")


def _progress(controller: PlayController) -> None:
    figure = controller.remembered(
        "progress", controller.shown, lambda: progress(controller.shown.recent(CHARTED_STEPS))
    )
    with st.container(horizontal=True, wrap=False, key="overview"):
        chart(figure, "progress", "The running count at each step, against the stages' thresholds", after_scene=True)
        latest_calls(controller)


def _branches(controller: PlayController) -> None:
    nodes, branches = controller.saved.run.nodes, branches_of(controller.saved.run)

    def clicked(point: dict[str, Any]) -> None:
        """A step of the branch in view rewinds it. Any other leads onto the line that it is drawn on."""
        if "customdata" in point:
            node = nodes[point["customdata"][0]]
            line = next(branch.nodes for branch in branches if node in branch.nodes)
            controller.go_to(node, towards=None if controller.on_branch(node.depth) is node else line[-1])

    chart(branch_map(branches, controller.shown), "branch-map", "The branches of this run", clicked)
    rows = []
    for number, branch in enumerate(branches, 1):
        first, last = branch.nodes[0], branch.nodes[-1]
        parts = (
            "from the start"
            if branch.parent is None
            else f"leaves {branch.parent + 1} at step {first.depth}: {first.move}"
        )
        why = last.board.stages[last.board.index].note if last.board.outcome == "failed" else ""
        cells = [
            el("td", f"Branch {number}"),
            el("td", parts),
            el(
                "td",
                f"{outcome_of(last.board)} at step {last.depth}. {why}",
                not last.state and el("span.tag", "older code"),
            ),
        ]
        rows.append(el("tr.current" if last is controller.tip else "tr", cells, data_id=last.id))
    clickable(el("table.rows", rows), "branch-rows", controller.go_to_id)
