"""States as they are typed into a form: `dirty: false, size: 2`. A value means what it does in a scenario file."""

import json
import re
from collections.abc import Mapping

from playground.world.kinds import TRUTHS, StateValue

_ENTRY = re.compile(r"""([^,:=]+)(?:[:=]\s*("[^"]*"|'[^']*'|[^,]*))?""")


def state_text(value: StateValue | None) -> str:
    if isinstance(value, str) and ("," in value or read_state(value) != value):
        return f'"{value}"'
    return json.dumps(value) if isinstance(value, bool) else "" if value is None else str(value)


def read_state(text: str) -> StateValue:
    word = text.strip()
    if quoted := re.fullmatch(r"""(["'])(.*)\1""", word):
        return quoted[2]
    return int(word) if re.fullmatch(r"-?(0|[1-9][0-9]{0,17})", word) else TRUTHS.get(word.lower(), word)


def states_text(states: Mapping[str, StateValue] | None) -> str:
    return ", ".join(f"{state}: {state_text(value)}" for state, value in (states or {}).items())


def read_states(text: str) -> dict[str, StateValue] | None:
    """A state with no value is true."""
    pairs = _ENTRY.findall(text.strip().removeprefix("{").removesuffix("}"))
    return {state.strip(): read_state(value.strip() or "true") for state, value in pairs if state.strip()} or None
