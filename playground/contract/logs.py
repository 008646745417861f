"""The entries that tools leave for log verifiers."""

import json
from contextvars import ContextVar
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, Literal

from playground.contract.errors import ScenarioError
from playground.contract.plain_data import as_json, settled

_UNCHANGING = frozenset({str, int, float, bool, type(None)})
_copies: ContextVar[dict[int, Any] | None] = ContextVar("copies of log contents", default=None)


class copying_contents:
    """Inside, a log's content is copied when it is first read. A verifier may change what it reads, at no cost to
    the run, and pays nothing for the entries that it leaves alone."""

    def __enter__(self) -> None:
        self._token = _copies.set({})

    def __exit__(self, *_: object) -> None:
        _copies.reset(self._token)


class _Content:
    """The field `Log.content`, which has no default."""

    def __get__(self, log: "Log | None", _: type) -> Any:
        if log is None:
            raise AttributeError("content")
        content = log.__dict__["content"]
        if type(content) in _UNCHANGING or (copies := _copies.get()) is None:
            return content
        return deepcopy(content, copies)

    def __set__(self, log: "Log", content: Any) -> None:
        log.__dict__["content"] = content


@dataclass(frozen=True)
class Log:
    content: Any = _Content()
    """Anything that can be copied. A dict's view or an iterator is kept as a list."""
    action: Literal["ADD", "REMOVE"] | None = None
    """Edits the agent's attributes. `content` is then `(attribute, value)`, and the stage must be additive."""
    function: str = ""
    """The tool's name, stamped by the runtime."""
    stage_id: int = -1
    """The index of the stage that was active, stamped by the runtime. -1 outside any stage."""

    def __post_init__(self) -> None:
        content = _keepable(vars(self)["content"])
        object.__setattr__(self, "content", content)
        if self.action not in (None, "ADD", "REMOVE"):
            raise ScenarioError(f'a Log\'s action is "ADD", "REMOVE" or None, not {self.action!r}.')
        if self.action and not (
            isinstance(content, tuple | list) and len(content) == 2 and isinstance(content[0], str)
        ):
            raise ScenarioError(f"a Log with an action holds (attribute, value), not {content!r:.80}.")

    def to_string(self) -> str:
        """For a verifier's prints, under MAGMA's name for it."""
        return f"stage {self.stage_id}: {self.function} logged {self.content!r}, with the action {self.action}"


def _keepable(content: Any) -> Any:
    """`content`, once it is known that a run can copy it and save it."""
    if content is None or (type(content) is str and content.isascii()):
        return content
    try:
        content = settled(content)
        deepcopy(content)
        json.dumps(as_json(content), ensure_ascii=False).encode()
    except (TypeError, ValueError, RecursionError) as error:
        raise ScenarioError(
            f"this Log's content cannot be kept: {error}. Log text, numbers, lists and dicts."
        ) from error
    return content
