"""Changing a run's stages while it is going. Taking such a change back is in `amendments.py`."""

from itertools import takewhile
from typing import TypeVar

from playground.contract.errors import ScenarioError
from playground.contract.faults import BaseError
from playground.contract.specs import Specified
from playground.contract.stages import BaseTaskStage
from playground.contract.transitions import BaseStageEnvironmentTransition
from playground.contract.validation import names_in, names_in_scenes, validate_names, validate_order
from playground.engine import boundary
from playground.engine.authors import authors_code
from playground.engine.events import Injected
from playground.engine.moves import Budget, Inject
from playground.engine.preparation import prepare, relabel
from playground.engine.state import CAUSE_NOTES, Cause, Injection, Slot, State
from playground.engine.turn import RefusedError, Turn

_Built = TypeVar("_Built", bound=Specified)


def at_boundary(state: State) -> bool:
    """Whether the next boundary is now: the active stage is a continuation that nothing has happened in."""
    slot = state.active
    return slot is not None and slot.row.instruction is None and not slot.row.calls and not slot.row.has_event


def queued(state: State) -> list[Injection]:
    """The injections that have not yet taken effect."""
    if not state.injections or state.outcome != "running":
        return []
    waiting = [slot for slot in state.slots[state.index :] if slot.row.status == "waiting"]
    attached = {number for slot in waiting for number, _ in slot.extras}
    unseen = {slot.row.id for slot in waiting}
    if state.hidden and state.active and not state.active.row.has_event:
        unseen.add(state.active.row.id)
    return [each for each in state.injections if (each.anchor in unseen if each.added else each.id in attached)]


def standing(state: State) -> list[Injection]:
    """The injections that can be withdrawn: those queued, and requests with work still to do."""
    waiting = queued(state)
    to_do = {slot.row.request for slot in state.slots if slot.row.unfinished and slot.row.origin == "injected"}
    return [
        each
        for each in state.injections
        if each in waiting or (state.outcome == "running" and each.what in ("request", "change") and each.id in to_do)
    ]


def inject(turn: Turn, move: Inject) -> None:
    injection_id = turn.new_id()
    turn.emit(Injected(injection=injection_id, what=move.what, text=move.text, raises=move.raises))
    turn.update(injections=tuple(standing(turn.state)))
    before = raise_budgets(turn, move.raises)
    added: list[int] = []
    skipped: list[int] = []
    if move.what in ("budget", "rule"):
        anchor = None
    elif not move.specs:
        raise RefusedError(f"An injected {move.what} needs at least one spec.")
    elif move.what in ("event", "fault"):
        anchor = _attach(turn, move, injection_id)
    else:
        added, skipped = _insert(turn, move, injection_id)
        anchor = added[0]
    if anchor is not None:
        record = Injection(injection_id, move.what, move.text, anchor, tuple(added), tuple(skipped), before)
        turn.update(injections=(*turn.state.injections, record))


def raise_budgets(turn: Turn, budgets: tuple[Budget, ...]) -> tuple[tuple[Budget, bool], ...]:
    before = []
    for budget in budgets:
        index = _unfinished(turn.state, budget.stage)
        slot = turn.state.slots[index]
        if budget.limit < max(slot.row.limit, budget.target or 0):
            raise RefusedError(f"Stage {index + 1}'s limit can only be raised, and cannot be under its target.")
        before.append((Budget(stage=budget.stage, target=slot.row.target, limit=slot.row.limit), slot.row.raised))
        turn.state = turn.state.with_slot(index, slot.with_row(target=budget.target, limit=budget.limit, raised=True))
    return tuple(before)


def _insert(turn: Turn, move: Inject, injection_id: int) -> tuple[list[int], list[int]]:
    """Put new stages into the list. Returns their ids, and those of the stages that they replace."""
    state, stages = turn.state, build(turn.state, BaseTaskStage, move)
    place = place_of(state, move)
    now = state.active is None or place == state.index
    validate(state, stages, place)
    neighbour = state.slots[place if now and state.active else place - 1].row.interaction if state.slots else 0
    new = [slot.with_row(request=injection_id) for slot in prepare(turn, stages, "injected", neighbour)]

    rest = [slot.with_row(status="waiting") if slot.row.status == "active" else slot for slot in state.slots[place:]]
    replaced = _replaced(state.slots[:place], rest, move)
    skipped = [slot.row.id for slot in replaced]
    # An event or a fault that was queued for a replaced stage still comes, with the first new one.
    new[0] = new[0].but(extras=tuple(extra for slot in replaced for extra in slot.extras))
    cause: Cause = "stopped" if move.what == "stop" else "replaced"
    left_out = {"status": "skipped", "cause": cause, "note": CAUSE_NOTES[cause]}
    rest = [slot.with_row(**left_out) if slot.row.id in skipped else slot for slot in rest]
    turn.update(slots=relabel([*state.slots[:place], *new, *rest]))
    if now:
        if state.active:
            boundary.leave(turn)
        turn.update(index=place, outcome="running")
        boundary.enter(turn, interrupting=state.active is not None and turn.slot.row.interrupts)
    return [slot.row.id for slot in new], skipped


def place_of(state: State, move: Inject) -> int:
    """The index at which the injection takes effect. Requests queue up in the order they were made."""
    if move.after is not None:
        return _unfinished(state, move.after) + 1
    if state.active is None:
        return len(state.slots)
    if at_boundary(state):
        return state.index
    place = state.index + 1
    waiting = {stage for each in queued(state) for stage in each.added} if move.what in ("request", "question") else ()
    while place < len(state.slots) and state.slots[place].row.id in waiting:
        place += 1
    return place


def _replaced(before: tuple[Slot, ...], rest: list[Slot], move: Inject) -> list[Slot]:
    """A stop skips all the rest. A change of plan skips all up to the next authored interaction, but for answers.

    The answer to a request goes with it, unless it is the first, which then reports the new plan.
    """
    waiting = [slot for slot in rest if slot.row.status == "waiting"]
    if move.what != "change":
        return waiting if move.what == "stop" else []
    begun = {slot.row.interaction for slot in before}
    in_hand = list(takewhile(lambda slot: slot.row.origin != "authored" or slot.row.interaction in begun, waiting))
    answers = [slot.row for slot in in_hand if slot.row.origin == "completion"]
    kept = {row.id for row in answers if row.request is None or row is answers[0]}
    return [slot for slot in in_hand if slot.row.id not in kept]


def validate(state: State, stages: list[BaseTaskStage], place: int) -> None:
    listed = [slot.stage for slot in state.slots]
    to_come = [slot.stage for slot in state.slots[state.index + 1 : place]]
    names = names_in_scenes([*to_come, *stages], state.scene)
    try:
        validate_order([*listed[:place], *stages, *listed[place:]], state.setup.all_tools)
        if not any(slot.extras for slot in state.slots[state.index + 1 : place]):
            validate_names(stages, names and names | names_in(state.setup.scene), place)
    except ScenarioError as error:
        raise RefusedError(f"The stages would break a rule. {error}") from None


def _attach(turn: Turn, move: Inject, injection_id: int) -> int | None:
    """Give a stage more transitions or faults. Returns that stage's id, or None if they took effect at once."""
    state = turn.state
    faults = build(turn.state, BaseError, move) if move.what == "fault" else []
    transitions = build(turn.state, BaseStageEnvironmentTransition, move) if move.what == "event" else []
    now = move.after is None and (state.active is None or at_boundary(state) or bool(faults))
    index = state.index if now else boundary.next_waiting(turn, place_of(state, move))
    if index is None:
        raise RefusedError(
            f"No stage follows that boundary, and an injected {move.what} belongs to the stage after it."
        )
    if state.active:
        slot = state.slots[index]
        extras = [(injection_id, extra) for extra in (*faults, *transitions)]
        turn.update(slots=relabel(state.with_slot(index, slot.but(extras=(*slot.extras, *extras))).slots))
    if not now:
        return state.slots[index].row.id
    if transitions and state.active:
        boundary.leave(turn)
        boundary.enter(turn, interrupting=False)
        return None
    for transition in transitions:
        boundary.run_transition(turn, transition, injected=True)
    boundary.activate_faults(turn, faults)
    return None


def build(state: State, family: type[_Built], move: Inject) -> list[_Built]:
    try:
        with authors_code("The injection cannot be built"):
            return [state.setup.task.build(family, spec) for spec in move.specs]
    except ScenarioError as error:
        raise RefusedError(str(error)) from None


def _unfinished(state: State, stage_id: int) -> int:
    index = state.index_of(stage_id)
    if index is None or not state.slots[index].row.unfinished:
        raise RefusedError("That stage is already over. Choose the active stage or a later one.")
    return index
