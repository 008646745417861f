"""Starting the server."""

import gc
import secrets
import socket
import threading
import tomllib
import webbrowser
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, closing, suppress
from importlib import import_module
from typing import Any

import streamlit as st
from starlette.middleware import Middleware

from playground.app import address, ahead, viewer, watching
from playground.app.guard import Guard, is_loopback
from playground.app.main import main
from playground.app.services import Services
from playground.contract.errors import ScenarioError
from playground.paths import THEME_FILE
from playground.world.physics.process import PhysicsProcess

DEFAULT_PORTS = range(8501, 8601)


def serve(services: Services, host: str, port: int | None, *, open_browser: bool) -> None:
    """Run the app until Ctrl-C."""
    port = _free_port(host, port)
    token = None if is_loopback(host) else secrets.token_urlsafe(24)
    everywhere = host in ("0.0.0.0", "::", "")
    services.world = physics = PhysicsProcess()

    def link(name: str) -> str:
        return f"http://{f'[{name}]' if ':' in name else name}:{port}/" + (f"?token={token}" if token else "")

    @asynccontextmanager
    async def lifespan(_: object) -> AsyncIterator[None]:
        local = link("127.0.0.1" if everywhere else host)
        print(f"Scenario Playground is at {local}", flush=True)
        if everywhere:
            print(f"From another machine: {link(socket.gethostname())}", flush=True)
        threading.Thread(target=_warm_up, args=(physics, local if open_browser else None), daemon=True).start()
        yield

    def script() -> None:
        main(services)

    routes = [
        *address.routes(),
        *viewer.routes(),
        *watching.routes(services.catalog),
        *ahead.routes(physics.perform_early),
    ]
    app = st.App(script, routes=routes, middleware=[Middleware(Guard, token=token, port=port)], lifespan=lifespan)
    config = {"server.address": host, "server.port": port}
    with closing(physics), suppress(KeyboardInterrupt):
        app.run(config=_flattened(tomllib.loads(THEME_FILE.read_text(encoding="utf-8"))) | config)


def _warm_up(physics: PhysicsProcess, link: str | None) -> None:
    """Get ready for the first page and the first move while the browser loads."""
    if link:
        webbrowser.open(link)
    import_module("playground.app.play.page")
    import_module("playground.world.meshes.panda").robot_bundle()
    physics.warm_up()
    gc.freeze()  # What is loaded by now stays for good, so collections need not walk it.


def _free_port(host: str, asked: int | None) -> int:
    try:
        family = socket.getaddrinfo(host or None, 0, flags=socket.AI_PASSIVE)[0][0] if ":" in host else socket.AF_INET
        socket.create_server((host, 0), family=family).close()
    except (OSError, UnicodeError) as error:
        raise ScenarioError(f'cannot listen on "{host}": {error}. Give an address of this machine.') from None
    for port in [asked] if asked else DEFAULT_PORTS:
        with suppress(OSError):
            socket.create_server((host, port), family=family).close()
            return port
    raise ScenarioError(f"port {port} is in use, or not allowed. Choose another with --port, or leave --port out.")


def _flattened(table: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Streamlit looks for its file beside the program's script, so the settings are handed over as dotted options."""
    options: dict[str, Any] = {}
    for key, value in table.items():
        options |= _flattened(value, f"{prefix}{key}.") if isinstance(value, dict) else {f"{prefix}{key}": value}
    return options
