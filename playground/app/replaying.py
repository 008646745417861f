"""Bringing a tab's run up to date with today's code."""

from dataclasses import replace

from playground.app.controller import PlayController
from playground.engine.run import Node
from playground.runs import ReplayReport, carry_on, dump_run, load_run, replay
from playground.runs.comparing import Edit


def replay_on_todays_code(controller: PlayController, lead: str = "") -> None:
    """Play the whole branch in view again. If a verdict differs, go to the same step of a branch with the new ones."""
    with controller.acting():
        catalog, old = controller.services.catalog, controller.at_head()
        controller.catalog_version = catalog.version
        before, depth = _aim(controller)
        report = replay(replace(old, head=before), catalog, only_head=True)
        # The old steps hold objects of the old classes, so they are rebuilt too.
        saved = load_run(dump_run(old.source, old.run, before, old.name, controller.recorder.specs), catalog)
        before = after = saved.head
        if not report.matches or before.state is None:
            after = carry_on(saved, report)
        chosen = before if before.back_at(after.depth) is after else after
        controller.load(saved := replace(saved, head=after.back_at(depth), chosen=chosen))
        controller.go_to(saved.head)
        controller.last_edit = Edit(before, after, depth, report.differences[0]) if report.differences else None
        controller.news = f"{lead}{_told(report, saved.head.depth)}"


def _aim(controller: PlayController) -> tuple[Node, int]:
    """The end of the branch to replay, and the step to stand at.

    Where the last replay cut the moves short, these are what it aimed at, so that mending the code returns there.
    """
    edit, head, tip = controller.last_edit, controller.session.head, controller.tip
    if edit and edit.cut_short and tip in (edit.before, edit.after):
        return edit.before, max(edit.depth, head.depth) if head is edit.after else head.depth
    return tip, head.depth


def _told(report: ReplayReport, depth: int) -> str:
    if report.matches:
        return str(report)
    if not report.dropped:
        where = "on a branch with today's verdicts"
    elif depth == report.reached.depth:
        where = "as far as your moves get now"
    else:
        where = f"and your moves now end at step {report.reached.depth}"
    return f"{report.differences[0]} You are at step {depth}, {where}."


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
