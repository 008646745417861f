"""What kind of form a constructor's parameter gets, what it offers, and what a new one starts as."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from playground.app.author.review import Review
from playground.contract.arguments import REQUIRED, Choices, InForm, Parameter, parameters_of
from playground.contract.errors import ScenarioError
from playground.contract.faults import BaseError
from playground.contract.goals import BaseGoal
from playground.contract.instructions import Instruction
from playground.contract.scene_goals import CountAt
from playground.contract.specs import LOADED, Spec, Specified, find_class, is_inside, is_spec, preferring, type_name
from playground.contract.standard_goals import At, Pressed
from playground.contract.standard_stages import GoalStage
from playground.contract.transitions import BaseStageEnvironmentTransition, DeliverCubes, MoveItem, ReleaseButton
from playground.world.cubes import CUBE
from playground.world.geometry import COLORS
from playground.world.kinds import StateValue
from playground.world.things import TABLE

Kind = Literal[
    "flag",
    "whole",
    "number",
    "text",
    "choice",
    "names",
    "counts",
    "grid",
    "spec",
    "list",
    "record",
    "state",
    "states",
    "json",
]

_USUAL_TYPES: dict[str, Any] = {
    **dict.fromkeys(("instruction", "question", "answer", "button", "location", "color", "cube", "obj_name"), str),
    **dict.fromkeys(("n", "count", "minimum", "maximum", "target_tool_calls", "max_tool_calls"), int),
    "assignment": dict[str, dict[str, int]],
    "goals": list[BaseGoal],
    "faults": list[BaseError],
    "entry_transition": BaseStageEnvironmentTransition,
}
"""For a parameter that declares no type."""
_MAX_STARTER_DEPTH = 6


@dataclass(frozen=True)
class Shape:
    kind: Kind
    optional: bool = False
    """Whether it may be None."""
    choices: tuple[Any, ...] = ()
    open: bool = False
    """Whether a value other than the choices may be typed."""
    of: Any = None
    """A spec's family, a record's class, or the shape of a list's items."""

    def fits(self, value: Any) -> bool:
        """Whether its form can show `value`. One that cannot is edited as JSON."""
        match self.kind, value:
            case (_, None) | ("json", _) | ("flag", bool()) | ("text", str()) | ("record" | "states", dict()):
                return True
            case ("whole", int()) | ("number", int() | float()):
                return bool(abs(value) < 2**53)
            case "choice" | "state", _:
                return isinstance(value, str | int | float)
            case "names", list():
                return all(isinstance(item, str) for item in value) and len(set(value)) == len(value)
            case "counts", dict():
                return all(isinstance(count, int) and 0 <= count < 2**53 for count in value.values())
            case "grid", dict():
                return all(isinstance(counts, dict) and Shape("counts").fits(counts) for counts in value.values())
            case "list", list():
                return True
        return self.kind == "spec" and is_spec(value)


class FormChoices:
    """What the forms offer for one draft: its scenes' objects, its tools and the loaded classes."""

    def __init__(self, review: Review) -> None:
        self.scenes = review.scenes
        self.package = review.environment.package if review.environment else "playground.contract"
        self.items = _unique(item.name for scene in self.scenes for item in scene.items)
        self.colors = _unique(item.color for scene in self.scenes for item in scene.items)
        self.buttons = _unique(button.name for scene in self.scenes for button in scene.buttons)
        self.locations = _unique([*(name for scene in self.scenes for name in scene.locations if name != TABLE), TABLE])
        self._by_name = {
            **dict.fromkeys(("cube", "cubes", "objects", "obj_name", "item", "items", "keep"), self.items),
            "kind": _unique(noun for scene in self.scenes for noun in scene.kinds),
            **dict.fromkeys(("location", "locations"), self.locations),
            **dict.fromkeys(("button", "buttons"), self.buttons),
            **dict.fromkeys(("color", "colors"), self.colors),
            "allowed_tools": tuple(review.tools),
            "expected_log": (*self.buttons, *self.items),
        }

    def find(self, name: str, family: type[Specified]) -> type[Specified] | None:
        try:
            with preferring(self.package):
                return find_class(name, family)
        except ScenarioError:
            return None

    def classes(self, family: type[Specified]) -> dict[str, type[Specified]]:
        """By the name that a file writes: the general stage, the environment's, ours, and then any other."""
        members = [cls for cls in LOADED.values() if issubclass(cls, family)]
        offered = [cls for cls in members if not cls.__name__.startswith(("_", "Base")) and cls is not Instruction]
        packages = (self.package, "playground.contract")
        offered.sort(key=lambda cls: (cls is not GoalStage, [not is_inside(cls.__module__, p) for p in packages]))
        return {cls.__name__ if self.find(cls.__name__, family) is cls else type_name(cls): cls for cls in offered}

    def shape(self, parameter: Parameter) -> Shape:
        kind = parameter.annotation
        if kind is Any:
            by_default = type(parameter.default) if isinstance(parameter.default, int | float | str) else Any
            kind = _USUAL_TYPES.get(parameter.name, by_default) if by_default is Any else by_default
        shape = self._shape(kind, self._by_name.get(parameter.name, ()))
        return replace(shape, optional=shape.optional or parameter.default is None)

    def _shape(self, kind: Any, names: tuple[str, ...]) -> Shape:
        origin, inner = get_origin(kind) or kind, get_args(kind)
        if origin is Annotated:
            if mark := next((mark for mark in inner[1:] if isinstance(mark, Choices)), None):
                with suppress(Exception):  # An author's choices may not suit this scene. The plain type still does.
                    return Shape("choice", choices=_unique(value for scene in self.scenes for value in mark.of(scene)))
            return self._shape(inner[0], names)
        if kind in (StateValue, dict[str, StateValue]):
            return Shape("state" if kind == StateValue else "states")
        if origin in (Union, UnionType):
            first, *others = (each for each in inner if each is not NoneType)
            return replace(Shape("json") if others else self._shape(first, names), optional=NoneType in inner)
        if origin is Literal:
            return Shape("choice", choices=inner)
        if origin is str:
            return Shape("choice", choices=names, open=True) if names else Shape("text")
        if origin in (bool, int, float):
            return Shape("flag" if origin is bool else "whole" if origin is int else "number")
        return self._compound(origin, inner, names) if isinstance(origin, type) else Shape("json")

    def _compound(self, origin: type, inner: tuple[Any, ...], names: tuple[str, ...]) -> Shape:
        if issubclass(origin, Enum):
            return Shape("choice", choices=tuple(member.value for member in origin))
        if issubclass(origin, Specified):
            return Shape("spec", of=origin)
        if issubclass(origin, BaseModel) or dataclasses.is_dataclass(origin):
            return Shape("record", of=origin)
        if issubclass(origin, Mapping):
            item_kind = self._shape(inner[1], ()).kind if inner and inner[0] is str else "json"
            return Shape("counts" if item_kind == "whole" else "grid" if item_kind == "counts" else "json")
        if issubclass(origin, Sequence) and inner and (origin is not tuple or inner[-1] is ...):
            item = self._shape(inner[0], names)
            if item.kind == "text" or (item.kind == "choice" and all(isinstance(c, str) for c in item.choices)):
                return Shape("names", choices=item.choices, open=item.open or item.kind == "text")
            return Shape("list", of=item)
        return Shape("json")

    def new_spec(self, name: str, cls: type, old: Spec | None = None, depth: int = 0) -> Spec:
        """A spec with a first value for each required argument. It keeps those of `old` that `cls` also takes."""
        given, arguments = (old or {}).get("arguments", {}), {}
        before = self.find(old["type"], Specified) if old else None
        for parameter in fields_of(before) if before else ():
            if given.get(parameter.name) == in_form(parameter).continues:  # Another class has another word for that.
                given = given | {parameter.name: None}
        for parameter in fields_of(cls):
            shape = self.shape(parameter)
            if given.get(parameter.name) is not None and shape.fits(given[parameter.name]):
                arguments[parameter.name] = given[parameter.name]
            elif parameter.required or (cls is CountAt and parameter.name == "minimum"):
                arguments[parameter.name] = self.starter(shape, depth + 1)
        return {"type": name, "arguments": arguments}

    def starter(self, shape: Shape, depth: int = 0) -> Any:
        """A first value, which makes sense in the scene where that can be had."""
        if depth > _MAX_STARTER_DEPTH:
            return None
        match shape.kind:
            case "choice":
                return shape.choices[0] if shape.choices else ""
            case "names":
                return list(shape.choices[:1])
            case "counts":
                return {(self.colors or COLORS)[0]: 1}
            case "grid":
                return self._sorted_by_color()
            case "list":
                return [self.starter(shape.of, depth + 1)]
            case "record":
                return self.new_spec("", shape.of, depth=depth)["arguments"]
            case "spec":
                classes = self.classes(shape.of)
                arrival = DeliverCubes if all(CUBE in scene.kinds for scene in self.scenes) else MoveItem
                usual = (Pressed, ReleaseButton) if self.buttons and not self.items else (At, arrival)
                name = next((name for name, cls in classes.items() if cls in usual), next(iter(classes), None))
                return name and self.new_spec(name, classes[name], depth=depth)
        return {"flag": False, "state": True, "whole": 1, "number": 1.0, "text": ""}.get(shape.kind)

    def _sorted_by_color(self) -> dict[str, dict[str, int]]:
        counts = {color: len(self.scenes[-1].items_at(color=color)) for color in self.colors}
        wanted = {f"{color}_tray": {color: n} for color, n in counts.items() if f"{color}_tray" in self.locations}
        return wanted or {self.locations[0]: counts}


def fields_of(cls: type) -> Sequence[Parameter]:
    if not issubclass(cls, BaseModel):
        return parameters_of(cls)
    return [
        Parameter(
            name,
            info.rebuild_annotation(),
            REQUIRED if info.is_required() else info.get_default(call_default_factory=True),
            info.description or "",
        )
        for name, info in cls.model_fields.items()
    ]


def in_form(parameter: Parameter) -> InForm:
    return next((mark for mark in parameter.marks if isinstance(mark, InForm)), InForm())


def default_of(parameter: Parameter) -> Any:
    """As plain data. None if there is none, or it is no data."""
    return None if parameter.required else to_jsonable_python(parameter.default, fallback=lambda _: None)


def _unique(values: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(dict.fromkeys(values))
