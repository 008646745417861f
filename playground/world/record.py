"""The bases of every record that is saved, sent or typed."""

from functools import cache
from typing import Any, Self

from pydantic import BaseModel, ConfigDict

NOT_IN_KEY = object()
"""Marks, through `Annotated`, a field that makes no difference to a situation: an exact pose, or a look."""


class Record(BaseModel):
    """Frozen data that refuses unknown fields."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed, and not validated again."""
        return self.model_copy(update=changes)


class KeyedRecord(Record):
    """A part of a scene. Each field counts towards `Scene.key` unless it is marked `NOT_IN_KEY`."""

    __slots__ = ("_key",)  # A slot is left out of copies, comparisons and dumps.

    @property
    def key(self) -> str:
        try:
            key: str = object.__getattribute__(self, "_key")
        except AttributeError:
            key = self.model_dump_json(include=_fields_in_key(type(self)), warnings=False)
            object.__setattr__(self, "_key", key)
        return key

    def __hash__(self) -> int:
        return hash(self.key)


@cache
def _fields_in_key(cls: type[BaseModel]) -> set[str]:
    return {name for name, field in cls.model_fields.items() if NOT_IN_KEY not in field.metadata}
