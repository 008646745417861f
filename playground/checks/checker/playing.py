"""Playing moves in physics: to confirm the solutions, and to show a finding."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from playground.catalog import Catalog, Source
from playground.checks.checker.report import Finding, Findings, label
from playground.checks.checker.route import Route
from playground.checks.checker.sharing import SharedData, modules_of
from playground.engine.authors import AuthorError, captured_prints
from playground.engine.events import Called
from playground.engine.moves import Move
from playground.engine.run import Node, Note, Run
from playground.engine.step import step
from playground.engine.turn import RefusedError, events_of
from playground.engine.verification import why_unfinished
from playground.world.physics import PHYSICS


def confirm(route: Route, findings: Findings) -> Iterator[int]:
    """Play the route in physics, up to the first disagreement. Yields the index of each stage that passes there."""
    state = route.start
    moves: list[Move] = []
    for leg in route.legs:
        missed = ""
        for move in leg.way.moves:
            if state.index != leg.index or state.active is None:
                break
            moves.append(move)
            try:
                result = step(state, move, PHYSICS)
            except AuthorError as error:
                return findings.raised(leg.index, error, moves)
            state = result.state
            missed = missed or next((call.message for call in events_of(Called, result.events) if not call.ok), "")
        slot = state.slots[leg.index]
        if leg.passed and slot.row.status != "passed":
            cause = missed or slot.row.note or why_unfinished(slot, state, None)
            return findings.add(
                "physics-disagrees",
                leg.index,
                f"{label(state, leg.index)} passes in the ideal world, but not in physics: {cause.rstrip('.')}.",
                "Have goals read locations and not exact poses, and have transitions leave items at free spots.",
                moves,
            )
        yield from (index for index in range(leg.index, leg.next_index) if state.slots[index].row.status == "passed")
    return None


def evidence(catalog: Catalog, source: Source, finding: Finding) -> tuple[Run, Node]:
    """The run that shows a finding, and its last step: the one before, where an author's code raises.

    Raises ScenarioError if the scenario does not even start.
    """
    run, (head,) = evidence_of_all(catalog, source.but(seed=finding.seed), [finding])
    return run, head


def evidence_of_all(catalog: Catalog, source: Source, findings: Iterable[Finding]) -> tuple[Run, list[Node]]:
    """As `evidence`, for findings on the source's seed: one run, in which the moves that they share are made once."""
    with captured_prints(), SharedData(modules_of(catalog, source)):
        run = Run.starting_with(catalog.start(source.but(faults=False)))
        return run, [_played_in(run, finding.moves) for finding in findings]


def _played_in(run: Run, moves: Iterable[Move]) -> Node:
    head = run.root
    with suppress(AuthorError, RefusedError):
        for move in moves:
            made = next((child for child in run.children(head) if child.move is move or child.move == move), None)
            head = made or run.grow(head, move, PHYSICS, Note(by="checker"))[0]
    return head
