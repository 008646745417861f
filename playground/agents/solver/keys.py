"""When two states are the same to a search. Poses are left out: no tool can choose one."""

from collections.abc import Hashable, Mapping
from typing import Any

from playground.contract.stages import has_log_verifier, has_own_verdicts
from playground.engine.state import State

_DECLARATIONS = ("stage_input", "global_parameters", "error_parameters", "entry_transition")


def scene_key(state: State) -> Hashable:
    return tuple(state.scene.objects.items())


def stage_key(state: State, *, with_log: bool) -> Hashable:
    """All that can differ between two states within one stage, but for the count of calls."""
    stage = state.slots[state.index].stage
    own = {name: value for name, value in vars(stage).items() if name not in _DECLARATIONS}
    return (
        scene_key(state),
        _frozen(own if has_own_verdicts(stage) else stage.goals),
        _frozen(state.attributes),
        _frozen([(log.function, log.content) for log in state.stage_log]) if with_log else None,
    )


def run_key(state: State) -> Hashable:
    """All that a solution from this state depends on. It is good while the state's stage objects live."""
    ahead = state.slots[state.index :]
    row = ahead[0].row
    return (
        (row.id, row.status, row.effective_calls, row.limit, state.hidden, state.expected_answer),
        stage_key(state, with_log=False),
        _frozen([(log.function, log.content, log.stage_id) for log in state.full_log]) if reads_logs(state) else None,
        tuple((fault.hidden, fault.ungraspable) for fault in state.faults),
        tuple((id(slot.stage), slot.row.status, slot.row.limit, id(slot.extras)) for slot in ahead[1:]),
    )


def reads_logs(state: State, skip: int = 0) -> bool:
    """Whether a stage from the active one on has a log verifier."""
    return any(has_log_verifier(slot.stage) for slot in state.slots[state.index + skip :])


def _frozen(value: Any, depth: int = 0) -> Hashable:
    if isinstance(value, str | int | float | None):
        return value
    if depth > 8:
        return None
    if isinstance(value, list | tuple):
        return tuple([_frozen(item, depth + 1) for item in value])
    if isinstance(value, Mapping):
        return tuple([(key, _frozen(item, depth + 1)) for key, item in value.items()])
    if isinstance(value, set | frozenset):
        return frozenset(value)
    if hasattr(value, "__dict__") and not callable(value):
        return type(value), _frozen(vars(value), depth + 1)
    return repr(value)
