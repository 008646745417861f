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
from playground.engine.state import Slot, StageRow, State
from playground.engine.step import step
from playground.engine.turn import RefusedError
from playground.engine.verification import explain
from playground.play.foresight import foresee, in_view
from playground.play.memory import Memo
from playground.solver import Solution, Way, unlimited
from playground.solver.lookahead import NO_LIMIT
from playground.solver.lower_bounds import follows_the_rules
from playground.world.errors import SceneError
from playground.world.ideal import IDEAL


def question(state: State, asked: SceneQuestion, *, linked: bool = False) -> Inject:
    stage = SceneQuestionStage(asked, state.setup.detection_tools, linked)
    return Inject(what="question", text=asked.text_in(state.scene), specs=(stage.to_spec(),))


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
    why_declined: str | None
    """The same, but with the stage numbered as it is without the injection."""
    """Why the run could not be finished afterwards, even with the raises."""
    ways: tuple[Way, ...]
    """How the solver would go on from there, as far as it got."""
    stuck_at: int | None
    """The id of the first stage that it could not pass."""
    spoils: bool
    """Whether it got past that stage before."""
    memo: Memo | None = None
    """What to remember with the move."""


def preview(state: State, draft: Inject, after: int | None = None) -> Preview:
    """What `draft` would do. Raises RefusedError, with the rule, if it cannot be made."""
    draft = draft.but(after=after)
    trial = step(state, draft, IDEAL, planning=True)
    solution = _survey(trial.state)
    done = {slot.row.id: slot.row for slot in solution.end.slots if slot.row.status == "passed"}
    number = state.next_id if draft.revises is None else draft.revises
    new_ids = [slot.row.id for slot in _stages_of(number, trial.state) if slot.row.origin == "injected"]
    raises = tuple(
        Raise(number, slot.row, needed, _raised(slot.row, needed))
        for number, slot in enumerate(trial.state.slots, 1)
        if slot.row.unfinished
        and slot.row.id in done
        and (needed := done[slot.row.id].effective_calls) > slot.row.limit
    )
    sized = tuple(_sized(spec, done.get(row)) for spec, row in zip(draft.specs, new_ids, strict=False)) or draft.specs
    move = draft.but(specs=sized, raises=tuple(each.budget for each in raises))
    result = step(state, move, IDEAL, planning=True).state
    added = _stages_of(number, result)
    stuck_at = _stuck_at(solution)
    is_own = stuck_at in new_ids
    stuck_before = None if stuck_at is None or is_own else _stuck_at(_survey(state))
    return Preview(
        move=move,
        board=board_of(result),
        added=tuple(slot.row for slot in added),
        goals=tuple(goal for slot in added for goal in explain(slot.stage, state.scene)),
        raises=raises,
        why_unfinishable=_why_unfinishable(solution, solution.end, already=stuck_before is not None),
        why_declined=_why_unfinishable(solution, state, already=stuck_before is not None),
        ways=solution.ways,
        stuck_at=stuck_at,
        spoils=stuck_at is not None and stuck_at != stuck_before,
    )


def _stages_of(injection: int, state: State) -> list[Slot]:
    return [slot for slot in state.slots if slot.row.request == injection and slot.row.unfinished]


def _stuck_at(solution: Solution) -> int | None:
    return None if solution.status == "solved" else solution.end.slots[solution.end.index].row.id


def _survey(state: State) -> Solution:
    """The calls that each stage needs, whatever its limit."""
    state = in_view(state)
    free = foresee(unlimited(state))
    if free.status == "solved" or not follows_the_rules(state.scene):
        return free
    # With limits, a hopeless stage is soon exhausted, which leaves the search time to try earlier stages otherwise.
    return max(free, foresee(state), key=lambda solution: solution.reach)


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


def _why_unfinishable(solution: Solution, numbered_in: State, *, already: bool) -> str | None:
    if solution.status == "solved":
        return None
    row = solution.end.slots[solution.end.index].row
    numbers = [number for number, slot in enumerate(numbered_in.slots, 1) if slot.row.id == row.id]
    stage = f"stage {numbers[0]}" if numbers else "its stage"
    how = "No calls can" if solution.status == "unsolvable" else "The solver found no calls that"
    before = " The run could not be finished before this, either." if already else ""
    return f'{how} pass {stage} afterwards ("{row.description}").{before}'
