"""Authors' values as data that can be kept and saved."""

import math
from collections.abc import Iterator, MappingView
from io import IOBase
from itertools import islice
from typing import Any

from pydantic_core import to_jsonable_python

MAX_DEPTH = 32
MAX_VALUES = 100_000


def as_json(value: Any) -> Any:
    """`value` as strict JSON data. An array or a tensor gives its numbers, and an unknown object its type's name.

    NaN and the infinities, which JSON lacks, become "NaN", "Infinity" and "-Infinity".
    """
    return _finite(to_jsonable_python(value, fallback=_stand_in))


def _stand_in(value: Any) -> Any:
    return value.tolist() if hasattr(value, "tolist") else f"<{type(value).__name__}>"


def _finite(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _finite(item) for key, item in data.items()}
    if isinstance(data, list):
        return [_finite(item) for item in data]
    if isinstance(data, float) and not math.isfinite(data):
        return "NaN" if math.isnan(data) else "Infinity" if data > 0 else "-Infinity"
    return data


def settled(value: Any) -> Any:
    """`value` with a list for each dict view and iterator in it. Raises ValueError if it is too large to keep."""
    left = MAX_VALUES

    def visit(part: Any, around: tuple[int, ...]) -> Any:
        nonlocal left
        if (left := left - 1) < 0:
            raise ValueError(f"it holds more than {MAX_VALUES:,} values")
        if isinstance(part, MappingView | Iterator) and not isinstance(part, IOBase):
            part = list(islice(part, left + 1))  # type: ignore[arg-type]
        if not isinstance(part, dict | list | tuple):
            return part
        if id(part) in around:
            raise ValueError(f"it holds a {type(part).__name__} that contains itself")
        if len(around) >= MAX_DEPTH:
            raise ValueError(f"it is nested more than {MAX_DEPTH} levels deep")
        before, inside = list(part.values() if isinstance(part, dict) else part), (*around, id(part))
        after = [visit(item, inside) for item in before]
        if all(new is old for new, old in zip(after, before, strict=True)):
            return part
        if isinstance(part, dict):
            return dict(zip(part, after, strict=True))
        return after if isinstance(part, list) else tuple(after)

    return visit(value, ())
