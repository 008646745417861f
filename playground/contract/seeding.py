"""Giving a task its seed: in `self.rng`, and in Python's and NumPy's global generators.

Those belong to the whole process, so threads take turns with them. One that is kept waiting tries without.
"""

import random
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

PATIENCE = 0.25
"""Seconds that a build waits for the global generators, which a constructor that hangs would keep."""

_Built = TypeVar("_Built")


@dataclass(eq=False)
class _Build:
    has_generators: bool
    alone: bool = True
    """Whether no other was under way at any time during it."""


current_seed: ContextVar[int] = ContextVar("seed", default=0)
_current_build: ContextVar[_Build | None] = ContextVar("build", default=None)
_generators = threading.RLock()
_under_way: set[_Build] = set()
_seedings = 0


@contextmanager
def seeded(seed: int, *, globally: bool = True) -> Iterator[None]:
    """Give tasks that are built inside this seed. For code that draws only from `self.rng`, it need not be global."""
    token, build = current_seed.set(seed), _current_build.get()
    try:
        if globally and (build is None or build.has_generators):
            with _generators, _seeding_globally(seed):
                yield
        else:
            yield
    finally:
        current_seed.reset(token)


def build_seeded(seed: int, make: Callable[[], _Built]) -> _Built:
    """What `make` gives inside `seeded(seed)`, but without a long wait for a thread that has no bearing on it.

    If builds overlap and either one draws from a global generator, the result is not the seed's, and is made again.
    """
    patience = PATIENCE
    while True:
        with _building(patience) as build, seeded(seed):
            before = _global_state()
            built = make()
            if (build.alone and build.has_generators) or _global_state() == before:
                return built
        patience = -1


@contextmanager
def _building(patience: float) -> Iterator[_Build]:
    build = _Build(_generators.acquire(timeout=patience))
    token = _current_build.set(build)
    _under_way.add(build)
    if len(together := _under_way.copy()) > 1:
        for each in together:
            each.alone = False
    try:
        yield build
    finally:
        _under_way.remove(build)
        _current_build.reset(token)
        if build.has_generators:
            _generators.release()


@contextmanager
def _seeding_globally(seed: int) -> Iterator[None]:
    global _seedings
    numpy, _seedings = sys.modules.get("numpy"), _seedings + 1
    python_state, numpy_state = random.getstate(), numpy and numpy.random.get_state()
    random.seed(seed)
    if numpy:
        numpy.random.seed(seed % 2**32)
    try:
        yield
    finally:
        random.setstate(python_state)
        if numpy:
            numpy.random.set_state(numpy_state)


def _global_state() -> object:
    """Differs after any draw or seeding."""
    numpy = sys.modules.get("numpy")
    _, keys, *position = numpy.random.get_state() if numpy else (None, b"")
    return _seedings, random.getstate(), bytes(keys), position
