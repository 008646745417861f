"""A run's log entries, shared between its states."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from inspect import ismethoddescriptor
from typing import Any, SupportsIndex

from playground.contract.logs import Log

_CHUNK = 64
LONG = 256


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class LogHistory:
    """An immutable sequence. One more entry copies at most a short chunk, however many there are."""

    _earlier: "LogHistory | None" = None
    _latest: tuple[Log, ...] = ()
    _length: int = 0

    def with_entry(self, log: Log) -> "LogHistory":
        if len(self._latest) < _CHUNK:
            return LogHistory(self._earlier, (*self._latest, log), self._length + 1)
        return LogHistory(self, (log,), self._length + 1)

    def as_list(self) -> list[Log]:
        """A new list, oldest first."""
        chunks, logs = [self], list[Log]()
        while (earlier := chunks[-1]._earlier) is not None:
            chunks.append(earlier)
        for chunk in reversed(chunks):
            logs += chunk._latest
        return logs

    def for_verifier(self) -> list[Log]:
        """A list of the verifier's own. A long one is filled only if it is needed, so a step does not pay for it."""
        return self.as_list() if self._length < LONG else _UnfilledList(self)

    def __iter__(self) -> Iterator[Log]:
        return iter(self._latest if self._earlier is None else self.as_list())

    def __len__(self) -> int:
        return self._length

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LogHistory) and self.as_list() == other.as_list()

    def __repr__(self) -> str:
        return f"LogHistory({self.as_list()!r})"


NO_LOGS = LogHistory()


class _UnfilledList(list[Log]):
    """It knows its length and its latest entries. Any other use fills it, and makes it a `_FilledList`."""

    def __init__(self, history: LogHistory) -> None:
        self._history = history

    def __len__(self) -> int:
        return len(self._history)

    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        if isinstance(index, int) and -len(self._history._latest) <= index < 0:
            return self._history._latest[index]
        return _filled(self)[index]

    def __radd__(self, other: list[Log]) -> Any:
        return other + _filled(self)

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        return list, (self._history.as_list(),)


class _FilledList(list[Log]):
    pass


def _filled(value: Any) -> Any:
    if type(value) is _UnfilledList:
        history, value.__class__ = vars(value).pop("_history"), _FilledList  # type: ignore[assignment]
        value.extend(history.as_list())
    return value


def _after_filling(method: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *arguments, **options: method(*map(_filled, arguments), **options)


for _name, _method in vars(list).items():
    if ismethoddescriptor(_method) and _name not in {*vars(_UnfilledList), "__getattribute__", "__class_getitem__"}:
        setattr(_UnfilledList, _name, _after_filling(_method))
