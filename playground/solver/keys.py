"""When two states are the same to a search. For their scenes, `Scene.key` says so."""

import dis
from collections.abc import Hashable, Iterable, Mapping
from functools import lru_cache
from random import Random
from types import CodeType, FunctionType
from typing import Any

from playground.contract.logs import Log
from playground.contract.stages import BaseTaskStage, has_log_verifier, has_own_verdicts
from playground.engine.state import State

_DECLARATIONS = ("stage_input", "global_parameters", "error_parameters", "entry_transition")


def stage_key(state: State, *, with_log: bool) -> Hashable:
    """All that can differ between two states within one stage, but for the count of calls."""
    stage = state.slots[state.index].stage
    own = {name: value for name, value in vars(stage).items() if name not in _DECLARATIONS}
    return (
        state.scene.key,
        frozen(own if has_own_verdicts(stage) else stage.goals),
        frozen(state.attributes),
        _log_key(state.stage_log) if with_log else None,
    )


def entry_key(state: State, *, with_log: bool) -> Hashable:
    """What stays the same through the active stage, and yet depends on how it was entered."""
    return (
        state.index,
        tuple((fault.hidden, fault.ungraspable) for fault in state.faults),
        _log_key(state.full_log) if with_log else None,
    )


def run_key(state: State) -> Hashable:
    """All that a solution from this state depends on. It is good while the state's stage objects live."""
    active, *ahead = state.slots[state.index :]
    row = active.row
    return (
        (row.id, row.status, row.effective_calls, row.limit, state.hidden, state.expected_answer),
        stage_key(state, with_log=has_log_verifier(active.stage)),
        entry_key(state, with_log=reads_history(state)),
        tuple((id(slot.stage), slot.row.status, slot.row.limit, id(slot.extras)) for slot in ahead),
    )


def reads_history(state: State, skip: int = 0) -> bool:
    """Whether a stage from the active one on has a log verifier that looks at `full_log`."""
    return any(reads_full_log(slot.stage) for slot in state.slots[state.index + skip :])


def reads_full_log(stage: BaseTaskStage) -> bool:
    return has_log_verifier(stage) and arguments_read(stage)[2]


def arguments_read(stage: BaseTaskStage) -> tuple[bool, ...]:
    """Whether the log verifier's code may use `self`, `stage_log` and `full_log`."""
    verifier = type(stage).verif_log_completion
    if not isinstance(verifier, FunctionType) or verifier.__code__.co_argcount != 3:
        return (True, True, True)
    return _arguments_read(verifier.__code__)


@lru_cache(maxsize=512)
def _arguments_read(code: CodeType) -> tuple[bool, ...]:
    values = [each.argval for each in dis.get_instructions(code) if each.opcode not in dis.hasconst]
    used = [name for value in values for name in (value if isinstance(value, tuple) else [value])]
    indirect = any(name in used for name in ("locals", "vars", "eval", "super"))
    return tuple(indirect or name in used for name in code.co_varnames[:3])


def _log_key(logs: Iterable[Log]) -> Hashable:
    return tuple([(log.function, frozen(log.content), log.action, log.stage_id) for log in logs])


def frozen(value: Any, around: tuple[int, ...] = ()) -> Hashable:
    """Any data in a form that can be hashed and compared. `around` holds what it lies inside, to cut cycles."""
    if value is None or isinstance(value, (str, int, float)):
        return value
    if id(value) in around:
        return ("cycle", around.index(id(value)))
    around = (*around, id(value))
    if isinstance(value, (list, tuple)):
        return tuple([frozen(item, around) for item in value])
    if isinstance(value, (dict, Mapping)):
        return tuple([(key, frozen(item, around)) for key, item in value.items()])
    if isinstance(value, (set, frozenset)):
        return frozenset(value)
    if isinstance(value, Random):
        return value.getstate()
    if hasattr(value, "__qualname__"):
        return str(value.__qualname__)
    if hasattr(value, "__dict__") and not hasattr(value, "__spec__"):
        return type(value).__qualname__, frozen(vars(value), around)
    return repr(value)
