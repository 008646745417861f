"""`playground` with no command: the app."""

import gc
from typing import Annotated

import typer

from playground.cli.agent_options import RequestFields, Rules, agent_options
from playground.cli.options import InterpreterName, Providers, Scenarios, TimeLimit, given_paths
from playground.contract.errors import ScenarioError
from playground.engine.time_limit import DEFAULT_SECONDS


def command(
    context: typer.Context,
    scenarios: Scenarios = None,
    magma: Providers = None,
    _time_limit: TimeLimit = DEFAULT_SECONDS,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="[default: 8501, or the next free one]")] = None,
    host: Annotated[str, typer.Option(help="Beyond loopback, visitors need the printed link's token.")] = "127.0.0.1",
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
    agent: Annotated[str, typer.Option(help="Who plays: autopilot, magma:URL or openai:MODEL.")] = "autopilot",
    rules: Rules = None,
    request_fields: RequestFields = None,
    judge: Annotated[str, typer.Option(help="Who judges replies: offline or openai:MODEL.")] = "offline",
    interpreter: InterpreterName = None,
) -> None:
    """Play, debug and teach multi-stage robot scenarios. With no command, it opens the app."""
    if context.invoked_subcommand:
        raise ScenarioError(f"options go after the command: playground {context.invoked_subcommand} --OPTION.")
    gc.disable()  # Imports leave little garbage, and looking for it would take a fifth of their time.
    from playground.app.server import serve
    from playground.app.services import Services

    gc.freeze()
    gc.enable()
    services = Services.of(
        given_paths(scenarios, magma), agent, judge, interpreter, agent_options(rules, request_fields)
    )
    serve(services, host, port, open_browser=not no_browser)
