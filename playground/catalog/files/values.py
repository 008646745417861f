"""Reading nodes as the types that parameters declare. That is why an unquoted `no` or `2` can stay text."""

import dataclasses
import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from playground.catalog.files.nodes import FileNode, duplicate
from playground.catalog.files.text import FileError
from playground.contract.arguments import REQUIRED, ArgumentError, Parameter, parameters_of
from playground.contract.errors import ScenarioError, suggest
from playground.contract.specs import MAGMA_TAG, Spec, Specified, find_class, our_arguments
from playground.world.geometry import COLORS
from playground.world.kinds import TRUTHS, StateValue
from playground.world.things import TABLE

NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,99})(\.[0-9]+)?([eE][-+]?[0-9]+)?")

_NULLS = ("", "~", "null", "Null", "NULL")
_SCENE_WORDS = {TABLE, *COLORS, *(f"{color}_tray" for color in COLORS)}
_TEXT_PARAMETERS = ("answer", "instruction", "question")
"""Read as text where a constructor gives no type."""


def read(node: FileNode, kind: Any, what: str) -> Any:
    """`node` as plain data that suits the annotation `kind`. `what` names it in errors."""
    bare = get_args(kind)[0] if get_origin(kind) is Annotated else kind
    if bare == StateValue:
        return _state_value(node, what)
    if get_origin(bare) in (Union, UnionType):
        return _one_of(node, get_args(bare), what)
    origin, inner = get_origin(bare) or bare, get_args(bare)
    if origin is Literal:
        return _choice(node, inner, what)
    if origin is Any or not isinstance(origin, type):
        return untyped(node, what)
    if issubclass(origin, Enum):
        return _choice(node, [member.value for member in origin], what)
    if origin in (str, int, float, bool):
        return _scalar(node, origin, kind, what)
    if issubclass(origin, Specified):
        return read_spec(node, origin, what)
    if issubclass(origin, BaseModel) or dataclasses.is_dataclass(origin):
        return read_fields(node, _fields_of(origin), what)
    if issubclass(origin, Mapping):
        item = inner[1] if inner else Any
        entries = _entries(node, what, str if item is Any else _scene_word)
        return {key: read(value, item, f"{what}.{key}") for key, value in entries.items()}
    if issubclass(origin, Iterable):
        if origin is tuple and inner and inner[-1] is not ...:
            if len(given := items(node, what)) != len(inner):
                raise FileError(node.line, f"{what} must be a list of {len(inner)} values, not {len(given)}.")
            return [read(item, each, what) for item, each in zip(given, inner, strict=True)]
        return [read(item, inner[0] if inner else Any, what) for item in items(node, what)]
    return untyped(node, what)


def read_spec(node: FileNode, family: type[Specified], what: str) -> Spec:
    if isinstance(node.value, dict) and MAGMA_TAG in node.value and "spec" in node.value:
        node = node.value["spec"]
    given = known_entries(node, [Parameter("type"), Parameter("arguments", default=None)], what)
    name = read(given["type"], str, "type").strip()
    try:
        cls = find_class(name, family)
    except ScenarioError as error:
        raise FileError(given["type"].line, str(error)) from None
    arguments = given.get("arguments", FileNode(node.line, {}))
    if isinstance(arguments.value, dict):
        arguments = FileNode(arguments.line, our_arguments(name, cls, arguments.value))
    return {"type": name, "arguments": read_fields(arguments, parameters_of(cls), cls.__name__)}


def read_fields(node: FileNode, parameters: Sequence[Parameter], what: str) -> dict[str, Any]:
    kinds = {parameter.name: _kind_of(parameter) for parameter in parameters}
    return {name: read(value, kinds[name], name) for name, value in known_entries(node, parameters, what).items()}


def known_entries(node: FileNode, parameters: Sequence[Parameter], what: str) -> dict[str, FileNode]:
    """A mapping's values under the parameters' names, whatever the letter case of its keys."""
    names = [parameter.name for parameter in parameters]
    spellings = {folded(name): name for name in names}
    entries = _entries(node, what, lambda key: key if key in names else spellings.get(folded(key), key))
    for key, value in entries.items():
        if key not in names:
            advice = suggest(key, names) if names else "It takes none."
            if value.value == "" and " " in key:
                advice = "Between braces, put text that holds a comma in quotes."
            raise FileError(value.key_line, f'{what} has no key "{key:.80}". {advice}')
    for parameter in parameters:
        if parameter.required and parameter.name not in entries:
            raise FileError(node.line, f'{what} needs the key "{parameter.name}".')
    return entries


def items(node: FileNode, what: str) -> list[FileNode]:
    if isinstance(node.value, dict) and MAGMA_TAG in node.value and "value" in node.value:
        node = node.value["value"]
    if is_null(node):
        return []
    if not isinstance(node.value, list):
        raise FileError(node.line, f"{what} must be a list, as in [a, b] or one item a line after a dash.")
    return node.value


def is_null(node: FileNode) -> bool:
    return not node.quoted and node.value in _NULLS


def _entries(node: FileNode, what: str, spelling: Callable[[str], str]) -> dict[str, FileNode]:
    if is_null(node):
        return {}
    if not isinstance(node.value, dict):
        raise FileError(node.line, f"{what} must be a mapping, as in {{key: value}} or one key: value a line.")
    entries: dict[str, FileNode] = {}
    for written, value in node.value.items():
        if (key := spelling(written)) in entries:
            raise duplicate(written, value.key_line, entries[key].key_line)
        entries[key] = value
    return entries


def folded(key: str) -> str:
    return re.sub(r"[-_\s]", "", key.casefold())


def _scene_word(key: str) -> str:
    return word if (word := key.strip().lower()) in _SCENE_WORDS else key


def _kind_of(parameter: Parameter) -> Any:
    if parameter.annotation is not Any:
        return parameter.annotation
    if isinstance(parameter.default, bool):
        return bool | None
    textual = isinstance(parameter.default, str) or parameter.name in _TEXT_PARAMETERS
    return str | object | None if textual else Any


def _fields_of(record: type) -> Sequence[Parameter]:
    if not issubclass(record, BaseModel):
        return parameters_of(record)
    return [
        Parameter(name, info.rebuild_annotation(), REQUIRED if info.is_required() else None)
        for name, info in record.model_fields.items()
    ]


def _one_of(node: FileNode, kinds: Sequence[Any], what: str) -> Any:
    if NoneType in kinds and is_null(node):
        return None
    if isinstance(node.value, str) and node.quoted and str in kinds:
        return node.value
    failures = []
    for kind in kinds:
        try:
            if kind is not NoneType:
                return read(node, kind, what)
        except FileError as error:
            failures.append(error)
    if NoneType in kinds and node.value in ("none", "None"):
        return None
    raise failures[0]


def _state_value(node: FileNode, what: str) -> StateValue:
    """True, false, a whole number or text. Only without quotes are yes, no, on and off taken for true and false."""
    text = _text(node, what).strip()
    if text.lower() in (("true", "false") if node.quoted else TRUTHS):
        return TRUTHS[text.lower()]
    whole = re.fullmatch(r"(-?(?:0|[1-9][0-9]{0,17}))(\.0*)?", text)
    return int(whole[1]) if whole else text


def _text(node: FileNode, what: str) -> str:
    if not isinstance(node.value, str):
        shape = "list" if isinstance(node.value, list) else "mapping"
        raise FileError(node.line, f"{what} must be one value, not a {shape}. Put text with : [ or {{ in quotes.")
    if is_null(node):
        advice = f' For text, write "{node.value}" in quotes.' if node.value else ""
        raise FileError(node.line, f"{what} needs a value.{advice}")
    return node.value


def _scalar(node: FileNode, origin: type, kind: Any, what: str) -> Any:
    text = _text(node, what)
    try:
        value = _converter(kind).convert(text if origin is str else text.strip())
    except ArgumentError as error:
        raise FileError(node.line, f"{what}{error}") from None
    return _finite(value, node, what)


def _converter(kind: Any) -> Parameter:
    """Building one costs far more than using it, so each is kept, if its annotation can be hashed."""
    try:
        return _kept_converter(kind)
    except TypeError:
        return Parameter("", kind)


@lru_cache(maxsize=256)
def _kept_converter(kind: Any) -> Parameter:
    return Parameter("", kind)


def _finite(value: Any, node: FileNode, what: str) -> Any:
    if isinstance(value, float) and not math.isfinite(value):
        raise FileError(node.line, f"{what} must be a finite number, not {node.value!s:.80}.")
    return value


def _choice(node: FileNode, options: Sequence[Any], what: str) -> Any:
    text = _text(node, what).strip()
    spellings = {str(option).casefold(): option for option in options} | {str(option): option for option in options}
    for spelling in (text, text.casefold(), text.removesuffix(".0")):
        if spelling in spellings:
            return spellings[spelling]
    raise FileError(node.line, f'{what} cannot be "{text:.80}". {suggest(text, map(str, options))}')


def untyped(node: FileNode, what: str, *, specs: bool = True) -> Any:
    """With no type to go by, only JSON's own spellings are numbers and booleans."""
    match node.value:
        case list():
            return [untyped(item, what, specs=specs) for item in node.value]
        case dict() if specs and node.value.keys() in ({"type", "arguments"}, {MAGMA_TAG, "spec"}):
            return read_spec(node, Specified, what)
        case dict():
            return {key: untyped(item, what, specs=specs) for key, item in node.value.items()}
        case str() if not node.quoted and (number := NUMBER.fullmatch(node.value)):
            return _finite(float(number[0]), node, what) if number[2] or number[3] else int(number[0])
        case str() if not node.quoted and node.value.lower() in ("true", "false"):
            return node.value.lower() == "true"
    return None if is_null(node) else node.value
