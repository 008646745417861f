"""The base of the stored models, and how live records become them and come back: by their fields' names."""

import json
from collections.abc import Collection
from functools import cache
from typing import Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

Data = dict[str, Any]
"""A stored model as plain data."""

_Live = TypeVar("_Live", bound=BaseModel)


class DamagedError(ValueError):
    """Stored data cannot be what a run wrote. The message is a clause that says where and why."""


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False, from_attributes=True)

    @classmethod
    def write(cls, live: object) -> Data:
        return cls.model_validate(live).model_dump(exclude_defaults=True)

    @classmethod
    def read(cls, data: object, live: type[_Live]) -> _Live:
        """Raises ValidationError."""
        return cls.model_validate(data).to(live)

    def to(self, live: type[_Live]) -> _Live:
        return live.model_validate(self, from_attributes=True)

    @classmethod
    def changes(cls, before: object | None, after: object) -> Data:
        """The fields in which two live records differ. With no `before`, that is the whole of `after`."""
        if before is None:
            return cls.write(after)
        changed = [name for name in cls.model_fields if not same(getattr(before, name), getattr(after, name))]
        if not changed:
            return {}
        stored = cls._with({name: getattr(after, name) for name in changed}, before)
        dumped = stored.model_dump(include=set(changed), exclude_defaults=True)
        return {name: dumped.get(name, getattr(stored, name)) for name in changed}

    @classmethod
    def changed(cls, before: _Live | None, changes: Data, live: type[_Live], **more: Any) -> _Live:
        """`before` with `changes` made, sharing all else with it. `more` are live fields that are stored elsewhere."""
        if before is not None and not changes:
            return before.model_copy(update=more) if more else before
        read = live.model_validate({**vars(cls._with(changes, before)), **more}, from_attributes=True)
        if before is None:
            return read
        new = {name: getattr(read, name) for name in changes if not same(getattr(before, name), getattr(read, name))}
        return before.model_copy(update=new | more) if new or more else before

    @classmethod
    def _with(cls, fields: Data, rest: object | None) -> Self:
        """A model in which only `fields` count. `rest` supplies the others that it cannot do without."""
        return cls.model_validate({name: getattr(rest, name) for name in _required(cls) if rest is not None} | fields)


@cache
def _required(cls: type[Stored]) -> Collection[str]:
    return [name for name, field in cls.model_fields.items() if field.is_required()]


def same(one: object, other: object) -> bool:
    """Equal, and in a mapping written alike too: there, order counts, and 1 is not True."""
    return one is other or (one == other and (not isinstance(one, dict) or repr(one) == repr(other)))


def to_json(data: Any) -> str:
    """Unlike Pydantic's writer, this keeps whatever was typed: half a surrogate pair, or an infinite argument."""
    return json.dumps(data, separators=(",", ":"), default=str, skipkeys=True)


def first_mistake(error: ValidationError) -> str:
    mistake = error.errors(include_url=False, include_input=False)[0]
    where = ".".join(map(str, mistake["loc"]))
    return f"{where or 'the data'!a:.100} is wrong ({mistake['msg']:.120})"
