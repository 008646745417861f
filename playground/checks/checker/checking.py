"""One check of one seed, from building the task to the report."""

import re
from collections.abc import Container, Iterator, Mapping

from playground.catalog import Catalog, Source
from playground.checks.checker.alternatives import find_dead_ends, find_other_orders
from playground.checks.checker.answers import find_wrong_answers
from playground.checks.checker.declarations import review_specs, review_stages
from playground.checks.checker.holding import find_held_items
from playground.checks.checker.idle import find_idle_stages
from playground.checks.checker.instructions import find_disagreements
from playground.checks.checker.playing import confirm
from playground.checks.checker.readings import read_instructions
from playground.checks.checker.rebuilding import build_again
from playground.checks.checker.report import Findings, Report, StageResult, gravest_first
from playground.checks.checker.route import Route
from playground.checks.checker.sharing import (
    SharedData,
    modules_of,
    report_sharing,
    verify_originals,
    with_own_attributes,
)
from playground.checks.checker.undoing import find_undoable_progress
from playground.checks.checker.walking import ON_ENTRY, Walk
from playground.contract.errors import ScenarioError, StageError
from playground.contract.stages import BaseTaskStage
from playground.contract.tasks import BaseTask
from playground.engine.authors import AuthorError, authors_code, captured_prints, limiting_time
from playground.engine.preparation import prepared_index
from playground.engine.state import State
from playground.engine.step import start
from playground.solver.lower_bounds import follows_the_rules


def check(catalog: Catalog, source: Source) -> Report:
    """Check a task on the source's seed, with faults off. Whatever is wrong with it is a finding, and never raised."""
    source = source.but(faults=False)
    findings, modules = Findings(source), modules_of(catalog, source)
    stages: tuple[StageResult, ...] = ()
    task, kinematic = None, False
    with captured_prints(), SharedData(modules) as pristine:
        try:
            task = catalog.task(source)
            state = _start(catalog, source, task)
            constructed, kinematic = pristine.changes(), state.scene.kinematic
            report_sharing(findings, Route(state), _stage_named(state, constructed), constructed, "Constructing")
            with SharedData(modules):
                build_again(findings, catalog, state)
            stages = _examine(findings, catalog, task, state, SharedData(modules))
        except ScenarioError as error:
            findings.raised(_stage_blamed(task, error), error)
    found = tuple(sorted(findings.found, key=gravest_first))
    return Report(preset=source.name, seed=source.seed, stages=stages, findings=found, kinematic=kinematic)


def _start(catalog: Catalog, source: Source, task: BaseTask) -> State:
    try:
        return start(task, source.seed, skills=catalog.skills(source, task)).state
    except ScenarioError:
        raise
    except Exception as error:
        raise AuthorError.caused_by(source.name, error) from error


@limiting_time
def _examine(
    findings: Findings, catalog: Catalog, task: BaseTask, state: State, shared: SharedData
) -> tuple[StageResult, ...]:
    places = [index for index, slot in enumerate(state.slots) if slot.row.origin == "authored"]
    authored: Mapping[int, BaseTaskStage] = dict(zip(places, task.stages, strict=True))
    review_specs(findings, Route(state), authored)
    shared.restore()
    with authors_code("Copying a stage"):
        state = state.but(slots=tuple(slot.but(stage=with_own_attributes(slot.stage)) for slot in state.slots))
    walk = Walk(state, findings, shared)
    route = walk.finish()
    if walk.stopped:
        return tuple(_results(route, ()))
    review_stages(findings, route)
    shared.restore()
    # Where shared data changes under them, two plays of one move may differ, and comparing them proves nothing.
    confirmed = set(confirm(route, findings if walk.steady else Findings(findings.source)))
    if not shared.restore() and walk.steady:
        if follows_the_rules(state.scene):  # A dead end needs a proof.
            find_dead_ends(findings, route)
        find_other_orders(findings, route)
        readings = read_instructions(route)
        find_disagreements(findings, route, readings)
        find_wrong_answers(findings, route, readings)
        find_held_items(findings, route, readings)
        find_undoable_progress(findings, route)
        find_idle_stages(findings, route, catalog)
        shared.restore()
    verify_originals(findings, route, authored, shared)
    return tuple(_results(route, confirmed))


def _results(route: Route, confirmed: Container[int]) -> Iterator[StageResult]:
    for index, slot in enumerate(route.start.slots):
        row, leg = slot.row, route.leg_at(index)
        result = StageResult(stage=index, name=row.name, kind=row.kind, target=row.target, limit=row.limit)
        if leg and leg.passed and not leg.after_unpassed_stage:
            solution = tuple(leg.way.calls)
            yield result.but(calls=len(solution), solution=solution, proven=leg.proven, confirmed=index in confirmed)
        elif leg is None and route.end.slots[index].row.status == "passed":
            yield result.but(calls=0, proven=True, already_satisfied=True, confirmed=index in confirmed)
        else:
            yield result


def _stage_named(state: State, changes: list[str]) -> int:
    """The first stage whose class holds some of the changed data, or -1."""
    words = set(re.findall(r"\w+", " ".join(changes)))
    owners = (any(cls.__name__ in words for cls in type(slot.stage).__mro__) for slot in state.slots)
    return next((index for index, owns in enumerate(owners) if owns), -1)


def _stage_blamed(task: BaseTask | None, error: ScenarioError) -> int | None:
    """Of an error that keeps the task from starting."""
    if task and isinstance(error, StageError):
        return prepared_index(task.stages, error.index)
    return 0 if task and isinstance(error, AuthorError) and error.what.startswith(ON_ENTRY) else None
