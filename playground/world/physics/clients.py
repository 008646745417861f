"""Connections to PyBullet: imported late and quietly, and lent to one borrower at a time."""

import os
import re
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Any

MAX_LOANS = 50
"""A reset leaves some 12 KB behind, which only disconnecting frees. So a client is replaced after this many."""

_STDERR = 2
_BANNER = re.compile(rb"pybullet build time: [^\n]*\n")


class Client:
    """PyBullet's functions and constants, bound to a physics server of their own."""

    def __init__(self) -> None:
        self._pybullet = _import_pybullet()
        self._id = self._pybullet.connect(self._pybullet.DIRECT)
        self.loans = 0

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._pybullet, name)
        if callable(found):
            found = partial(found, physicsClientId=self._id)
        setattr(self, name, found)
        return found


class ClientPool:
    """At most `size` clients, each made when it is first needed. Two threads on one client corrupt it silently."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._idle: list[Client] = []
        self._lock = threading.Lock()
        self._permits = threading.Semaphore(size)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(
                before=self._lock.acquire, after_in_parent=self._lock.release, after_in_child=self._forget_borrowers
            )

    @contextmanager
    def borrow(self) -> Iterator[Client]:
        """A client for the caller alone. Waits while all are lent."""
        with self._permits:
            with self._lock:
                client = self._idle.pop() if self._idle else Client()
            try:
                yield client
            finally:
                client.loans += 1
                if client.loans < MAX_LOANS:
                    self._idle.append(client)
                else:
                    client.disconnect()

    def _forget_borrowers(self) -> None:
        """A forked child has none of its parent's other threads, so what they borrowed never comes back."""
        self._permits = threading.Semaphore(self._size)
        self._lock.release()


@cache
def _import_pybullet() -> Any:
    with _without_banner():
        import pybullet
    return pybullet


@contextmanager
def _without_banner() -> Iterator[None]:
    """Hold back standard error, then pass on all but PyBullet's banner, so that other threads lose nothing.

    C code prints the banner, so the descriptor must move: swapping `sys.stderr` would not catch it.
    """
    try:
        original = os.dup(_STDERR)
    except OSError:  # the process has no standard error
        yield
        return
    with os.fdopen(original, "wb") as stderr, tempfile.TemporaryFile() as held_back:
        os.dup2(held_back.fileno(), _STDERR)
        try:
            yield
        finally:
            os.dup2(original, _STDERR)
            held_back.seek(0)
            stderr.write(_BANNER.sub(b"", held_back.read()))
