"""Any task as a scenario file's data, and that data as YAML."""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import yaml
from pydantic import BaseModel
from pydantic_core import PydanticSerializationError, to_jsonable_python

from playground.catalog.files.values import NUMBER
from playground.catalog.scenario_file import KEYS, NO_MESHES, FileTask, find_tools, format_for, names_a_mesh
from playground.contract.arguments import parameters_of, summary_of
from playground.contract.errors import ScenarioError
from playground.contract.specs import Specified, find_class, is_spec, preferring, type_name
from playground.contract.stages import BaseTaskStage
from playground.contract.tasks import BaseTask
from playground.engine.authors import authors_code


def scenario_of(task: BaseTask, stages: Sequence[BaseTaskStage] | None = None) -> dict[str, Any]:
    """The task as it was built, with other `stages` if given. Whatever has its default value is left out."""
    environment, tools = task.get_environment(), task.get_tools()
    scene = _plain(_stated(task.initialization_parameters.env_options), "scene")
    if names_a_mesh(scene):
        raise ScenarioError(f"The task's scene cannot be saved: {NO_MESHES}")
    with preferring(environment.package):
        data = {
            "name": task.name or type(task).__name__,
            "description": task.description if isinstance(task, FileTask) else summary_of(type(task)),
            "environment": environment.id,
            "tools": None if tools is environment.tools else _shortest_name(tools, find_tools),
            "free_play": task.free_play,
            "scene": scene,
            "attributes": _plain(task.situation_init.attributes, "attributes"),
            "memory": _plain(task.situation_init.memory, "memory"),
            "stages": [_short_spec(stage) for stage in (task.stages if stages is None else stages)],
        }
    defaults = {key.name: key.default for key in KEYS if key.name != "stages"}
    return {"format": format_for(scene)} | {key: value for key, value in data.items() if value != defaults.get(key)}


def _stated(value: Any) -> Any:
    """With each record as the fields that differ from their defaults."""
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json", exclude_defaults=True)
    if isinstance(value, Mapping):
        return {key: _stated(item) for key, item in value.items()}
    return [_stated(item) for item in value] if isinstance(value, list | tuple) else value


def _plain(value: Any, what: str) -> Any:
    try:
        return to_jsonable_python(value)
    except PydanticSerializationError as error:
        raise ScenarioError(f"The task's {what} cannot be saved: {error}. Use text, numbers, lists, dicts.") from None


def _short_spec(stage: BaseTaskStage) -> Any:
    with authors_code(f"Saving {type(stage).__name__}"):
        return _shortened(stage.to_spec())


def _shortened(value: Any) -> Any:
    if is_spec(value) and "arguments" in value:
        cls = find_class(value["type"], Specified)
        defaults = {parameter.name: parameter.default for parameter in parameters_of(cls)}
        stated = {key: item for key, item in value["arguments"].items() if not _same(item, defaults.get(key, ...))}
        name = _shortest_name(cls, lambda name: find_class(name, Specified))
        return {"type": name, "arguments": {key: _shortened(item) for key, item in stated.items()}}
    if isinstance(value, Mapping):
        return {key: _shortened(item) for key, item in value.items()}
    return [_shortened(item) for item in value] if isinstance(value, list) else to_jsonable_python(value)


def _same(one: object, other: object) -> bool:
    return type(one) is type(other) and one == other


def _shortest_name(cls: type, find: Callable[[str], type]) -> str:
    with suppress(ScenarioError):
        if find(cls.__name__) is cls:
            return cls.__name__
    return type_name(cls)


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def represent_str(self, data: str) -> yaml.ScalarNode:
        """Quote what could be read back as anything else."""
        risky = not data.isprintable() or NUMBER.fullmatch(data) or data.lower() in ("true", "false")
        return self.represent_scalar("tag:yaml.org,2002:str", data, style='"' if risky else None)


_Dumper.add_representer(str, _Dumper.represent_str)


def to_yaml(data: Mapping[str, Any]) -> str:
    node = _Dumper(None, default_flow_style=None, sort_keys=False).represent_data(to_jsonable_python(data))  # type: ignore[arg-type]
    _one_key_a_line(node)
    return str(yaml.serialize(node, Dumper=_Dumper, allow_unicode=True, width=sys.maxsize))


def _one_key_a_line(node: yaml.Node) -> None:
    """For the top level and each stage's arguments, which people edit. A comma between braces would split text."""
    node.flow_style = False  # type: ignore[attr-defined]
    for key, value in node.value:
        if key.value == "stages" and isinstance(value, yaml.SequenceNode):
            for stage in value.value:
                if isinstance(stage, yaml.MappingNode):
                    _one_key_a_line(stage)
        elif key.value == "arguments" and isinstance(value, yaml.MappingNode):
            value.flow_style = not value.value
