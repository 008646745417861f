"""Checking a task against the learner's own scenario folder, by how it behaves and never by how it is written."""

from playground.catalog import Catalog, Scenario, Source
from playground.catalog.discovery import content
from playground.checks.checker import check
from playground.checks.checker.sharing import SharedData, modules_of
from playground.contract.errors import ScenarioError
from playground.contract.stages import BaseTaskStage
from playground.engine.authors import authors_code, captured_prints
from playground.engine.moves import PASS, Move, Reply
from playground.engine.run import Node, Run
from playground.engine.state import Setup
from playground.engine.step import start
from playground.engine.syntax import parse_call
from playground.engine.turn import RefusedError
from playground.lessons.lesson import Experiment, Lesson, Mark, Task
from playground.play.session import Session
from playground.world.ideal import IDEAL

MARKER = "lesson.txt"
"""A starter's file that holds its lesson's id, so that a copy is known under any name."""


def folders_for(catalog: Catalog, lesson: Lesson) -> list[Scenario]:
    """The learner's scenarios that answer a lesson: the one with the suggested name, and then any other copies."""

    def answers(scenario: Scenario) -> bool:
        return scenario.id == lesson.folder or content(scenario.origin / MARKER).strip() == lesson.id.encode()

    found = [scenario for scenario in catalog.scenarios.values() if lesson.folder and answers(scenario)]
    return sorted(found, key=lambda scenario: scenario.id != lesson.folder)


def check_folder(task: Task, catalog: Catalog, scenario: Scenario) -> Mark:
    """The first of the task's trials that goes wrong, if any does."""
    if scenario.error or not scenario.presets:
        return Mark(hint="Your folder must load, and offer a preset.", seen=str(scenario.error or ""))
    for trial in task.trials:
        source = Source(
            preset=f"{scenario.id}.{trial.preset or next(iter(scenario.presets))}", arguments=trial.arguments
        )
        try:
            seen = _objection(trial, catalog, source)
        except ScenarioError as error:
            seen = str(error)
        if seen is not None:
            return Mark(hint=trial.hint, seen=seen)
    return Mark(done=True)


def _objection(trial: Experiment, catalog: Catalog, source: Source) -> str | None:
    """What went wrong, which may be nothing worth saying. None if all went well."""
    if trial.checker and (errors := check(catalog, source).errors):
        return errors[0].message
    with captured_prints(), SharedData(modules_of(catalog, source)):  # The learner's live run must not feel a trial.
        run = _begin(trial, catalog, source)
        session = Session(run, run.root, IDEAL)
        for line in trial.play:
            try:
                session.make(_move(line, session.state.setup))
            except RefusedError as refusal:
                why = refusal if session.head.board.active else _standing(session.head)
                return f"It never got to {line}. {why}"
    if trial.ends.describes(session.head):
        return None
    return _standing(session.head) if trial.play else ""


def _begin(trial: Experiment, catalog: Catalog, source: Source) -> Run:
    task = catalog.task(source)
    with authors_code(source.preset or ""):
        if trial.saved:
            task.stages = [BaseTaskStage.from_spec(stage.to_spec()) for stage in task.stages]
        return Run.starting_with(start(task, source.seed, skills=catalog.skills(source, task)))


def _move(line: str, setup: Setup) -> Move:
    if (words := line.split(maxsplit=1))[:1] == ["say"]:
        return Reply(text="".join(words[1:]))
    return PASS if line == "pass" else parse_call(line, setup)


def _standing(node: Node) -> str:
    board, stage = node.board, node.board.stage
    if stage is None:
        return "There is no stage."
    if board.outcome == "failed":
        return f"Stage {board.index + 1} failed. {stage.note}"
    if board.outcome != "running":
        return f"The run ended at stage {board.index + 1}, as {stage.efficiency}."
    unmet = "; ".join(goal.text for goal in board.goals if goal.verdict != 1)
    return f"Stage {board.index + 1} is still open." + (f" Not met: {unmet}." if unmet else "")
