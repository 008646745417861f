"""Drafting an injection, and finding out what it would do to the run before it is made."""

from dataclasses import dataclass

from playground.contract.faults import BaseError
from playground.contract.goals import Explanation
from playground.contract.questions import SceneQuestion
from playground.contract.specs import Spec
from playground.contract.standard_stages import AcknowledgeStage, SceneQuestionStage
from playground.contract.transitions import BaseStageEnvironmentTransition
from playground.engine.board import Board, board_of
from playground.engine.moves import Budget, Inject
from playground.engine.state import StageRow, State
from playground.engine.step import step
from playground.engine.turn import RefusedError
from playground.engine.verification import explain
from playground.language import Request
from playground.play.requests import stages_for
from playground.solver import Solution, solve, unlimited
from playground.solver.lookahead import NO_LIMIT
from playground.world.errors import SceneError
from playground.world.ideal import IDEAL


def request(state: State, understood: Request, text: str, *, replaces: bool = False, linked: bool = False) -> Inject:
    specs = stages_for(understood, text, state, linked=linked)
    return Inject(what="change" if replaces and state.active else "request", text=text, specs=specs)


def question(state: State, asked: SceneQuestion, *, linked: bool = False) -> Inject:
    stage = SceneQuestionStage(asked, state.setup.detection_tools, linked)
    return Inject(what="question", text=asked.text, specs=(stage.to_spec(),))


def stop(text: str = "Stop, that is enough.", *, linked: bool = False) -> Inject:
    return Inject(what="stop", text=text, specs=(AcknowledgeStage(text, linked).to_spec(),))


def event(state: State, transition: BaseStageEnvironmentTransition) -> Inject:
    try:
        text = transition.describe(state.scene, transition.apply(state.scene))
    except SceneError as error:
        raise RefusedError(f"That cannot happen: {error}") from None
    return Inject(what="event", text=text, specs=(transition.to_spec(),))


def fault(injected: BaseError) -> Inject:
    return Inject(what="fault", text=injected.describe(), specs=(injected.to_spec(),))


@dataclass(frozen=True)
class Raise:
    number: int
    """The stage's number once the injection is made, from 1."""
    before: StageRow
    needed: int
    budget: Budget

    def __str__(self) -> str:
        return f"stage {self.number} will need {self.needed} calls: limit {self.before.limit} → {self.budget.limit}"


@dataclass(frozen=True)
class Preview:
    move: Inject
    """With its own stages' budgets sized, and the others raised."""
    board: Board
    """The run right after `move`."""
    added: tuple[StageRow, ...]
    goals: tuple[Explanation, ...]
    """Those of the added stages."""
    raises: tuple[Raise, ...]
    why_unfinishable: str | None
    """Why the run could not be finished afterwards, even with the raises."""


def preview(state: State, draft: Inject, after: int | None = None) -> Preview:
    """What `draft` would do. Raises RefusedError, with the rule, if it cannot be made."""
    draft = draft.but(after=after)
    trial = step(state, draft, IDEAL, planning=True)
    solution = _survey(trial.state)
    done = {slot.row.id: slot.row for slot in solution.end.slots if slot.row.status == "passed"}
    new_ids = [
        slot.row.id for slot in trial.state.slots if slot.row.id >= state.next_id and slot.row.origin == "injected"
    ]
    raises = tuple(
        Raise(number, slot.row, needed, _raised(slot.row, needed))
        for number, slot in enumerate(trial.state.slots, 1)
        if slot.row.status in ("waiting", "active")
        and slot.row.id in done
        and (needed := done[slot.row.id].effective_calls) > slot.row.limit
    )
    sized = tuple(_sized(spec, done.get(row)) for spec, row in zip(draft.specs, new_ids, strict=False)) or draft.specs
    move = draft.but(specs=sized, raises=tuple(each.budget for each in raises))
    result = step(state, move, IDEAL, planning=True).state
    added = [slot for slot in result.slots if slot.row.id >= state.next_id]
    goals = tuple(goal for slot in added for goal in explain(slot.stage, state.scene))
    return Preview(
        move, board_of(result), tuple(slot.row for slot in added), goals, raises, _why_unfinishable(state, solution)
    )


def _survey(state: State) -> Solution:
    """The calls that each stage needs, whatever its limit."""
    free = solve(unlimited(state))
    if free.status == "solved":
        return free
    # With limits, a hopeless stage is soon exhausted, which leaves the search time to try earlier stages otherwise.
    return max(free, solve(state), key=lambda solution: solution.reach)


def _sized(spec: Spec, solved: StageRow | None) -> Spec:
    if spec["arguments"].get("max_tool_calls") != NO_LIMIT:
        return spec
    target = max(1, solved.effective_calls) if solved else 2
    budgets = {"target_tool_calls": target, "max_tool_calls": max(4, 2 * target)}
    return {**spec, "arguments": spec["arguments"] | budgets}


def _raised(row: StageRow, needed: int) -> Budget:
    """Room for the calls needed, with the slack that the stage had."""
    slack = max(1, row.limit - (row.limit if row.target is None else row.target))
    return Budget(stage=row.id, target=None if row.target is None else needed, limit=needed + slack)


def _why_unfinishable(before: State, solution: Solution) -> str | None:
    if solution.status == "solved":
        return None
    index = solution.end.index
    how = "No calls can" if solution.status == "unsolvable" else "The solver found no calls that"
    already = "" if _survey(before).status == "solved" else " The run could not be finished before this, either."
    return f'{how} pass stage {index + 1} afterwards ("{solution.end.slots[index].row.description}").{already}'
