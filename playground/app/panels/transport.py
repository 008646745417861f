"""The title, and the buttons that move a run on and back."""

from collections.abc import Callable

import streamlit as st

from playground.app.controller import PlayController
from playground.app.markup import el, plain, show
from playground.app.panels.interrupt import interrupt_button
from playground.app.panels.video import video_button
from playground.app.words import file_stem, outcome_of
from playground.runs.recorder import CHECKS

KINEMATIC = "Things move just as they are told, with no forces. There is no physics in this scene."


def title(controller: PlayController) -> None:
    board = controller.shown.board
    recorded = controller.recorder.evaluation not in (None, CHECKS) and board.outcome == "running"
    said = "a recorded episode" if recorded else outcome_of(board, moving=controller.working)
    show(
        el(
            "div.title",
            el("h1", controller.saved.name),
            el(f"span.badge.{board.outcome}", said, role="status"),
            controller.shown.scene.kinematic and el("span.tag", "kinematic", title=KINEMATIC),
        )
    )


def undo_button(controller: PlayController, shortcut: str | None = None) -> None:
    disabled = controller.session.head.parent is None or controller.interrupting
    st.button(
        "Undo", key="undo", icon=":material/undo:", on_click=controller.undo, disabled=disabled, shortcut=shortcut
    )


def play_button(controller: PlayController, shortcut: str | None = None) -> None:
    if controller.busy:
        st.button(
            "Pause",
            key="pause",
            icon=":material/pause:",
            type="primary",
            on_click=controller.pause,
            disabled=controller.interrupting,
            shortcut=shortcut,
        )
    else:
        disabled = not _can_go_on(controller) or controller.interrupting
        st.button(
            "Play",
            key="play",
            icon=":material/play_arrow:",
            type="primary",
            on_click=controller.play,
            disabled=disabled,
            shortcut=shortcut,
        )


def transport(controller: PlayController) -> None:
    undo_button(controller)
    st.button(
        "Redo",
        key="redo",
        icon=":material/redo:",
        on_click=controller.redo,
        disabled=controller.session.head is controller.tip,
    )
    st.button(
        "Step",
        key="step",
        icon=":material/skip_next:",
        on_click=controller.step_once,
        disabled=not _can_go_on(controller),
    )
    play_button(controller)
    interrupt_button(controller)
    _share(controller)


def _can_go_on(controller: PlayController) -> bool:
    return controller.shown.state is not None and controller.shown.board.active is not None


def _share(controller: PlayController) -> None:
    popover = st.popover("Share", key="share", icon=":material/ios_share:", on_change="rerun")
    if not popover.open:
        return
    from playground.runs import dump_run, export_html, tool_log_csv

    saved, specs = controller.at_head(), controller.recorder.specs
    stem = file_stem(saved.name)
    downloads: list[tuple[str, str, str, str, Callable[[], str | bytes]]] = [
        (
            "Web page",
            "html",
            "text/html",
            "Plays this branch in 3D, offline, with nothing installed.",
            lambda: export_html(controller.tip, saved.name),
        ),
        (
            "Run file",
            "run.json",
            "application/json",
            "Every branch, to import or to replay as a test.",
            lambda: dump_run(saved.source, saved.run, saved.head, saved.name, specs, saved.tip),
        ),
        (
            "Tool log",
            "csv",
            "text/csv",
            "This branch's calls, for a spreadsheet.",
            lambda: tool_log_csv(controller.tip.path()),
        ),
    ]
    with popover:
        video_button(controller)
        st.caption("This branch with its captions and progress, recorded here at the chosen speed.")
        for label, suffix, mime, explanation, make in downloads:
            st.download_button(
                label, make, f"{stem}.{suffix}", mime, on_click="ignore", icon=":material/download:", width="stretch"
            )
            st.caption(plain(explanation))
