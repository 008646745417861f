"""A table of loaded things that any thread may read, even while another is halfway through an author's import."""

import threading
from collections.abc import ItemsView, Iterator, MutableMapping, ValuesView
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

_Value = TypeVar("_Value")


class Registry(MutableMapping[str, _Value]):
    def __init__(self) -> None:
        self._shared: dict[str, _Value] = {}
        self._draft: ContextVar[dict[str, _Value] | None] = ContextVar("draft", default=None)
        self._lock = threading.Lock()

    @contextmanager
    def drafting(self) -> Iterator[None]:
        """Changes inside are this thread's alone. They are published together at the end, and dropped on an error."""
        before = self._shared.copy()
        token = self._draft.set(draft := before.copy())
        try:
            yield
        finally:
            self._draft.reset(token)
        with self._lock:
            kept = {name: value for name, value in self._shared.items() if name in draft or name not in before}
            self._shared = kept | {name: value for name, value in draft.items() if before.get(name) is not value}

    @property
    def _entries(self) -> dict[str, _Value]:
        draft = self._draft.get()
        return self._shared if draft is None else draft

    def __getitem__(self, name: str) -> _Value:
        return self._entries[name]

    def __setitem__(self, name: str, value: _Value) -> None:
        with self._lock:
            self._entries[name] = value

    def __delitem__(self, name: str) -> None:
        with self._lock:
            del self._entries[name]

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries.copy())

    def values(self) -> ValuesView[_Value]:
        return self._entries.copy().values()

    def items(self) -> ItemsView[str, _Value]:
        return self._entries.copy().items()
