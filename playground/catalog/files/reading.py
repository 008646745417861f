"""Reading a scenario file, however it was saved."""

from pathlib import Path
from typing import Any

from playground.catalog.files import values
from playground.catalog.files.lines import line_of
from playground.catalog.files.nodes import FileNode, parse
from playground.catalog.files.text import MAX_BYTES, FileError, text_of
from playground.catalog.scenario_file import FORMATS, KEYS, NO_MESHES, FileTask, find_tools, format_for
from playground.contract.environments import find_environment
from playground.contract.errors import ScenarioError, StartingSceneError
from playground.contract.seeding import build_seeded
from playground.contract.specs import preferring
from playground.contract.stages import BaseTaskStage
from playground.contract.validation import MAX_STAGES, validate_scenes
from playground.engine.authors import AuthorError, time_limited
from playground.world.layout import SceneOptions
from playground.world.layout.options import DECLARATIONS

MAX_CUBES = 78
"""Four full trays and a full table."""


class ScenarioFileError(AuthorError):
    """A scenario file cannot be read. `line` is 0 where the whole file is at fault."""

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.problem}" if self.line else f"{self.file}: {self.problem}"


def load_scenario(path: Path) -> dict[str, Any]:
    """As `read_scenario`. In format 2, a scene that cannot work and an unknown name are refused too, with the line."""
    try:
        with path.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise ScenarioFileError("Reading", f"it cannot be read: {error.strerror}.", str(path)) from None
    data = read_scenario(content, str(path))
    if data.get("format") == 2 or format_for(data.get("scene", {})) == 2:
        try:
            with time_limited(f"Loading {path.name}"):
                scene = FileTask(data | {"stages": []}).starting_scene()
                build_seeded(0, lambda: validate_scenes(FileTask(data).stages, scene))
        except ScenarioError as error:  # One that has no line is reported when the task starts.
            if line := line_of(error, content):
                problem = error.problem if isinstance(error, StartingSceneError) else str(error)
                raise ScenarioFileError("Reading", problem, str(path), line) from None
    return data


def read_scenario(data: bytes | str, name: str = "The scenario") -> dict[str, Any]:
    """The file as plain data, with its keys and types checked against the classes that are loaded.

    The stage rules are left to the task that is built from it, so a draft that breaks one can still be read.
    """
    try:
        root = parse(text_of(data))
        return _scenario(root)
    except FileError as error:
        raise ScenarioFileError("Reading", error.cause, name, error.line) from None


def _scenario(root: FileNode) -> dict[str, Any]:
    _check_kind(root)
    given = values.known_entries(root, KEYS, "a scenario")
    id = values.read(given["environment"], str, "environment").strip()
    try:
        environment = find_environment(id)
    except ScenarioError as error:
        raise FileError(given["environment"].line, str(error)) from None
    with preferring(environment.package):
        stated = [key for key in KEYS if key.name in given and not values.is_null(given[key.name])]
        return {key.name: _value(key.name, key.annotation, given[key.name]) for key in stated} | {"environment": id}


def _check_kind(root: FileNode) -> None:
    """Say what the file is instead, before any of its keys is called unknown."""
    if not isinstance(root.value, dict):
        raise FileError(root.line, "a scenario is a mapping, with keys such as environment and stages.")
    entries = {key.lower(): node for key, node in root.value.items()}
    if "steps" in entries and "environment" not in entries:
        raise FileError(0, "it is a run file, not a scenario. Open it with `playground replay`, or on the Runs page.")
    if "format" in entries and (format := values.read(entries["format"], float, "format")) not in FORMATS:
        raise FileError(entries["format"].line, f"its format is {format:g}, and this version reads formats 1 and 2.")


def _value(key: str, kind: Any, node: FileNode) -> Any:
    match key:
        case "format":
            return int(values.read(node, float, key))
        case "scene":
            return _scene(node)
        case "stages":
            return _stages(node)
        case "tools":
            return _tools(node)
        case "attributes" if not isinstance(node.value, dict):
            raise FileError(node.line, "attributes must be a mapping, as in {key: value}.")
        case "attributes" | "memory":
            return values.untyped(node, key, specs=False)
    return values.read(node, kind, key)


def _scene(node: FileNode) -> dict[str, Any]:
    scene: dict[str, Any] = values.read(node, SceneOptions, "scene")
    _check_declarations(node)
    cubes = sum(sum(counts.values()) for counts in scene.get("composition", {}).values())
    if cubes > MAX_CUBES:
        raise FileError(node.line, f"a scene has at most {MAX_CUBES} cubes, not {cubes!s:.20}.")
    if "colors" in scene:
        scene["colors"] = [color.strip().lower() for color in scene["colors"]]
    return scene


def _check_declarations(scene: FileNode) -> None:
    """Refuse a mesh file, and a colour that YAML took for a comment."""
    for field, things in _children(scene):
        for _, thing in _children(things) if field in DECLARATIONS else ():
            for key, value in _children(thing):
                if key == "mesh" and not values.is_null(value):
                    raise FileError(value.key_line, NO_MESHES)
                if key == "color" and value.value == "":
                    raise FileError(value.key_line, 'color needs a value. Put one like "#3366cc" in quotes.')


def _children(node: FileNode) -> list[tuple[str, FileNode]]:
    return [(values.folded(key), child) for key, child in node.value.items()] if isinstance(node.value, dict) else []


def _stages(node: FileNode) -> list[Any]:
    stages = values.items(node, "stages")
    if len(stages) > MAX_STAGES:
        raise FileError(stages[MAX_STAGES].line, f"a scenario has at most {MAX_STAGES} stages, not {len(stages)}.")
    return [values.read_spec(stage, BaseTaskStage, f"stage {number}") for number, stage in enumerate(stages, 1)]


def _tools(node: FileNode) -> str:
    name: str = values.read(node, str, "tools").strip()
    try:
        find_tools(name)
    except ScenarioError as error:
        raise FileError(node.line, str(error)) from None
    return name
