"""The tool log: every call, whether it counted, and whether verifiers see it."""

from functools import partial

from playground.app.controller import PlayController
from playground.app.markup import Html, clickable, el, show
from playground.engine.run import Node
from playground.runs import LogRow, tool_log

AROUND = 30
"""The steps shown on each side of the current one."""
LATEST = 5

_RESULTS = {True: "✓ ", False: "✕ ", None: ""}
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


def latest_calls(controller: PlayController) -> None:
    """The end of the log, a line for each call, to stand beside the progress chart."""
    rows = [row for row in tool_log(controller.shown.recent(AROUND)) if row.kind == "call"][-LATEST:]
    lines = [
        el(
            "div.call.bad" if row.ok is False else "div.call.good",
            el("span.muted", row.step),
            el("span.sign", _RESULTS[row.ok]),
            el("code", row.call),
            title=f"{row.call}\n{row.result}",
            data_id=row.node,
        )
        for row in rows
    ]
    none = f"None in the last {AROUND} steps." if controller.shown.depth >= AROUND else "None yet."
    listed = el("div.latest", el("div.heading", "Latest tool calls"), lines or el("div.muted", none))
    clickable(listed, "latest-calls", partial(controller.go_to_id, replay=True))


def _row(row: LogRow, shown: Node) -> Html:
    style, label = _KINDS.get(row.kind, ("", ""))
    styles = [style, "current" if row.node == shown.id else "", "later" if row.step > shown.depth else ""]
    is_call = row.kind == "call"
    return el(
        ".".join(["tr", *filter(None, styles)]),
        el("td", row.step),
        el("td", row.stage or "–"),
        el("td", label or el("code", row.call), row.skill and el("span.tag", row.skill[:24], title=row.skill)),
        el("td", _RESULTS[row.ok], row.result),
        el("td.tight", row.counted if is_call else ""),
        el("td.tight", ("seen" if row.seen else "not seen") if is_call else "", title=row.logged or None),
        data_id=row.node,
    )
