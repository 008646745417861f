"""What one browser tab keeps between reruns, and how its address picks a run."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass, field

import streamlit as st

from playground.app.controller import PlayController
from playground.app.services import Services
from playground.catalog import Source
from playground.contract.errors import ScenarioError

MAX_SEED = 999_999_999
FIRST_SEED = 15
"""For a first visit and the gallery. Any would do, but this one gives a scene with plenty to sort."""
ADDRESS_LAG = 10.0
"""Seconds within which the browser surely takes up a new address."""


@dataclass
class Tab:
    services: Services
    controller: PlayController | None = None
    problem: Exception | None = None
    """Why the last run that was asked for did not open."""
    speed: float = 1.0
    plan_view: bool = False
    webgl: bool = True
    scene_seen: bool = False
    """Whether the browser has got as far as the scene. Charts wait for that, since Plotly's script would delay it."""
    page_is_behind: bool = False
    """Whether the scene's own rerun has changed what other panels show."""
    hints: bool = True
    address: dict[str, str] = field(default_factory=dict)
    """The query that this tab last wrote. Any other was typed or followed by the user."""
    old_addresses: list[tuple[float, dict[str, str]]] = field(default_factory=list)
    """Those that it has just replaced, and when. Messages that were on their way still carry them."""
    destination: str | None = None
    """The page to switch to. A callback cannot switch pages by itself."""

    def start(self, source: Source, page: str | None = None) -> None:
        self.take_up(lambda: PlayController.starting(self.services, source), page)

    def open(self, run_id: str, step: str | None = None, page: str | None = None) -> None:
        self.take_up(lambda: PlayController.opening(self.services, run_id, step), page)

    def take_up(self, make: Callable[[], PlayController], page: str | None = None) -> None:
        """Make another run the one in hand. If it does not open, the old one stays."""

        def switch() -> None:
            self.controller, self.destination = make(), page

        self.attempt(switch)

    def attempt(self, action: Callable[[], object]) -> None:
        """If it does not work, `problem` says why."""
        self.problem = None
        try:
            action()
        except ScenarioError as error:
            self.problem = error


def this_tab() -> Tab:
    tab: Tab = st.session_state["tab"]
    return tab


def controller_at_address(tab: Tab) -> PlayController:
    """The run that the address names, or the one in hand, or a first one. The address is then set to match."""
    query = st.query_params.to_dict()
    tab.old_addresses = [(then, old) for then, old in tab.old_addresses if time.monotonic() - then < ADDRESS_LAG]
    if query and query != tab.address and all(query != old for _, old in tab.old_addresses):
        if "run" in query:
            tab.open(query["run"], query.get("step") or tab.services.bookmarked(query.get("tab")))
        elif "preset" in query:
            _start_from(query, tab)
    if tab.controller is None:
        catalog = tab.services.catalog
        first = next(ref for ref, preset in catalog.presets.items() if not preset.exercise)
        tab.controller = PlayController.starting(tab.services, Source(preset=first, seed=FIRST_SEED))
    if tab.problem:  # The controller keeps it on show until the next action.
        tab.controller.problem, tab.problem = tab.problem, None
    if (address := _address_of(tab.controller)) != tab.address:
        tab.old_addresses += [(time.monotonic(), old) for old in (tab.address, query)]
        tab.address = address
    if query != tab.address:
        st.query_params.from_dict(tab.address)
    return tab.controller


def _start_from(query: dict[str, str], tab: Tab) -> None:
    """An address names only presets that are loaded: never a file."""
    arguments = {key: value for key, value in query.items() if key not in ("preset", "seed", "faults")}
    try:
        seed = query.get("seed", "0")
        if not (seed.isascii() and seed.isdecimal() and len(seed) <= 9):
            raise ScenarioError(f'the seed must be a whole number from 0 to {MAX_SEED}, not "{seed:.40}".')
        preset = tab.services.catalog.preset(query["preset"])
        known = {parameter.name for parameter in preset.parameters}
        given = {key: value for key, value in arguments.items() if key in known}
        tab.start(tab.services.catalog.resolve(preset.ref, given, int(seed), query.get("faults") in ("1", "true")))
    except ScenarioError as error:
        tab.problem = error


def _address_of(controller: PlayController) -> dict[str, str]:
    if controller.recorder.places:
        return {"run": controller.recorder.run_id, "tab": controller.tab}
    source = controller.source
    if source.preset is None:
        return {}
    arguments = {key: value if isinstance(value, str) else json.dumps(value) for key, value in source.arguments.items()}
    return {
        **arguments,
        "preset": source.preset,
        "seed": str(source.seed),
        **({"faults": "1"} if source.faults else {}),
    }
