"""Turning stages, goals, instructions, transitions and faults into plain data and back.

A spec names a class that is already loaded. Reading one never imports anything.
"""

import dataclasses
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum
from typing import Any, Self, TypeVar

from playground.contract.arguments import ArgumentError, bind, parameters_of
from playground.contract.errors import DeclarationError, ScenarioError, UnsavableError, suggest
from playground.contract.registry import Registry
from playground.world.record import Record

Spec = dict[str, Any]
"""`{"type": "module:Class", "arguments": {...}}`."""

LOADED: Registry[type["Specified"]] = Registry()
"""Every class that a spec may name, by `module:Class`. Loading a module again replaces its entries."""

MAGMA_TAG = "__magma_type__"
"""Marks the wrapper that MAGMA saves around an instruction, a transition or a tuple."""
_MAGMA_ONLY = ("thresh", "timestamp", "has_constraint")
_MAGMA_RENAMED = {"btn": "button"}

_preferred: ContextVar[str] = ContextVar("preferred package", default="playground.contract")
_Family = TypeVar("_Family", bound="Specified")
_Any = TypeVar("_Any")


class Specified:
    """Something that can be saved as its class's name and its constructor's arguments."""

    def __init_subclass__(cls) -> None:
        LOADED[type_name(cls)] = cls

    def to_spec(self) -> Spec:
        return {"type": type_name(type(self)), "arguments": _encode(self._to_spec_arguments(), type(self).__name__)}

    @classmethod
    def from_spec(cls, spec: Mapping[str, Any]) -> Self:
        """Build what `spec` describes, which must be this class or a subclass."""
        if not is_spec(spec):
            raise ScenarioError(f'a spec has a "type" and a mapping of "arguments", unlike {spec!r:.80}.')
        found = find_class(spec["type"], cls)
        try:
            return found(**unpack(spec, found)[1])
        except ArgumentError as error:
            raise DeclarationError(found.__name__, str(error)) from None

    def _to_spec_arguments(self) -> dict[str, Any]:
        """The constructor's arguments. By default, the attributes of the same names."""
        try:
            return {parameter.name: getattr(self, parameter.name) for parameter in parameters_of(type(self))}
        except AttributeError as error:
            raise UnsavableError(
                type(self).__name__,
                f'it does not keep its argument "{error.name}". '
                f"Store it as self.{error.name}, or define _to_spec_arguments().",
            ) from None


def type_name(cls: type) -> str:
    return f"{cls.__module__}:{cls.__name__}"


@contextmanager
def preferring(package: str) -> Iterator[None]:
    """Let a bare class name mean the class in `package`, where several loaded classes share that name."""
    token = _preferred.set(package)
    try:
        yield
    finally:
        _preferred.reset(token)


def is_inside(module: str, package: str) -> bool:
    return f"{module}.".startswith(f"{package}.")


def find_class(name: str, family: type[_Family]) -> type[_Family]:
    """The loaded class called `module:Class` or `Class`. A module that is not loaded is ignored."""
    exact = LOADED.get(name)
    if exact and issubclass(exact, family):
        return exact
    loaded = LOADED.values()
    named = [cls for cls in loaded if cls.__name__ == name.rpartition(":")[2]]
    if named and not any(issubclass(cls, family) for cls in named):
        raise ScenarioError(f'the type "{named[0].__name__}" does not belong here: it is no {family.__name__}.')
    return choose_class(name, [cls for cls in loaded if issubclass(cls, family)])


def choose_class(name: str, members: Sequence[type[_Any]]) -> type[_Any]:
    """The member that `name` means: an exact match, or the one in the preferred package, or ours, or the only one."""
    bare = name.rpartition(":")[2]
    named = [cls for cls in members if type_name(cls) == name] or [cls for cls in members if cls.__name__ == bare]
    if not named:
        offered = sorted({cls.__name__ for cls in members if not cls.__name__.startswith(("Base", "_"))})
        problem = "is one of MAGMA's that is not offered here" if name.startswith("magma_") else "is not loaded"
        raise ScenarioError(f'the type "{bare:.80}" {problem}. {suggest(bare, offered)}')
    for package in (_preferred.get(), "playground.contract", "playground"):
        if inside := [cls for cls in named if is_inside(cls.__module__, package)]:
            named = inside
            break
    if len({getattr(sys.modules.get(cls.__module__), "__file__", cls) for cls in named}) > 1:
        raise ScenarioError(f'the type "{bare}" is ambiguous. Write one of: {", ".join(map(type_name, named))}.')
    return named[0]


def unpack(spec: Mapping[str, Any], cls: type) -> tuple[dict[str, Any], dict[str, Any]]:
    """A spec's arguments for `cls`: as plain data, and as its constructor gets them."""
    written = our_arguments(spec["type"], cls, _unwrapped(spec.get("arguments", {})))
    return written, bind(parameters_of(cls), _decode_each(written))


def our_arguments(name: str, cls: type, arguments: Mapping[str, _Any]) -> dict[str, _Any]:
    """In a spec that MAGMA saved, rename or drop the arguments that our class of that name does not take."""
    if not name.startswith("magma_"):
        return dict(arguments)
    ours = {parameter.name for parameter in parameters_of(cls)}
    kept = {key: value for key, value in arguments.items() if key in ours or key not in _MAGMA_ONLY}
    return {key if key in ours else _MAGMA_RENAMED.get(key, key): value for key, value in kept.items()}


def _unwrapped(value: Any) -> Any:
    if isinstance(value, Mapping):
        inside = {key: _unwrapped(item) for key, item in value.items()}
        return inside.get("spec", inside.get("value", inside)) if MAGMA_TAG in value else inside
    return [_unwrapped(item) for item in value] if isinstance(value, list) else value


def is_spec(value: object) -> bool:
    return (
        isinstance(value, Mapping)
        and isinstance(value.get("type"), str)
        and isinstance(value.get("arguments", {}), Mapping)
        and value.keys() <= {"type", "arguments"}
    )


def _encode(value: Any, owner: str) -> Any:
    match value:
        case Specified():
            return value.to_spec()
        case Record():
            return value.model_dump(mode="json")
        case Enum():
            return _encode(value.value, owner)
        case _ if dataclasses.is_dataclass(value):
            return {field.name: _encode(getattr(value, field.name), owner) for field in dataclasses.fields(value)}
        case Mapping():
            return {str(key): _encode(item, owner) for key, item in value.items()}
        case list() | tuple():
            return [_encode(item, owner) for item in value]
        case str() | int() | float() | None:
            return value
    raise UnsavableError(
        owner,
        f"its arguments hold a {type(value).__name__}. "
        "Have _to_spec_arguments() return only text, numbers, lists, dicts and things with to_spec().",
    )


def _decode_each(values: Mapping[str, Any]) -> dict[str, Any]:
    return {key: _decode(item) for key, item in values.items()}


def _decode(value: Any) -> Any:
    if is_spec(value) and "arguments" in value:
        return Specified.from_spec(value)
    if isinstance(value, Mapping):
        return _decode_each(value)
    return [_decode(item) for item in value] if isinstance(value, list) else value
