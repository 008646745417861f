"""The Runs page: every saved run, and the evaluations."""

from dataclasses import replace
from functools import partial

import streamlit as st

from playground.app.markup import el, show
from playground.app.panels.fields import following
from playground.app.panels.problems import news_box, problem_box
from playground.app.runs.view import evaluation_view
from playground.app.tab import Tab, this_tab
from playground.app.words import OUTCOME_SIGNS, file_stem, saved_outcome
from playground.contract.errors import ScenarioError
from playground.contract.wording import counted
from playground.runs import RunSummary
from playground.runs.recorder import CHECKS, MAX_NAME, tidy_name
from playground.runs.runfile import MAX_BYTES

PAGE_SIZE = 12
TABS = ("Saved runs", "Evaluations")


def page() -> None:
    tab = this_tab()
    show(el("div.title", el("h1", "Runs")))
    with st.container():
        if tab.problem:
            problem_box(tab.problem)
            tab.problem = None
    view = evaluation_view()
    if asked := tab.address.take_request():
        view.follow(asked)
    chosen = TABS[view.showing]
    switch = following("runs-tab", chosen, lambda name: view.set("showing", name == TABS[1]))
    runs, batches = st.tabs(TABS, default=chosen, **switch)
    try:
        if not view.showing:
            with runs:
                _saved_runs(tab)
        else:
            from playground.app.runs.evaluations import evaluations_panel

            with batches:
                evaluations_panel(tab, view)
    except ScenarioError as error:
        problem_box(error, "store-problem")
    tab.address.write(view.query(), subject=(view.showing, view.evaluation))


def _saved_runs(tab: Tab) -> None:
    store = tab.services.store
    imports = st.session_state.get("imports", 0)
    uploader = f"import-{imports}"

    def imported() -> None:
        if st.session_state.get("imports", 0) == imports and (file := st.session_state.get(uploader)):
            st.session_state["imports"] = imports + 1  # A new key empties the uploader.
            tab.attempt(partial(store.import_file, file.getvalue()))
            if not tab.problem:
                st.session_state["imported"] = file.name

    with st.container(horizontal=True):
        wanted = st.text_input("Search", placeholder="By name, scenario or outcome", icon=":material/search:")
        st.file_uploader(
            "Import a run file", key=uploader, on_change=imported, max_upload_size=MAX_BYTES >> 20, width=330
        )
    with st.container():
        if name := st.session_state.pop("imported", None):
            news_box(f"Imported {name:.80}.", "imported-news")
    with st.container():
        listed, of_checks = store.list(), store.list(CHECKS)
        if of_checks and st.toggle("Show the checker's runs instead", key="runs-of-checks"):
            listed = of_checks
    runs = [
        run for run in listed if wanted.lower() in f"{run.name} {run.scenario} {saved_outcome(run.outcome)}".lower()
    ]
    if not runs:
        st.caption(
            "No run matches."
            if wanted
            else "No run yet. Each move on the Play page is saved as it is made. You can also upload a run file."
        )
    pages = -(-len(runs) // PAGE_SIZE)
    rows = st.container(gap="xsmall")
    number = st.number_input(f"Page, of {pages}", 1, pages, width=160) if pages > 1 else 1
    with rows:
        for run in runs[(number - 1) * PAGE_SIZE : number * PAGE_SIZE]:
            _run_row(tab, run)


def _run_row(tab: Tab, run: RunSummary) -> None:
    store = tab.services.store

    def renamed(name: str) -> None:
        tab.attempt(partial(store.rename, run.id, name))
        if not tab.problem and tab.controller and tab.controller.recorder.run_id == run.id:
            tab.controller.saved = replace(tab.controller.saved, name=tidy_name(name))

    def delete() -> None:
        tab.attempt(partial(store.delete, run.id))
        if not tab.problem and tab.controller and tab.controller.recorder.run_id == run.id:
            tab.controller = None

    with st.container(horizontal=True, vertical_alignment="center", border=True, key=f"run-{run.id}", wrap=False):
        st.text_input(
            "Name",
            run.name,
            max_chars=MAX_NAME,
            label_visibility="collapsed",
            width=280,
            **following(f"name-{run.id}", run.name, renamed),
        )
        facts = f"{run.scenario}, seed {run.seed}: {counted(run.steps, 'step')}, {counted(run.branches, 'branch')}"
        sign = "‖" if run.outcome == "running" else OUTCOME_SIGNS[run.outcome]
        outcome = f"{sign} {saved_outcome(run.outcome)}{' (marked)' if run.marked else ''}"
        when = el("div.muted", f"{run.updated.astimezone():%Y-%m-%d %H:%M}")
        show(el("div.title", el(f"span.badge.{run.outcome}", outcome), el("div", el("div", facts), when)))
        st.button("Open", key=f"open-{run.id}", on_click=partial(tab.open, run.id, page="play"))
        export = partial(store.export_file, run.id)
        st.download_button(
            "Export",
            export,
            f"{file_stem(run.name)}.run.json",
            "application/json",
            key=f"export-{run.id}",
            on_click="ignore",
        )
        with st.popover("Delete", key=f"delete-{run.id}"):
            st.button("Delete for good", key=f"really-{run.id}", type="primary", on_click=delete)
