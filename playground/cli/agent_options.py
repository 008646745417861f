"""The flags for an agent behind a server, which the app and `evaluate` share."""

import json
from typing import Annotated, Any

import typer

from playground.agents.agent import AgentOptions
from playground.contract.errors import ScenarioError

Rules = Annotated[
    str | None,
    typer.Option(metavar="playground|bench", help="For an agent behind a server. By default, bench for magma.* alone."),
]
RequestFields = Annotated[
    list[str] | None,
    typer.Option("--request-field", metavar="NAME=VALUE", help="Sent to the agent, as temperature=0. May be repeated."),
]


def agent_options(rules: str | None, request_fields: list[str] | None) -> AgentOptions:
    if rules not in (None, "playground", "bench"):
        raise ScenarioError(f'--rules must be playground or bench, not "{rules:.40}".')
    return AgentOptions.model_validate({"rules": rules, "request_fields": dict(map(_field, request_fields or ()))})


def _field(text: str) -> tuple[str, Any]:
    """The value is JSON, or else plain text."""
    name, equals, value = text.partition("=")
    if not (name.strip() and equals):
        raise ScenarioError(f'--request-field is written NAME=VALUE, as temperature=0, and not "{text:.40}".')
    try:
        found = json.loads(value, parse_constant=str)
        json.dumps(found, allow_nan=False)  # 1e999 is read as infinity, which JSON lacks.
        return name.strip(), found
    except (ValueError, RecursionError):
        if value.lstrip().startswith(("{", "[")):
            raise ScenarioError(
                f"--request-field {name:.40}: its value is not JSON. Put it in single quotes."
            ) from None
        return name.strip(), value
