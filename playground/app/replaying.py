"""Bringing a tab's run up to date with today's code."""

from dataclasses import replace

from playground.app.desk import Desk
from playground.runs import carry_on, dump_run, load_run, replay


def replay_on_todays_code(desk: Desk, lead: str = "") -> None:
    """Play the recorded moves again. If a verdict differs, go on from a branch that has the new ones."""
    with desk.acting():
        catalog, old = desk.services.catalog, desk.at_head()
        desk.catalog_version = catalog.version
        report = replay(old, catalog)
        # The old steps hold objects of the old classes, so they are rebuilt too.
        saved = load_run(dump_run(old.source, old.run, old.head, old.name, desk.recorder.specs), catalog)
        if not report.matches or saved.head.state is None:
            saved = replace(saved, head=carry_on(saved, report))
        desk.load(saved)
        desk.go_to(saved.head)
        if report.matches:
            desk.news = f"{lead}{report}"
        else:
            desk.news = f"{lead}{report.differences[0]} You are now on a new branch with today's verdicts."


def follow_edits(desk: Desk) -> None:
    """Replay the run if an author's files were loaded anew since it was last played."""
    catalog, source = desk.services.catalog, desk.source
    if desk.catalog_version == catalog.version:
        return
    desk.catalog_version = catalog.version
    scenario = catalog.scenarios.get((source.preset or "").partition(".")[0])
    is_authors = scenario is not None and not scenario.built_in and scenario.error is None
    if is_authors or (source.scenario is not None and any(not each.built_in for each in catalog.scenarios.values())):
        replay_on_todays_code(desk, "The scenario's files changed. ")
