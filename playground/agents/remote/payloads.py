"""Reading a server's JSON into data that is safe to store, show and send back."""

import json
import math
from collections.abc import Sequence
from typing import Any

from pydantic import ConfigDict

from playground.world.record import Record

MAX_DEPTH = 40
MAX_CALLS = 128
"""In one reply."""
HIDDEN = "[hidden]"
SHORTEST_SECRET = 8
"""A shorter key is a stand-in such as `x` or `ollama`, and hiding it would garble replies."""


class Payload(Record):
    """A part of a reply. Servers add fields of their own."""

    model_config = ConfigDict(extra="ignore")


def read_json(text: str | bytes, secrets: Sequence[str] = ()) -> Any:
    """Raises ValueError, with a clause that says why."""
    try:
        return _cleaned(json.loads(text), secrets, MAX_DEPTH)
    except RecursionError:
        raise ValueError(f"it is nested more than {MAX_DEPTH} deep") from None


def without(secrets: Sequence[str], text: str) -> str:
    for secret in secrets:
        if len(secret) >= SHORTEST_SECRET:
            text = text.replace(secret, HIDDEN)
    return text


def _cleaned(value: Any, secrets: Sequence[str], room: int) -> Any:
    if room < 0:
        raise RecursionError
    match value:
        case str():
            return without(secrets, value.encode(errors="replace").decode())
        case float() if not math.isfinite(value):
            raise ValueError("it holds a number that is not finite")
        case list():
            return [_cleaned(item, secrets, room - 1) for item in value]
        case dict():
            return {_cleaned(key, secrets, room): _cleaned(item, secrets, room - 1) for key, item in value.items()}
    return value
