"""The tool log: every call, whether it counted, and whether verifiers see it."""

from functools import partial

from playground.app.controller import PlayController
from playground.app.markup import Html, clickable, el, show
from playground.engine.run import Node
from playground.runs import LogRow, tool_log

AROUND = 30
"""The steps shown on each side of the current one."""

_HEADINGS = ("Step", "Stage", "Call", "Result", "Budget", "Verifiers")
_KINDS = {"world event": ("event", "◆ world event"), "reset": ("reset", "↺ reset"), "fault": ("", "⚠ fault")}


def tool_log_panel(controller: PlayController) -> None:
    """Steps that were undone stay in the log, dimmed, so that a click can go back to them."""
    shown = controller.shown
    last = (
        shown
        if controller.playback.rolling and shown is not controller.session.head
        else controller.on_branch(shown.depth + AROUND)
    )
    rows = [_row(row, shown) for row in tool_log(last.recent(2 * AROUND))]
    if not rows:
        return show(el("div.muted", "No call has been made yet."))
    table = el("table.rows", el("thead", el("tr", [el("th", name) for name in _HEADINGS])), el("tbody", rows))
    more = last.depth >= 2 * AROUND and el("div.muted", "Scrub back for earlier steps, or download all under Share.")
    return clickable(el("div.scroll.tail", more, table), "tool-log", partial(controller.go_to_id, replay=True))


def _row(row: LogRow, shown: Node) -> Html:
    style, label = _KINDS.get(row.kind, ("", ""))
    styles = [style, "current" * (row.node == shown.id), "later" * (row.step > shown.depth)]
    is_call = row.kind == "call"
    return el(
        ".".join(["tr", *filter(None, styles)]),
        el("td", row.step),
        el("td", row.stage or "–"),
        el("td", label or el("code", row.call), row.skill and el("span.tag", row.skill[:24], title=row.skill)),
        el("td", {True: "✓ ", False: "✕ ", None: ""}[row.ok], row.result),
        el("td.tight", row.counted if is_call else ""),
        el("td.tight", ("seen" if row.seen else "not seen") if is_call else "", title=row.logged or None),
        data_id=row.node,
    )
