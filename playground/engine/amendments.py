"""Taking an injection back, and giving a request new stages once its turn has come."""

from playground.contract.stages import BaseTaskStage
from playground.engine import boundary
from playground.engine.events import Injected, Withdrawn
from playground.engine.injection import build, queued, raise_budgets, standing, validate
from playground.engine.moves import Inject
from playground.engine.preparation import prepare, relabel
from playground.engine.state import CAUSE_NOTES, Injection, Slot, State
from playground.engine.turn import RefusedError, Turn


def withdraw(turn: Turn, injection_id: int) -> None:
    """A queued injection leaves no trace. Of a request that has begun, the unfinished stages are skipped."""
    state = turn.state
    found = next((each for each in standing(state) if each.id == injection_id), None)
    if found is None:
        raise RefusedError("That injection is not queued: it has taken effect, or was withdrawn.")
    begun = found not in queued(state)
    for later in (each for each in queued(state) if each.id > found.id):
        if later.skipped or later.anchor in found.added or (later.budgets_before and not begun):
            raise RefusedError(f'Withdraw "{later.text}" first: it was planned on top of this one.')
    was_active = turn.slot.row.id in found.added
    turn.emit(Withdrawn(injection=found.id, text=found.text))
    if begun and was_active:
        boundary.end_stage(turn, "skipped", None, cause="withdrawn")
    slots = _cut_short(turn.state.slots, found) if begun else _without(state.slots, found)
    turn.update(slots=relabel(slots), injections=tuple(each for each in state.injections if each is not found))
    if not was_active:
        return
    boundary.leave(turn)
    following = boundary.next_waiting(turn, state.index)
    if following is not None:
        turn.update(index=following)
        boundary.enter(turn, interrupting=not begun)
    elif not begun:
        turn.update(index=state.index - 1)
        boundary.finish(turn)
    elif not state.setup.free_play:
        boundary.finish(turn)


def revisable(state: State) -> Injection | None:
    """The request whose stage is active with no call made in it yet, unless some of its stages were skipped."""
    active = state.active
    if active is None or active.row.origin != "injected" or active.row.calls:
        return None
    if any(slot.row.request == active.row.request and slot.row.status == "skipped" for slot in state.slots):
        return None
    return next((each for each in standing(state) if each.id == active.row.request), None)


def revise(turn: Turn, move: Inject) -> None:
    """Put new stages in place of a request's unfinished ones. The first takes over from the active stage as it is."""
    found = revisable(turn.state)
    if found is None or found.id != move.revises or not move.specs:
        raise RefusedError("A request gets new stages only while its own is active, before any call in that stage.")
    turn.emit(Injected(injection=found.id, what=move.what, text=move.text, raises=move.raises))
    raise_budgets(turn, move.raises)
    state, active, stages = turn.state, turn.slot, build(turn.state, BaseTaskStage, move)
    later = state.slots[state.index + 1 :]
    kept = [slot for slot in later if slot.row.request != found.id]
    validate(state.but(slots=(*state.slots[: state.index], *kept)), stages, state.index)
    first, *rest = (
        slot.with_row(request=found.id, interaction=active.row.interaction)
        for slot in prepare(turn, stages, "injected")
    )
    first = first.with_row(id=active.row.id, status="active", interrupts=active.row.interrupts).but(
        extras=active.extras
    )
    following = [*rest, *kept]
    if following:  # An event or a fault that was queued for a replaced stage still comes.
        extras = tuple(extra for slot in later if slot.row.request == found.id for extra in slot.extras)
        following[0] = following[0].but(extras=(*extras, *following[0].extras))
    slots = relabel([*state.slots[: state.index], first, *following])
    revised = found.but(added=tuple(slot.row.id for slot in slots if slot.row.request == found.id))
    turn.update(slots=slots, injections=tuple(revised if each is found else each for each in state.injections))
    boundary.measure_from_here(turn)


def _without(slots: tuple[Slot, ...], found: Injection) -> list[Slot]:
    budgets = {budget.stage: (budget, raised) for budget, raised in found.budgets_before}
    left = []
    for slot in slots:
        if slot.row.id in found.skipped:
            slot = slot.with_row(status="waiting", cause=None, note="")
        if slot.row.id in budgets and slot.row.status == "waiting":
            budget, raised = budgets[slot.row.id]
            slot = slot.with_row(target=budget.target, limit=budget.limit, raised=raised)
        if slot.row.id not in found.added:
            left.append(slot.but(extras=tuple(extra for extra in slot.extras if extra[0] != found.id)))
    return left


def _cut_short(slots: tuple[Slot, ...], found: Injection) -> list[Slot]:
    """Raised budgets stay, since part of the work may be done. So do the effects of events that have come."""
    left = []
    for slot in slots:
        if slot.row.id in found.skipped:
            slot = slot.with_row(status="waiting", cause=None, note="").but(extras=())
        elif slot.row.id in found.added and slot.row.unfinished:
            slot = slot.with_row(status="skipped", cause="withdrawn", note=CAUSE_NOTES["withdrawn"])
        left.append(slot)
    return left
