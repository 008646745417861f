"""The Evaluations tab: one evaluation's figures and failures, its episodes, and a comparison with another."""

import json
from functools import partial

import streamlit as st

from playground.app.commands import pasteable
from playground.app.figures.evaluation import stage_efficiency, success_rates
from playground.app.markup import Html, clickable, el, show
from playground.app.panels.charts import chart
from playground.app.panels.problems import news_box
from playground.app.runs.comparison import comparison_panel
from playground.app.runs.episodes import episodes_panel, result_in_words
from playground.app.runs.view import SECTIONS, EvaluationView, open_episode
from playground.app.tab import Tab
from playground.checks.evaluation import EvaluationPlan, FailureGroup, Summary, delete_evaluation, summarize
from playground.checks.evaluation.store import headers, with_episodes
from playground.contract.wording import counted

MAX_SEEDS_SHOWN = 40


def evaluations_panel(tab: Tab, view: EvaluationView) -> None:
    store = tab.services.store
    listed = {evaluation.id: evaluation for evaluation in headers(store)}
    if view.evaluation and view.evaluation not in listed:
        news_box(f'There is no evaluation "{view.evaluation:.40}". It may have been deleted.', "no-such-evaluation")
        view.evaluation = None
    if not listed:
        st.caption("No evaluation yet. This plays a preset over 20 seeds, and its results appear here:")
        preset = next(iter(tab.services.catalog.presets))
        st.code(pasteable(f"playground evaluate {preset} --agent autopilot --seeds 20"), "sh", wrap_lines=True)
        return
    keys = list(listed)
    chosen = view.evaluation = view.evaluation or keys[0]

    def delete() -> None:
        delete_evaluation(store, chosen)
        view.evaluation = None

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox("Evaluation", keys, keys.index(chosen), lambda key: listed[key].label, **view.bound("evaluation"))
        with st.popover("Delete", icon=":material/delete:", key=f"delete-{chosen}"):
            st.button(
                "Delete it and its episodes",
                type="primary",
                on_click=partial(tab.attempt, delete),
            )
    evaluation = with_episodes(store, listed[chosen])
    summary = summarize(evaluation)
    due = summary.planned - summary.episodes
    show(
        el(
            "div",
            el("div.said", f"{summary.headline}; not yet played: {due}" if due else summary.headline),
            [el("div", line) for line in summary.details],
            [el("div.muted", line) for line in _settings(evaluation.plan)],
        )
    )
    for hint in summary.hints:
        news_box(hint, "evaluation-hint")
    st.segmented_control(
        "Show", SECTIONS, default=view.section, required=True, label_visibility="collapsed", **view.bound("section")
    )
    if view.section == "Episodes":
        episodes_panel(tab, view, evaluation)
    elif view.section == "Compare":
        comparison_panel(tab, view, evaluation, listed)
    else:
        _summary(tab, summary)


def _settings(plan: EvaluationPlan) -> list[str]:
    fields = f", request fields {json.dumps(plan.request_fields)}" if plan.request_fields else ""
    lines = [f"{counted(plan.seeds, 'seed')}, {counted(plan.trials, 'trial')} each, judge {plan.judge}{fields}"]
    for name, source in plan.presets.items():
        arguments = ", ".join(f"{key}={json.dumps(value)}" for key, value in source.arguments.items())
        faults, rules = "on" if source.faults else "off", plan.options_for(name).rules
        lines.append(f"{name}: {arguments or 'default arguments'}, faults {faults}, {rules} rules")
    return lines


def _summary(tab: Tab, summary: Summary) -> None:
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
            partial(open_episode, tab),
        )


def _failure(group: FailureGroup) -> Html:
    where = group.preset if group.stage is None else f"{group.preset}, stage {group.stage + 1} ({group.name})"
    seeds = [el("button.chip", seed, data_id=run) for seed, run in zip(group.seeds, group.runs, strict=True) if run]
    more = len(seeds) > MAX_SEEDS_SHOWN and el("span.muted", f"and {len(seeds) - MAX_SEEDS_SHOWN} more, under Episodes")
    cause = [el("b", f"{result_in_words(group.result)}: {group.cause}"), el("div.muted", group.example)]
    return el(
        "tr",
        el("td", group.count),
        el("td", where),
        el("td", cause),
        el("td", el("div.chips", seeds[:MAX_SEEDS_SHOWN], more)),
    )
