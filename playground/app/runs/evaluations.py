"""An evaluation's charts, and its failures, each of which opens in the debugger."""

from functools import partial

import streamlit as st

from playground.app.figures.evaluation import stage_efficiency, success_rates
from playground.app.markup import Html, clickable, el, show
from playground.app.panels.charts import chart
from playground.app.tab import Tab
from playground.checks.evaluation import FailureGroup, Summary, delete_evaluation, evaluations, summarize

MAX_SEEDS_SHOWN = 40


def evaluations_panel(tab: Tab) -> None:
    found = {evaluation.id: evaluation for evaluation in evaluations(tab.services.store)}
    if not found:
        st.caption("No evaluation yet. This plays a preset over 20 seeds, and its results appear here:")
        st.code("playground evaluate PRESET --agent autopilot --seeds 20", "sh")
        return
    with st.container(horizontal=True, vertical_alignment="bottom"):
        chosen = st.selectbox(
            "Evaluation",
            list(found),
            format_func=lambda key: f"{found[key].started.astimezone():%Y-%m-%d %H:%M}  {found[key].title}",
        )
        with st.popover("Delete", icon=":material/delete:", key=f"delete-{chosen}"):
            st.button(
                "Delete it and its episodes",
                type="primary",
                on_click=partial(tab.attempt, partial(delete_evaluation, tab.services.store, chosen)),
            )
    summary = summarize(found[chosen])
    show(el("div.said", _headline(summary)))
    rates, stages = st.columns(2, gap="large")
    with rates:
        st.caption("Success rate, with its 95% confidence interval")
        chart(success_rates(summary.presets), "rates", "The success rate of each preset")
    with stages:
        names = list(summary.presets)
        preset = st.selectbox("Efficiency by stage", names) if len(names) > 1 else names[0]
        chart(
            stage_efficiency([each for each in summary.stages if each.preset == preset]),
            "efficiency",
            "Efficiency by stage",
        )
    if summary.failures:
        headings = el("tr", [el("th", name) for name in ("Episodes", "Where", "Cause", "Open a seed in the debugger")])
        clickable(
            el("table.rows", headings, [_failure(group) for group in summary.failures]),
            "failures",
            partial(_debug, tab),
        )


def _headline(summary: Summary) -> str:
    rate = f" ({summary.rate:.0%}; {summary.interval[0]:.0%} to {summary.interval[1]:.0%})" if summary.interval else ""
    apart = {
        "unscored": summary.unscored,
        "cut short by a server's failure": summary.server_failures,
        "stopped by a scenario's error": summary.scenario_errors,
        "not yet played": summary.planned - summary.episodes,
    }
    others = ", ".join(f"{count} {what}" for what, count in apart.items() if count)
    scored = f"{summary.succeeded} of {summary.succeeded + summary.failed} scored episodes succeeded{rate}."
    return f"{scored} Apart from those: {others}." if others else scored


def _failure(group: FailureGroup) -> Html:
    where = group.preset if group.stage is None else f"{group.preset}, stage {group.stage + 1} ({group.name})"
    seeds = [el("button.chip", seed, data_id=run) for seed, run in zip(group.seeds, group.runs, strict=True) if run]
    cause = [el("b", f"{group.result.replace('_', ' ')}: {group.cause}"), el("div.muted", group.example)]
    return el(
        "tr",
        el("td", group.count),
        el("td", where),
        el("td", cause),
        el("td", el("div.chips", seeds[:MAX_SEEDS_SHOWN])),
    )


def _debug(tab: Tab, run_id: str) -> None:
    tab.open(run_id, page="play")
    st.session_state["history"] = "Inspector"
