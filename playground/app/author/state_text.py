"""States as they are typed into a form: `dirty: false, size: 2`."""

import json
import re
from collections.abc import Mapping

from playground.world.kinds import StateValue


def state_text(value: StateValue | None) -> str:
    return json.dumps(value) if isinstance(value, bool) else "" if value is None else str(value)


def read_state(text: str) -> StateValue:
    word = text.strip()
    return int(word) if re.fullmatch(r"-?[0-9]{1,18}", word) else {"true": True, "false": False}.get(word.lower(), word)


def states_text(states: Mapping[str, StateValue] | None) -> str:
    return ", ".join(f"{state}: {state_text(value)}" for state, value in (states or {}).items())


def read_states(text: str) -> dict[str, StateValue] | None:
    """A state with no value is true."""
    pairs = (entry.partition(":") for entry in text.split(",") if entry.strip())
    return {state.strip(): read_state(value.strip() or "true") for state, _, value in pairs} or None
