"""Every episode of an evaluation, in a table that sorts, filters and downloads."""

import csv
import io
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, get_args

import streamlit as st

from playground.app.markup import Html, clickable, el
from playground.app.runs.view import FIRST_SORT, EvaluationView, open_episode
from playground.app.tab import Tab
from playground.checks.evaluation import Episode, Evaluation
from playground.checks.evaluation.records import Result
from playground.contract.wording import counted
from playground.runs.log import csv_cell

PAGE_SIZE = 25
RESULT_SIGNS = {"succeeded": "✓", "failed": "✕", "unscored": "?", "server_failure": "!", "scenario_error": "!"}
COLUMNS: dict[str, Callable[[Episode], Any]] = {
    "Preset": lambda episode: episode.preset,
    "Seed": lambda episode: episode.seed,
    "Trial": lambda episode: episode.trial + 1,
    "Result": lambda episode: result_in_words(episode.result),
    "Stages passed": lambda episode: sum(stage.status == "passed" for stage in episode.stages),
    "Calls": lambda episode: sum(stage.calls for stage in episode.stages),
    "Cause": lambda episode: episode.cause,
}
_SORT = "sort:"


def result_in_words(result: str) -> str:
    return result.replace("_", " ")


def episodes_panel(tab: Tab, view: EvaluationView, evaluation: Evaluation) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        results = [None, *get_args(Result)]
        view.result = view.result if view.result in results else None
        view.sort_by = view.sort_by if view.sort_by in COLUMNS else FIRST_SORT
        st.selectbox(
            "Result",
            results,
            results.index(view.result),
            format_func=lambda result: result_in_words(result or "any"),
            placeholder="any",
            width=180,
            **view.bound("result"),
        )
        st.text_input("Filter", view.search, placeholder="By preset, cause or detail", **view.bound("search"))
        episodes = chosen(evaluation.episodes, view)
        pages = max(1, -(-len(episodes) // PAGE_SIZE))
        if view.sought and view.sought in (runs := [each.run for each in episodes]):
            view.page = runs.index(view.sought) // PAGE_SIZE + 1
        view.page, view.sought = min(view.page, pages), None
        if pages > 1:
            st.number_input(f"Page, of {pages}", 1, pages, view.page, width=150, **view.bound("page"))
        name = f"evaluation-{evaluation.id}.csv"
        st.download_button("Download CSV", partial(episodes_csv, episodes), name, "text/csv", on_click="ignore")
    st.caption(f"{len(episodes)} of {counted(len(evaluation.episodes), 'episode')}. Click a heading to sort.")
    shown = episodes[(view.page - 1) * PAGE_SIZE : view.page * PAGE_SIZE]
    headings = el("tr", [_heading(name, view) for name in COLUMNS], el("th"))
    clickable(el("table.rows", headings, list(map(_row, shown))), "episodes", partial(_clicked, tab, view))


def chosen(episodes: Sequence[Episode], view: EvaluationView) -> list[Episode]:
    kept = [
        each
        for each in episodes
        if view.result in (None, each.result)
        and view.search.lower() in f"{each.preset} {each.cause} {each.detail}".lower()
    ]
    return sorted(kept, key=COLUMNS[view.sort_by], reverse=view.descending)


def episodes_csv(episodes: Sequence[Episode]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*COLUMNS, "Detail", "Prompt tokens", "Completion tokens", "Run"])
    for each in episodes:
        values = [*(value(each) for value in COLUMNS.values()), each.detail, *(each.tokens or (None, None)), each.run]
        writer.writerow(map(csv_cell, values))
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _heading(name: str, view: EvaluationView) -> Html:
    label = f"{name} {'▼' if view.descending else '▲'}" if name == view.sort_by else name
    return el("th", label, data_id=f"{_SORT}{name}", tabindex=0)


def _row(episode: Episode) -> Html:
    cells = {name: value(episode) for name, value in COLUMNS.items()}
    cells["Result"] = f"{RESULT_SIGNS[episode.result]} {cells['Result']}"
    opener = el("button.chip", "Open", data_id=episode.run) if episode.run else None
    return el("tr", [el("td", cell) for cell in cells.values()], el("td.tight", opener), title=episode.detail or None)


def _clicked(tab: Tab, view: EvaluationView, clicked: str) -> None:
    if not clicked.startswith(_SORT):
        open_episode(tab, clicked)
    elif (column := clicked.removeprefix(_SORT)) in COLUMNS:
        view.sort_by, view.descending, view.page = column, column == view.sort_by and not view.descending, 1
