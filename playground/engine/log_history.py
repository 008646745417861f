"""A run's log entries, shared between its states."""

from collections.abc import Iterator
from dataclasses import dataclass

from playground.contract.logs import Log

_CHUNK = 64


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

    def __iter__(self) -> Iterator[Log]:
        return iter(self._latest if self._earlier is None else self.as_list())

    def __len__(self) -> int:
        return self._length

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LogHistory) and self.as_list() == other.as_list()

    def __repr__(self) -> str:
        return f"LogHistory({self.as_list()!r})"


NO_LOGS = LogHistory()
