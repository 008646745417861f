"""The stored models keep up with the live records. A failure here says what to add, and where."""

from importlib import import_module
from pkgutil import iter_modules
from types import UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from pydantic import BaseModel, create_model

from playground.app.author.store import SavedDraft
from playground.checks.evaluation import Episode, Evaluation
from playground.engine.board import Board
from playground.lessons import LessonProgress
from playground.runs import formats
from playground.runs.formats.base import Stored
from playground.runs.formats.steps import StoredStep
from playground.runs.runfile import Header
from playground.runs.scene_changes import GROUPS
from playground.runs.steps import WholeParts
from playground.world.primitives import Primitive
from playground.world.scene import Scene

ROOTS = (Header, WholeParts, Board, Scene, Primitive, SavedDraft, LessonProgress, Evaluation, Episode)
STORED_ELSEWHERE = {Scene: {*GROUPS, "extra"}, Board: {"stages"}, Evaluation: {"episodes"}}
MODULES = [import_module(f"{formats.__name__}.{each.name}") for each in iter_modules(formats.__path__)]
STORED = {name: cls for module in MODULES for name, cls in vars(module).items() if name.startswith("Stored")}


def is_model(annotation):
    return isinstance(annotation, type) and issubclass(annotation, BaseModel)


def records_in(annotation, found):
    if is_model(annotation) and annotation not in found:
        found.append(annotation)
        annotation.model_rebuild()
        for field in annotation.model_fields.values():
            records_in(field.annotation, found)
    for inner in get_args(annotation):
        records_in(inner, found)
    return found


def as_stored(annotation):
    """A live or a stored type, written as the stored model has it."""
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return as_stored(inner[0])
    if origin is Literal:
        return f"Literal{sorted(inner)}"
    if origin in (Union, UnionType):
        return " | ".join(sorted(map(as_stored, inner), key=lambda name: (name == "None", name)))
    if origin:
        return f"{origin.__name__}[{', '.join(map(as_stored, inner))}]"
    if is_model(annotation) and not issubclass(annotation, Stored):
        return "SceneChanges" if annotation is Scene else f"Stored{annotation.__name__}"
    return {...: "...", type(None): "None"}.get(annotation) or annotation.__name__


def mends(live):
    stored = StoredStep if live is WholeParts else STORED.get(f"Stored{live.__name__}")
    if stored is None:
        yield f"Add a class Stored{live.__name__}, with the fields of {live.__name__}, to playground/runs/formats/."
        return
    stored.model_rebuild()
    where = f"{stored.__name__} in {stored.__module__.replace('.', '/')}.py"
    for name, field in live.model_fields.items():
        wanted = as_stored(field.annotation)
        if name in STORED_ELSEWHERE.get(live, ()):
            continue
        if name not in stored.model_fields:
            yield f"Add `{name}: {wanted}` to {where}, with the default that is right for runs stored without it."
        elif as_stored(stored.model_fields[name].annotation) != wanted:
            yield f"Make `{name}` of {where} a `{wanted}`. If that drops released values, upgrade them."
    if live is not WholeParts:
        for name in stored.model_fields.keys() - live.model_fields.keys():
            yield f"{live.__name__} has no `{name}`. Take it out of {where}, and upgrade what was released."


def test_every_live_field_is_stored():
    records = []
    for root in ROOTS:
        records_in(root, records)
    needed = [mend for record in records for mend in mends(record)]
    assert not needed, "\n".join(["The stored format lags behind the live records.", *needed])


def test_a_field_that_is_not_stored_is_named_with_its_place():
    *_, mend = mends(create_model("Primitive", __base__=Primitive, speed=(float | None, None)))
    assert mend.startswith("Add `speed: float | None` to StoredPrimitive in playground/runs/formats/scenes.py")
