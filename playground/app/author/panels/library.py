"""The ways to start a draft, beside the drafts so far."""

from datetime import UTC, datetime

import streamlit as st

from playground.app.author import starts
from playground.app.author.draft import Draft
from playground.app.author.editor import DraftEditor
from playground.app.author.store import SavedDraft
from playground.app.markup import el, plain, show
from playground.app.panels import fields
from playground.app.panels.problems import problem_box
from playground.app.tab import FIRST_SEED, MAX_SEED, Tab
from playground.app.words import saved_outcome
from playground.contract.errors import ScenarioError
from playground.contract.wording import counted
from playground.runs import Store
from playground.world.scene import Scene

PAGE = 30
"""How many drafts are listed before a search is needed."""
MAX_RUNS = 200


def library(tab: Tab, editor: DraftEditor) -> None:
    with st.container(key="author-library"):
        lead = "Set a scene and add stages in forms, with no Python. Every change is saved as a draft."
        show(el("div", el("div.title", el("h1", "Write a scenario")), el("div.muted", lead)))
        if editor.problem:
            problem_box(editor.problem, "author-problem")
        new, old = st.columns([2, 1.15], gap="medium")
        with new:
            first, second = st.columns(2), st.columns(2)
            for cell, title, about, draw in (
                (first[0], "From blank", "An environment's scene and tools, and no stages.", _blank),
                (first[1], "From a preset", "Its scene and stages, as drawn for one seed.", _preset),
                (second[0], "From a run", "Its stages, with what you injected along the way.", _run),
                (second[1], "From a file", "A scenario in YAML or JSON.", _file),
            ):
                with cell, st.container(border=True, height="stretch", gap="xsmall"):
                    show(el("div.start", el("h2", title), el("div.muted", about)))
                    draw(tab, editor)
        with old:
            _drafts(editor)


def _blank(tab: Tab, editor: DraftEditor) -> None:
    def make() -> Draft:
        return starts.blank(editor.catalog, st.session_state["author-environment"])

    st.selectbox("Environment", list(editor.catalog.environments()), key="author-environment")
    st.button("Start from blank", type="primary", on_click=editor.start, args=(make,))


def _preset(tab: Tab, editor: DraftEditor) -> None:
    catalog, presets = editor.catalog, {ref: each for ref, each in editor.catalog.presets.items() if not each.magma}
    ref = st.selectbox(
        "Preset",
        sorted(presets, key=lambda ref: presets[ref].exercise),
        format_func=lambda ref: f"{presets[ref].title} ({ref})",
        key="author-preset",
    )
    parameters, prefix = presets[ref].parameters, f"author-argument-{ref}-"

    def make() -> Draft:
        chosen = catalog.preset(st.session_state["author-preset"])
        given = fields.read(chosen.parameters, f"author-argument-{chosen.ref}-")
        return starts.from_preset(catalog, catalog.resolve(chosen.ref, given, st.session_state["author-seed"]))

    with st.container(horizontal=True, gap="xsmall"):
        st.button("Start from this preset", on_click=editor.start, args=(make,))
        with st.popover("Options"):
            for parameter in parameters:
                fields.field(parameter, prefix + parameter.name, Scene())
            st.number_input("Seed", 0, MAX_SEED, FIRST_SEED, key="author-seed")


def _run(tab: Tab, editor: DraftEditor) -> None:
    controller, store = tab.controller, tab.services.store
    labels = {"": f"In hand: {controller.saved.name}, step {controller.session.head.depth}"} if controller else {}
    labels |= {
        id: label for id, label in _saved_runs(store).items() if not controller or id != controller.recorder.run_id
    }

    def make() -> Draft:
        id = st.session_state["author-run"]
        return starts.from_run(
            editor.catalog, controller.at_head() if controller and not id else store.open(id, editor.catalog)[0]
        )

    st.selectbox("Run", list(labels), format_func=labels.__getitem__, key="author-run", placeholder="No run yet")
    st.button("Start from this run", on_click=editor.start, args=(make,), disabled=not labels)


def _saved_runs(store: Store) -> dict[str, str]:
    """Each label is different, as a select box tells its options apart by them."""
    try:
        runs = store.list()[:MAX_RUNS]
    except ScenarioError:
        return {}  # The list of drafts says what is wrong with the store.
    return {
        run.id: f"{run.name}, {counted(run.steps, 'step')}, {saved_outcome(run.outcome)} ({run.id[:6]})" for run in runs
    }


def _file(tab: Tab, editor: DraftEditor) -> None:
    def uploaded() -> None:
        if file := st.session_state["author-file"]:
            editor.start(starts.from_file, editor.catalog, file.getvalue(), file.name)

    st.file_uploader("Scenario file", ["yaml", "yml", "json"], key="author-file", on_change=uploaded, max_upload_size=1)


def _drafts(editor: DraftEditor) -> None:
    show(el("div.start", el("h2", "Your drafts")))
    try:
        drafts = editor.drafts.list()
    except ScenarioError as error:
        problem_box(error, "author-store-problem")
        return
    if editor.deleted:
        label = f"Bring back “{plain(editor.deleted.version.name[:40])}”"
        st.button(label, icon=":material/undo:", type="tertiary", on_click=editor.restore)
    if not drafts:
        st.caption("None yet. They will be listed here.")
    if len(drafts) > PAGE:
        wanted = st.text_input(f"Find among {len(drafts)} drafts", type="search", live=True).casefold()
        drafts = {key: kept for key, kept in drafts.items() if wanted in kept.version.name.casefold()}
    with st.container(key="author-shelf", gap="xsmall"):
        for key, kept in list(drafts.items())[:PAGE]:
            row = st.container(horizontal=True, wrap=False, vertical_alignment="center", key=f"author-kept-{key}")
            with row:
                show(el("div.kept", el("b", kept.version.name), el("div.muted", _about(kept))))
                st.button(
                    "Open", key=f"open-{key}", size="small", on_click=editor.start, args=(editor.drafts.open, key)
                )
                # Two buttons, as the next draft moves up under the second click of a double click.
                with st.popover("Delete", key=f"drop-{key}", type="tertiary"):
                    st.button("Delete this draft", key=f"really-{key}", on_click=editor.delete, args=(key,))


def _about(kept: SavedDraft) -> str:
    minutes = int((datetime.now(UTC) - kept.updated).total_seconds() // 60)
    units = (("day", 24 * 60), ("hour", 60), ("minute", 1))
    when = next((f"{counted(minutes // size, unit)} ago" for unit, size in units if minutes >= size), "just now")
    return f"{counted(len(kept.version.stages), 'stage')}, changed {when}"
