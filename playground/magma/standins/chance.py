"""The `random` that MAGMA's code sees: a generator for each call into it, and not the process's own."""

import random
from collections.abc import Callable
from contextvars import ContextVar
from types import ModuleType
from typing import Any

from playground.magma.standins import like

_source: ContextVar[random.Random | str | int] = ContextVar("MAGMA's generator, or its seed", default=0)


class drawing_from:
    """Inside, MAGMA's code draws from this generator, or from one with this seed."""

    def __init__(self, source: random.Random | str | int) -> None:
        self._given = source

    def __enter__(self) -> None:
        self._token = _source.set(self._given)

    def __exit__(self, *error: object) -> None:
        _source.reset(self._token)


def generator() -> random.Random:
    """Made at the first draw, as most calls make none."""
    if not isinstance(source := _source.get(), random.Random):
        _source.set(source := random.Random(source))
    return source


def random_module() -> ModuleType:
    def drawn(name: str) -> Callable[..., Any]:
        return lambda *arguments, **options: getattr(generator(), name)(*arguments, **options)

    return like(random, **{name: drawn(name) for name in random.__all__ if hasattr(random.Random, name)})
