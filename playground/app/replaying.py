"""Bringing a tab's run up to date with today's code."""

from dataclasses import replace

from playground.app.controller import PlayController
from playground.runs import ReplayReport, carry_on, dump_run, load_run, replay


def replay_on_todays_code(controller: PlayController, lead: str = "") -> None:
    """Play the moves up to this step again. If a verdict differs, go on from a branch that has the new ones.

    Where today's code cuts the moves short, the step that was aimed at is kept, so that mending the code returns to it.
    """
    with controller.acting():
        catalog, old = controller.services.catalog, controller.at_head()
        controller.catalog_version = catalog.version
        if controller.cut_short and controller.cut_short[0] == old.head.id:
            old = replace(old, head=old.run.nodes[controller.cut_short[1]])
        report = replay(old, catalog, only_head=True)
        # The old steps hold objects of the old classes, so they are rebuilt too.
        saved = load_run(dump_run(old.source, old.run, old.head, old.name, controller.recorder.specs), catalog)
        if not report.matches or saved.head.state is None:
            saved = replace(saved, head=carry_on(saved, report))
        controller.load(saved)
        controller.go_to(saved.head)
        controller.cut_short = (saved.head.id, old.head.id) if report.dropped else None
        controller.news = f"{lead}{_told(report)}"


def _told(report: ReplayReport) -> str:
    if report.matches:
        return str(report)
    where = (
        f"You are at step {report.played.head.depth}, as far as your moves get now."
        if report.dropped
        else "You are on a branch with today's verdicts."
    )
    return f"{report.differences[0]} {where}"


def follow_edits(controller: PlayController) -> None:
    """Replay the run if an author's files were loaded anew since it was last played."""
    catalog, source = controller.services.catalog, controller.source
    if controller.catalog_version == catalog.version:
        return
    controller.catalog_version = catalog.version
    scenario = catalog.scenario_of(source.preset or "")
    is_authors = scenario is not None and not scenario.built_in and scenario.error is None
    if is_authors or (source.scenario is not None and any(not each.built_in for each in catalog.scenarios.values())):
        replay_on_todays_code(controller, "The scenario's files changed. ")
