"""The scenario checker on the page. Each finding opens the run that shows it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import streamlit as st

from playground.app.controller import PlayController
from playground.app.markup import Html, el, show
from playground.app.tab import Tab
from playground.catalog import Source
from playground.checks.checker import Finding, Report, StageResult, check, evidence, merged
from playground.contract.wording import counted

MAX_SEEDS = 20

_TONES = {"error": "bad", "warning": "held", "note": "running"}


@dataclass(frozen=True)
class _Checked:
    source: Source
    catalog_version: int
    reports: Sequence[Report]


def check_source(tab: Tab, source: Source, key: str) -> None:
    """A Check button, and its results for as long as the scenario stays the same."""
    catalog, source = tab.services.catalog, source.but(faults=False)
    preset = catalog.presets.get(source.preset or "")
    motion = "kinematic motion" if preset and preset.magma else "physics"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        seeds = st.number_input(f"Seeds, from {source.seed}", 1, MAX_SEEDS, key=f"{key}-seeds", width=140)
        explanation = f"Solves each stage with faults off, and confirms that in {motion}."
        asked = st.button("Check", key=f"{key}-button", icon=":material/fact_check:", help=explanation)
    if asked:
        bar, reports = st.progress(0.0, "Checking…"), []
        for done in range(seeds):
            reports.append(check(catalog, source.but(seed=source.seed + done)))
            bar.progress((done + 1) / seeds, "Checking…")
        bar.empty()
        st.session_state[f"{key}-result"] = _Checked(source, catalog.version, reports)
    checked = st.session_state.get(f"{key}-result")
    if checked and (checked.source, checked.catalog_version) == (source, catalog.version):
        _results(checked.reports, key, motion, partial(_open_evidence, tab, source))


def _results(reports: Sequence[Report], key: str, motion: str, open_evidence: Callable[[Finding], None]) -> None:
    findings = merged(reports)
    tally = [counted(sum(finding.severity == severity for finding, _ in findings), severity) for severity in _TONES]
    failed = any(report.errors for report in reports)
    show(
        el(
            f"div.notice.{'bad' if failed else 'good'}",
            el("span.sign", "✕" if failed else "✓"),
            el("div", f"{', '.join(tally)}."),
            role="status",
        )
    )
    for place, (finding, seeds) in enumerate(findings):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            heading = [
                el("b", f"{finding.severity}: {finding.code}"),
                el("span.tag", f"seed {', '.join(map(str, seeds))}"),
            ]
            show(
                el(
                    f"div.notice.{_TONES[finding.severity]}",
                    el("div", el("div", heading), finding.message, el("div.muted", finding.mend)),
                )
            )
            st.button(
                "Show me",
                key=f"{key}-show-{place}",
                on_click=partial(open_evidence, finding),
                size="small",
                disabled=not reports[0].stages,
            )
    if stages := reports[0].stages:
        headings = ("Stage", f"Shortest solution, seed {reports[0].seed}", "Calls", "Target", "Limit", f"In {motion}")
        show(el("table.rows", el("tr", [el("th", name) for name in headings]), [_row(stage) for stage in stages]))


def _row(stage: StageResult) -> Html:
    if stage.calls is None:
        solution: object = "none found"
    elif stage.kind != "action" or stage.already_satisfied:
        solution = "already satisfied" if stage.already_satisfied else "a reply"
    else:
        solution = el("code", ", ".join(map(str, stage.solution)))
    calls = "–" if stage.calls is None else stage.calls if stage.proven or not stage.calls else f"at most {stage.calls}"
    cells = [
        f"{stage.stage + 1} {stage.name}",
        solution,
        calls,
        "–" if stage.target is None else stage.target,
        stage.limit,
    ]
    return el(
        "tr", [el("td", cell) for cell in cells], el("td.tight", "✓ confirmed" if stage.confirmed else "not confirmed")
    )


def _open_evidence(tab: Tab, source: Source, finding: Finding) -> None:
    def make() -> PlayController:
        run, head = evidence(tab.services.catalog, source, finding)
        controller = PlayController.holding(
            tab.services, source.but(seed=finding.seed), run, head, f"Finding: {finding.code}"
        )
        controller.news = f"{finding.message} {finding.mend}"
        return controller

    tab.take_up(make, "play")
    st.session_state["history"] = "Inspector"
