"""`playground list`."""

from typing import Any

from playground.catalog import Catalog, Preset, Scenario
from playground.cli.options import AsJson, Providers, Scenarios, TimeLimit, given_paths, own_stdout, print_json
from playground.engine.time_limit import DEFAULT_SECONDS
from playground.magma.installation import INSTALL_COMMAND, is_installed


def command(
    scenarios: Scenarios = None,
    magma: Providers = None,
    _time_limit: TimeLimit = DEFAULT_SECONDS,
    as_json: AsJson = False,
) -> None:
    """List the scenarios and their presets. One that does not load is listed with its error."""
    with own_stdout() as stdout:
        found = list(Catalog(given_paths(scenarios, magma)).scenarios.values())
    if as_json:
        return print_json({"scenarios": [overview(scenario) for scenario in found]}, stdout)
    width = max((len(preset.ref) for scenario in found for preset in scenario.presets.values()), default=0)
    for scenario in found:
        print(heading(scenario))
        if scenario.error:
            print(f"  error: {scenario.error}")
        for preset in scenario.presets.values():
            title = preset.title if preset.title != preset.name else ""
            print(f"  {preset.ref:{width}}  {' '.join(filter(None, (title, _mark(preset))))}".rstrip())
        print()
    if not is_installed():
        print(f"MAGMA's own scenarios are added by: {INSTALL_COMMAND}")
    return print("For more: playground show SCENARIO")


def _mark(preset: Preset) -> str:
    marks = {"(exercise)": preset.exercise, "(generated)": preset.generated, "(no stages: a shell)": preset.stageless}
    return next((mark for mark, applies in marks.items() if applies), "")


def heading(scenario: Scenario) -> str:
    return f"{scenario.id}: {scenario.description}" if scenario.description else scenario.id


def overview(scenario: Scenario) -> dict[str, Any]:
    return {
        "id": scenario.id,
        "description": scenario.description,
        "presets": list(scenario.presets),
        "skills": [skill.spec.name for skill in scenario.skills],
        "built_in": scenario.built_in,
        "origin": str(scenario.origin),
        "error": str(scenario.error) if scenario.error else None,
    }
