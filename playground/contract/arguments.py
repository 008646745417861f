"""Reading a function's parameters, and checking given arguments against them.

Tools, skills, presets and specs all go through here, so forms and error messages agree.
"""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from pydantic import ConfigDict, TypeAdapter, ValidationError

from playground.contract.errors import ScenarioError, suggest
from playground.world.errors import SceneError
from playground.world.scene import Scene
from playground.world.things import TABLE

REQUIRED: Any = inspect.Parameter.empty


class ArgumentError(ScenarioError):
    """Arguments do not fit the parameters. `path` leads to the value at fault, as in `("items", "jam", "at")`."""

    def __init__(self, message: str, path: tuple[str, ...] = ()) -> None:
        super().__init__(message)
        self.path = path


@dataclass(frozen=True, eq=False)
class Choices:
    """Marks a parameter, through `Annotated`, with the values that make sense in a scene.

    The page offers them, and the solver tries them.
    """

    of: Callable[[Scene], Iterable[Any]]


@dataclass(frozen=True, eq=False)
class Suggestions:
    """Marks a parameter that takes any value with some likely ones, from a scene and the agent's attributes."""

    of: Callable[[Scene, Mapping[str, Any]], Iterable[Any]]


@dataclass(frozen=True)
class InForm:
    """Marks, through `Annotated`, how the Author page shows a parameter."""

    label: str = ""
    hidden: bool = False
    continues: str | None = None
    """Of an instruction: the word that stands for none, so that the stage continues the previous one."""


def _places(scene: Scene) -> list[str]:
    return sorted(scene.locations, key=lambda name: name == TABLE)


def _targets(scene: Scene) -> list[str]:
    return [*_places(scene), *(item.name for item in scene.items if scene.kind_of(item).stackable)]


ItemName = Annotated[str, Choices(lambda scene: [item.name for item in scene.items])]
ItemColor = Annotated[str, Choices(lambda scene: dict.fromkeys(item.color for item in scene.items))]
KindName = Annotated[str, Choices(lambda scene: scene.kinds)]
StateName = Annotated[
    str, Choices(lambda scene: dict.fromkeys(s for kind in scene.kinds.values() for s in kind.states))
]
Location = Annotated[str, Choices(_places)]
"""A place."""
Target = Annotated[str, Choices(_targets)]
"""A place, or an item that things can rest on."""
DrawerName = Annotated[str, Choices(lambda scene: [place.name for place in scene.places if place.open is not None])]
CubeName = ItemName
CubeColor = ItemColor
ButtonName = Annotated[str, Choices(lambda scene: [button.name for button in scene.buttons])]


@dataclass(frozen=True)
class Parameter:
    name: str
    annotation: Any = Any
    default: Any = REQUIRED
    description: str = ""

    @property
    def required(self) -> bool:
        return self.default is REQUIRED

    @cached_property
    def plain_type(self) -> Any:
        """The annotation without its `Annotated` marks."""
        return get_args(self.annotation)[0] if get_origin(self.annotation) is Annotated else self.annotation

    @cached_property
    def marks(self) -> tuple[Any, ...]:
        return get_args(self.annotation)[1:] if get_origin(self.annotation) is Annotated else ()

    @property
    def type_name(self) -> str:
        """The type as an agent is told it: str, int, list and so on."""
        if get_origin(self.plain_type) is Literal:
            return type(get_args(self.plain_type)[0]).__name__
        kind = get_origin(self.plain_type) or self.plain_type
        return (
            kind.__name__ if kind in (str, int, float, bool, list, dict) else inspect.formatannotation(self.plain_type)
        )

    def choices(self, scene: Scene) -> list[Any] | None:
        """Every value that makes sense in `scene`, or None if they cannot be listed."""
        for mark in self.marks:
            if isinstance(mark, Choices):
                return list(mark.of(scene))
        if get_origin(self.plain_type) is Literal:
            return list(get_args(self.plain_type))
        return [False, True] if self.plain_type is bool else None

    def suggestions(self, scene: Scene, attributes: Mapping[str, Any]) -> list[Any]:
        """Values to offer where `choices` cannot list them all, the likeliest first."""
        return [value for mark in self.marks if isinstance(mark, Suggestions) for value in mark.of(scene, attributes)]

    @cached_property
    def _adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(tuple[self.annotation], config=ConfigDict(arbitrary_types_allowed=True))  # type: ignore[name-defined]

    def convert(self, value: Any) -> Any:
        """`value` as this parameter's type: "3" becomes 3 for an int."""
        if isinstance(value, bool) and self.plain_type in (int, float):
            raise ArgumentError(f"{self.name} needs a number.")
        try:
            return self._adapter.validate_python((value,))[0]
        except ValidationError as error:
            first = error.errors()[0]
            where = "".join(f"[{part!r}]" for part in first["loc"][1:]) if isinstance(value, dict | list) else ""
            problem = first["msg"].removeprefix("Input ").removeprefix("Value error, ")
            path = (self.name, *map(str, first["loc"][1:]))
            if isinstance(first.get("ctx", {}).get("error"), SceneError):
                raise ArgumentError(f"{self.name}{where}: {problem}", path) from None
            raise ArgumentError(f"{self.name}{where} {problem}, not {first['input']!r:.80}.", path) from None


def parameters_of(function: Any) -> tuple[Parameter, ...]:
    """The named parameters of a method or a class's constructor, described by the docstring's `name: text` lines."""
    return _read_parameters(function)


@lru_cache(maxsize=512)
def _read_parameters(function: Any) -> tuple[Parameter, ...]:
    method = function.__init__ if isinstance(function, type) else function  # type: ignore[misc]
    try:
        hints = get_type_hints(method, include_extras=True)
    except (NameError, TypeError):
        hints = {}
    documentation = f"{inspect.getdoc(function) or ''}\n{method.__doc__ or ''}"
    described = dict(re.findall(r"^\s*(\w+): +(.+)$", documentation, re.MULTILINE))
    return tuple(
        Parameter(found.name, hints.get(found.name, Any), found.default, described.get(found.name, ""))
        for found in list(inspect.signature(method).parameters.values())[1:]
        if found.kind not in (found.VAR_POSITIONAL, found.VAR_KEYWORD)
    )


def summary_of(documented: object) -> str:
    """The first paragraph of an object's own docstring, on one line."""
    return " ".join(inspect.cleandoc(documented.__doc__ or "").split("\n\n")[0].split())


def bind(parameters: Sequence[Parameter], given: Mapping[str, Any], noun: str = "argument") -> dict[str, Any]:
    """The given arguments, converted. Raises ArgumentError if one is unknown, missing or of the wrong type."""
    known = {parameter.name: parameter for parameter in parameters}
    for name in given:
        if name not in known:
            raise ArgumentError(f'there is no {noun} "{name}". {suggest(name, known) if known else "It takes none."}')
    for parameter in parameters:
        if parameter.required and parameter.name not in given:
            raise ArgumentError(f'the {noun} "{parameter.name}" is missing.')
    return {name: known[name].convert(value) for name, value in given.items()}
