"""The scenario checker on the page. Each finding opens the run that shows it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from operator import is_

import streamlit as st

from playground.app.controller import PlayController
from playground.app.markup import Html, el, show
from playground.app.panels.problems import news_box
from playground.app.tab import Tab
from playground.catalog import Catalog, Source
from playground.checks.checker import Finding, Report, StageResult, check, evidence, merged
from playground.checks.checker.rebuilding import HashSeedComparison
from playground.checks.checker.saving import drop_old_evidence
from playground.contract.wording import counted
from playground.runs import StoreError
from playground.runs.recorder import CHECKS

MAX_SEEDS = 20
MAX_KEPT = 20
"""The results that a tab keeps, each of another scenario."""

_TONES = {"error": "bad", "warning": "held", "note": "running"}
_VERDICTS = {"error": ("bad", "✕"), "warning": ("held", "!"), "note": ("good", "✓")}
"""The tone and the sign of a whole check, by its gravest finding."""


@dataclass(frozen=True)
class _Checked:
    source: Source
    """With seed 0: a result holds for the scenario, whichever seed is being played."""
    code: Sequence[object]
    """As `_code_behind` gave it."""
    reports: Sequence[Report]
    left_out: str | None
    """What could not be checked, as a sentence."""


def check_source(tab: Tab, source: Source, key: str) -> None:
    """A Check button, and its results for as long as the scenario's code stays the same, on any page."""
    catalog, source = tab.services.catalog, source.but(faults=False)
    preset = catalog.presets.get(source.preset or "")
    motion = "kinematic motion" if preset and preset.magma else "physics"
    subject, code = source.but(seed=0), _code_behind(catalog, source)
    kept: list[_Checked] = st.session_state.setdefault("checked", [])
    checked = next((each for each in kept if each.source == subject and _is_same(each.code, code)), None)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        count = len(checked.reports) if checked else 1
        seeds = st.number_input(f"Seeds, from {source.seed}", 1, MAX_SEEDS, count, key=f"{key}-seeds", width=140)
        explanation = f"Solves each stage with faults off, and confirms that in {motion}."
        asked = st.button("Check", key=f"{key}-button", icon=":material/fact_check:", help=explanation)
    if asked:
        bar, reports = st.progress(0.0, "Checking…"), []
        chosen = range(source.seed, source.seed + seeds)
        authored = [source] if code or (preset and preset.magma) else []  # Ours are compared in the tests.
        with HashSeedComparison(catalog, authored, chosen) as comparison:
            for seed in chosen:
                reports.append(check(catalog, source.but(seed=seed)))
                bar.progress(len(reports) / seeds, "Checking…")
            checked = _Checked(subject, code, comparison.added_to(reports, source), comparison.problem)
        kept[:] = [checked, *(each for each in kept if each.source != subject)][:MAX_KEPT]
        bar.empty()
    if checked:
        scenario = catalog.scenario_of(source.preset or "")
        if preset and scenario and scenario.error:
            news_box("This result is for the last good version. The file as you saved it does not load.", f"{key}-old")
        if checked.left_out:
            news_box(checked.left_out, f"{key}-left-out")
        _results(checked.reports, key, motion, partial(_open_evidence, tab, source))


def _code_behind(catalog: Catalog, source: Source) -> list[object]:
    """Objects that are replaced whenever code that `source` may use is loaded anew. A load that fails keeps them."""
    scenario = catalog.scenario_of(source.preset or "")
    if scenario and scenario.built_in:
        return []
    authors = (each for each in catalog.scenarios.values() if not each.built_in)
    return [each.presets for each in authors if each.presets or not each.error]


def _is_same(one: Sequence[object], other: Sequence[object]) -> bool:
    return len(one) == len(other) and all(map(is_, one, other))


def _results(reports: Sequence[Report], key: str, motion: str, open_evidence: Callable[[Finding], None]) -> None:
    findings = merged(reports)
    tally = [counted(sum(finding.severity == severity for finding, _ in findings), severity) for severity in _TONES]
    first, last = reports[0].seed, reports[-1].seed
    covered = f"seed {first}" if first == last else f"seeds {first} to {last}"
    starts = {report.seed for report in reports if report.stages}
    tone, sign = _VERDICTS[findings[0][0].severity if findings else "note"]
    show(
        el(
            f"div.notice.{tone}",
            el("span.sign", sign),
            el("div", f"{', '.join(tally)}, on {covered}."),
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
                disabled=finding.seed not in starts,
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
            tab.services, source.but(seed=finding.seed), run, head, f"Finding: {finding.code}", CHECKS
        )
        with suppress(StoreError):  # The recorder tells of a store that cannot be written.
            drop_old_evidence(tab.services.store)
        controller.news = f"{finding.message} {finding.mend}"
        return controller

    tab.take_up(make, "play")
    st.session_state["history"] = "Check"
