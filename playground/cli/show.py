"""`playground show`."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any

import typer
from pydantic_core import to_jsonable_python

from playground.catalog import Catalog, Preset, Source
from playground.cli.list_ import heading, overview
from playground.cli.options import AsJson, Providers, Scenarios, TimeLimit, given_paths, own_stdout, print_json
from playground.contract.arguments import Parameter
from playground.contract.errors import ScenarioError
from playground.contract.tools import tools_of
from playground.engine.time_limit import DEFAULT_SECONDS
from playground.world.scene import Scene


def command(
    id: Annotated[str, typer.Argument(metavar="SCENARIO", help="A scenario's id, or scenario.Preset.")],
    scenarios: Scenarios = None,
    magma: Providers = None,
    _time_limit: TimeLimit = DEFAULT_SECONDS,
    as_json: AsJson = False,
) -> None:
    """Show a scenario's presets with their arguments, and its tools and skills."""
    with own_stdout() as stdout:
        catalog = Catalog(given_paths(scenarios, magma))
        chosen = catalog.preset(id) if "." in id and id not in catalog.scenarios else None
        scenario = catalog.scenario(chosen.scenario if chosen else id)
        if scenario.error:
            raise scenario.error
        details = {each.name: _details(catalog, each) for each in ([chosen] if chosen else scenario.presets.values())}
    if as_json:
        return print_json(overview(scenario) | {"details": details}, stdout)
    return print(heading(scenario), *_lines(details.values()), sep="\n")


def _details(catalog: Catalog, preset: Preset) -> dict[str, Any]:
    """What the preset declares, and what its task has with the default arguments and seed 0."""
    details: dict[str, Any] = {
        "ref": preset.ref,
        "title": preset.title,
        "summary": preset.summary,
        "exercise": preset.exercise,
        "arguments": [_argument(parameter) for parameter in preset.parameters],
        **{"environment": None, "stages": [], "tools": {}, "skills": {}, "error": None},
    }
    if any(parameter.required for parameter in preset.parameters):
        return details
    try:
        source = Source(preset=preset.ref)
        task, setup = catalog.task(source), catalog.start(source).state.setup
    except ScenarioError as error:
        return details | {"error": str(error)}
    specs = [skill.spec for skill in setup.skills.values()]
    return details | {
        "environment": task.maniskill_env_id or task.get_environment().id,
        "stages": [type(stage).__name__ for stage in task.stages],
        "tools": {_call(x.name, x.parameters): x.description for x in tools_of(task.get_tools()).values()},
        "skills": {_call(spec.name, spec.parameters): spec.description for spec in specs},
    }


def _argument(parameter: Parameter) -> dict[str, Any]:
    return {
        "name": parameter.name,
        "type": parameter.type_name,
        "required": parameter.required,
        "default": None if parameter.required else to_jsonable_python(parameter.default, fallback=str),
        "choices": to_jsonable_python(parameter.choices(Scene()) or None, fallback=str),
        "description": parameter.description,
    }


def _call(name: str, parameters: Iterable[Parameter]) -> str:
    return f"{name}({', '.join(f'{parameter.name}: {parameter.type_name}' for parameter in parameters)})"


def _lines(presets: Iterable[dict[str, Any]]) -> Iterator[str]:
    shared: dict[str, dict[str, str]] = {"environments": {}, "tools": {}, "skills": {}}
    for preset in presets:
        yield f"\n{preset['ref']}{' (exercise)' * preset['exercise']}"
        if preset["summary"]:
            yield f"  {preset['summary']}"
        for argument in preset["arguments"]:
            kind = "|".join(map(str, argument["choices"] or [argument["type"].upper()]))
            default = "required" if argument["required"] else f"default: {argument['default']}"
            yield f"  --{argument['name']} {kind}  ({default})  {argument['description']}".rstrip()
        if preset["error"]:
            yield f"  error: {preset['error']}"
        if preset["environment"]:
            shared["environments"][preset["environment"]] = ""
        shared["tools"] |= preset["tools"]
        shared["skills"] |= preset["skills"]
    for title, rows in shared.items():
        if rows:
            yield f"\n{title.capitalize()}"
            yield from (f"  {name}  {description}".rstrip() for name, description in rows.items())
