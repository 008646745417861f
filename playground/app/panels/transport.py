"""The title, and the buttons that move a run on and back."""

from collections.abc import Callable

import streamlit as st

from playground.app.desk import Desk
from playground.app.markup import el, plain, show
from playground.app.panels.interrupt import interrupt_button
from playground.app.words import file_stem, outcome_of


def title(desk: Desk) -> None:
    board = desk.shown.board
    show(
        el("div.title", el("h1", desk.saved.name), el(f"span.badge.{board.outcome}", outcome_of(board), role="status"))
    )


def undo_button(desk: Desk, shortcut: str | None = None) -> None:
    disabled = desk.session.head.parent is None or desk.interrupting
    st.button("Undo", key="undo", icon=":material/undo:", on_click=desk.undo, disabled=disabled, shortcut=shortcut)


def play_button(desk: Desk, shortcut: str | None = None) -> None:
    if desk.busy:
        st.button(
            "Pause",
            key="pause",
            icon=":material/pause:",
            type="primary",
            on_click=desk.pause,
            disabled=desk.interrupting,
            shortcut=shortcut,
        )
    else:
        disabled = not _can_go_on(desk) or desk.interrupting
        st.button(
            "Play",
            key="play",
            icon=":material/play_arrow:",
            type="primary",
            on_click=desk.play,
            disabled=disabled,
            shortcut=shortcut,
        )


def transport(desk: Desk) -> None:
    undo_button(desk)
    st.button("Redo", key="redo", icon=":material/redo:", on_click=desk.redo, disabled=desk.session.head is desk.tip)
    st.button("Step", key="step", icon=":material/skip_next:", on_click=desk.step_once, disabled=not _can_go_on(desk))
    play_button(desk)
    interrupt_button(desk)
    _share(desk)


def _can_go_on(desk: Desk) -> bool:
    return desk.shown.state is not None and desk.shown.board.active is not None


def _share(desk: Desk) -> None:
    popover = st.popover("Share", key="share", icon=":material/ios_share:", on_change="rerun")
    if not popover.open:
        return
    from playground.runs import dump_run, export_html, tool_log_csv

    saved, specs = desk.at_head(), desk.recorder.specs
    stem = file_stem(saved.name)
    downloads: list[tuple[str, str, str, str, Callable[[], str | bytes]]] = [
        (
            "Web page",
            "html",
            "text/html",
            "Plays this branch in 3D, offline, with nothing installed.",
            lambda: export_html(desk.tip, saved.name),
        ),
        (
            "Run file",
            "run.json",
            "application/json",
            "Every branch, to import or to replay as a test.",
            lambda: dump_run(saved.source, saved.run, saved.head, saved.name, specs),
        ),
        (
            "Tool log",
            "csv",
            "text/csv",
            "This branch's calls, for a spreadsheet.",
            lambda: tool_log_csv(desk.tip.path()),
        ),
    ]
    with popover:
        for label, suffix, mime, explanation, make in downloads:
            st.download_button(
                label, make, f"{stem}.{suffix}", mime, on_click="ignore", icon=":material/download:", width="stretch"
            )
            st.caption(plain(explanation))
