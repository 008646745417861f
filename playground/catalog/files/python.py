"""A scenario file's data as a Python preset. Every value goes through `repr`, so text can never become code."""

import dataclasses
import keyword
import re
import sys
import unicodedata
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Any

from pydantic import BaseModel

import playground
from playground.catalog.importer import PREFIX
from playground.catalog.scenario_file import FileTask
from playground.contract.errors import ScenarioError
from playground.contract.specs import Specified, find_class, is_inside, is_spec, preferring, unpack
from playground.contract.tasks import BaseTask, InitializationParameters, SituationInit

WIDTH = 120
INDENT = "    "


@dataclasses.dataclass(frozen=True)
class _Code:
    """An expression. Its `parts` go on one line between `start` and `end`, or else each on its own."""

    start: str
    parts: Sequence["_Code"] = ()
    end: str = ""

    def after(self, prefix: str) -> "_Code":
        return _Code(prefix + self.start, self.parts, self.end)

    def flat(self) -> str:
        return self.start + ", ".join(part.flat() for part in self.parts) + self.end

    def lines(self, depth: int, comma: str = "") -> list[str]:
        margin = INDENT * depth
        if len(line := margin + self.flat() + comma) <= WIDTH or not self.parts:
            return [line]
        inside = [line for part in self.parts for line in part.lines(depth + 1, ",")]
        return [margin + self.start, *inside, margin + self.end.removeprefix(",") + comma]


def class_name(data: Mapping[str, Any]) -> str:
    """The name of the preset that `to_python` writes."""
    letters = unicodedata.normalize("NFKD", str(data.get("name", ""))).encode("ascii", "ignore").decode()
    name = "".join(word[0].upper() + word[1:] for word in re.findall(r"[A-Za-z0-9]+", letters))[:60]
    return name if name.isidentifier() and not keyword.iskeyword(name) else f"Scenario{name}"


def to_python(data: Mapping[str, Any]) -> str:
    """Raises ScenarioError if the data's stages cannot be built."""
    task = FileTask(data)
    with preferring(task.get_environment().package):
        return _Writer(class_name(data)).module(task, data.get("stages", []))


class _Writer:
    def __init__(self, preset: str) -> None:
        self.preset = preset
        self.imported: dict[type, str] = {}

    def module(self, task: FileTask, specs: Sequence[Any]) -> str:
        base = self.name(BaseTask)
        settings = [_literal(task.name).after("name = ")] if task.name else []
        settings.append(_literal(task.get_environment().id).after("environment = "))
        if task.Tools_cls:
            settings.append(_Code(f"Tools_cls = {self.name(task.Tools_cls)}"))
        if task.free_play:
            settings.append(_Code("free_play = True"))
        steps = [_Code("super().__init__()")]
        if scene := task.initialization_parameters.env_options:
            steps.append(
                self.call(InitializationParameters, env_options=scene).after("self.initialization_parameters = ")
            )
        if task.situation_init != SituationInit({}):
            stated = {key: value for key, value in vars(task.situation_init).items() if value is not None}
            steps.append(self.call(SituationInit, **stated).after("self.situation_init = "))
        steps.append(
            _Code(
                "self.stages = [",
                [self.spec(spec, type(stage)) for spec, stage in zip(specs, task.stages, strict=True)],
                "]",
            )
        )
        lines = [
            *self.imports(),
            "",
            "",
            f"class {self.preset}({base}):",
            *([INDENT + _docstring(task.description), ""] if task.description else []),
            *(line for setting in settings for line in setting.lines(1)),
            "",
            f"{INDENT}def __init__(self) -> None:",
            *(line for step in steps for line in step.lines(2)),
        ]
        return "\n".join(lines) + "\n"

    def call(self, cls: type, **arguments: Any) -> _Code:
        return _Code(f"{self.name(cls)}(", [self.value(x, x).after(f"{key}=") for key, x in arguments.items()], ")")

    def spec(self, spec: Mapping[str, Any], family: type[Specified] = Specified) -> _Code:
        cls = find_class(spec["type"], family)
        written, built = unpack(spec, cls)
        parts = [self.value(written[key], value).after(f"{key}=") for key, value in built.items()]
        return _Code(f"{self.name(cls)}(", parts, ")")

    def value(self, written: Any, built: Any) -> _Code:
        """Code for `built`, an argument as its constructor gets it, which the data gives as `written`."""
        if isinstance(built, Specified) and is_spec(written):
            return self.spec(written)
        if isinstance(built, Enum):
            return _Code(f"{self.name(type(built))}.{built.name}")
        if isinstance(built, BaseModel) or dataclasses.is_dataclass(built):
            stated = [key for key, item in written.items() if item is not None or not _is_optional(built, key)]
            parts = [self.value(written[key], getattr(built, key)).after(f"{key}=") for key in stated]
            return _Code(f"{self.name(type(built))}(", parts, ")")
        if isinstance(built, Mapping):
            pairs = zip(written.values(), built.items(), strict=True)
            return _Code("{", [self.value(x, item).after(f"{_literal(key).start}: ") for x, (key, item) in pairs], "}")
        if isinstance(built, list | tuple):
            parts = [self.value(*pair) for pair in zip(written, built, strict=True)]
            return (
                _Code("[", parts, "]")
                if isinstance(built, list)
                else _Code("(", parts, ",)" if len(parts) == 1 else ")")
            )
        if isinstance(built, set | frozenset):
            return _Code(f"{type(built).__name__}([", [_literal(item) for item in written], "])")
        return _literal(built)

    def name(self, cls: type) -> str:
        """What the file calls a class: its own name, unless that is taken."""
        if cls not in self.imported:
            name = cls.__name__
            while name in (self.preset, *self.imported.values()):
                name += "_"
            self.imported[cls] = name
        return self.imported[cls]

    def imports(self) -> list[str]:
        by_module: dict[str, list[str]] = {}
        for cls, name in self.imported.items():
            by_module.setdefault(home_of(cls), []).append(name if name == cls.__name__ else f"{cls.__name__} as {name}")
        lines = []
        for module, names in sorted(by_module.items()):
            if is_inside(module, PREFIX):
                lines.append(f"# Give the scenario {module.split('.')[1]} with --scenarios too.")
            lines += import_lines(module, names)
        return lines


def import_lines(module: str, names: Sequence[str]) -> list[str]:
    line = f"from {module} import {', '.join(sorted(names))}"
    if len(line) <= WIDTH:
        return [line]
    return [f"from {module} import (", *(f"{INDENT}{name}," for name in sorted(names)), ")"]


def home_of(cls: type) -> str:
    """The shortest module that offers a class."""
    parts = cls.__module__.split(".")
    for module in (playground.__name__, *(".".join(parts[:end]) for end in range(1, len(parts) + 1))):
        offered = vars(sys.modules[module]).get(cls.__name__) if module in sys.modules else None
        if offered is cls and all(part.isidentifier() for part in module.split(".")):
            return module
    raise ScenarioError(f"{cls.__name__} cannot be imported from {cls.__module__}, so no Python can be written.")


def _is_optional(record: object, field: str) -> bool:
    return isinstance(record, BaseModel) and type(record).model_fields[field].default is None


def _literal(value: Any) -> _Code:
    if not isinstance(value, str | int | float | None):
        raise ScenarioError(f"a {type(value).__name__} cannot be written as Python.")
    text = repr(value)
    return _Code(f'"{text[1:-1]}"' if isinstance(value, str) and '"' not in value else text)


def _docstring(text: str) -> str:
    return f'"""{text}"""' if text.isprintable() and not set(text) & set('"\\') else repr(text)
