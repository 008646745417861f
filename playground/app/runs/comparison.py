"""Two evaluations on their shared seeds."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from playground.app.markup import Html, clickable, el, show
from playground.app.runs.episodes import RESULT_SIGNS, result_in_words
from playground.app.runs.view import EvaluationView, open_episode
from playground.app.tab import Tab
from playground.checks.evaluation import Evaluation
from playground.checks.evaluation.comparison import Disagreement, PairedComparison, compare
from playground.checks.evaluation.statistics import percent
from playground.checks.evaluation.store import with_episodes
from playground.contract.wording import counted, join

MAX_ROWS = 200


def comparison_panel(tab: Tab, view: EvaluationView, first: Evaluation, listed: Mapping[str, Evaluation]) -> None:
    others = [key for key in listed if key != first.id]
    if not others:
        st.caption("There is no other evaluation to compare this one with.")
        return
    view.compared = view.compared if view.compared in others else others[0]
    st.selectbox(
        "Compare with", others, others.index(view.compared), lambda key: listed[key].label, **view.bound("compared")
    )
    second = with_episodes(tab.services.store, listed[view.compared])
    if (comparison := compare(first, second)) is None:
        st.caption("They share no seed: that takes the same preset with the same arguments, played by both.")
        return
    show(el("div.said", _in_words(comparison)))
    if comparison.unlike:
        st.caption(f"They also differ in their {join(comparison.unlike)}.")
    differing = comparison.disagreements
    cut = f" The first {MAX_ROWS} are listed." if len(differing) > MAX_ROWS else ""
    st.caption(f"They disagree on {counted(len(differing), 'seed')}.{cut}")
    if differing:
        headings = el("tr", [el("th", name) for name in ("Preset", "Seed", "This evaluation", "The other")])
        rows = [
            el("tr", el("td", each.preset), el("td", each.seed), _trials(first, each), _trials(second, each))
            for each in differing[:MAX_ROWS]
        ]
        clickable(el("table.rows", headings, rows), "disagreements", partial(open_episode, tab))


def _in_words(comparison: PairedComparison) -> str:
    low, high = (round(100 * end) for end in comparison.interval)
    return (
        f"On {counted(comparison.seeds, 'shared seed')}: {percent(comparison.first_rate)} against "
        f"{percent(comparison.second_rate)}, a difference of {round(100 * comparison.difference):+} points "
        f"(95% interval {low:+} to {high:+})"
    )


def _trials(evaluation: Evaluation, seed: Disagreement) -> Html:
    chips = [
        el("button.chip", f"{RESULT_SIGNS[each.result]} {result_in_words(each.result)}", data_id=each.run)
        for each in evaluation.episodes
        if each.seed == seed.seed and each.preset == seed.preset
    ]
    return el("td", el("div.chips", chips))
