"""What one browser tab keeps between reruns, and how its address picks a run."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from playground.app.address import AddressBar, Query
from playground.app.controller import PlayController
from playground.app.services import Services
from playground.catalog import Catalog, Source
from playground.contract.errors import ScenarioError

MAX_SEED = 999_999_999
FIRST_SEED = 15
"""For a first visit and the gallery. Any would do, but this one gives a scene with plenty to sort."""
GALLERY = {"gallery": "open"}


@dataclass(frozen=True)
class Retry:
    """A run that did not start. It is tried again when authors' files change, for as long as its problem is on show."""

    action: Callable[[], None]
    problem: Exception
    catalog_version: int


@dataclass
class Tab:
    services: Services
    controller: PlayController | None = None
    problem: Exception | None = None
    """Why the last run that was asked for did not open."""
    retry: Retry | None = None
    speed: float = 1.0
    plan_view: bool = False
    webgl: bool = True
    scene_seen: bool = False
    """Whether the browser has got as far as the scene. Charts wait for that, since Plotly's script would delay it."""
    page_is_behind: bool = False
    """Whether the scene's own rerun has changed what other panels show."""
    hints: bool = True
    gallery_open: bool = False
    address: AddressBar = field(default_factory=AddressBar)
    draft: str | None = None
    """The key of the draft that the run in hand was started from."""
    unplayed_address: Query | None = None
    """What named the run in hand until its first move. Earlier entries of the history may still have it."""
    destination: str | None = None
    """The page to switch to. A callback cannot switch pages by itself."""

    def start(self, source: Source, page: str | None = None) -> None:
        self.take_up(lambda: PlayController.starting(self.services, source), page)
        self.retry_if_failed(partial(self.start, source))

    def retry_if_failed(self, action: Callable[[], None]) -> None:
        self.retry = Retry(action, self.problem, self.services.catalog.version) if self.problem else None

    def start_draft(self, key: str, source: Source, page: str | None = None) -> None:
        self.start(source, page)
        if not self.problem:
            self.draft = key

    def open(self, run_id: str, step: str | None = None, page: str | None = None) -> None:
        self.take_up(lambda: PlayController.opening(self.services, run_id, step), page)

    def take_up(self, make: Callable[[], PlayController], page: str | None = None) -> None:
        """Make another run the one in hand. If it does not open, the old one stays."""

        def switch() -> None:
            self.controller, self.destination = make(), page
            self.draft = self.unplayed_address = None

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
    if query := tab.address.take_request():
        tab.gallery_open = GALLERY.items() <= query.items()
        _go_to(tab, {key: value for key, value in query.items() if GALLERY.get(key) != value})
    elif (retry := tab.retry) and retry.catalog_version != tab.services.catalog.version:
        tab.retry = None
        if tab.controller and tab.controller.problem is retry.problem:
            retry.action()
    if tab.controller is None:
        catalog = tab.services.catalog
        first = next(ref for ref, preset in catalog.presets.items() if not preset.exercise)
        tab.controller = PlayController.starting(tab.services, Source(preset=first, seed=FIRST_SEED))
        tab.draft = None
    if tab.problem:  # The controller keeps it on show until the next action.
        tab.controller.problem, tab.problem = tab.problem, None
    address = _address_of(tab.controller, tab.draft)
    if not tab.controller.recorder.places:
        tab.unplayed_address = address
    tab.gallery_open = tab.gallery_open and tab.address.page == "play"
    tab.address.write(address | GALLERY if tab.gallery_open else address, (tab.controller.tab, tab.gallery_open))
    return tab.controller


def _go_to(tab: Tab, query: Query) -> None:
    tab.attempt(partial(_follow, tab, query))
    tab.retry_if_failed(partial(_go_to, tab, query))


def _follow(tab: Tab, query: Query) -> None:
    if tab.controller and query in (_address_of(tab.controller, tab.draft), tab.unplayed_address):
        return
    if "run" in query:
        tab.open(query["run"], query.get("step") or tab.services.bookmarked(query.get("tab")))
    elif "preset" in query:
        tab.start(_preset_source(tab.services.catalog, query))
    elif "draft" in query:
        from playground.app.author.store import DraftStore

        draft = DraftStore(tab.services.store).open(query["draft"])
        if draft.version.problem:
            raise ScenarioError(f'The draft "{draft.version.name}" cannot be read. Mend it on the Author page.')
        tab.start_draft(draft.key, draft.source)


def _preset_source(catalog: Catalog, query: Query) -> Source:
    """An address names only presets that are loaded: never a file."""
    seed = query.get("seed", "0")
    if not (seed.isascii() and seed.isdecimal() and len(seed) <= 9):
        raise ScenarioError(f'the seed must be a whole number from 0 to {MAX_SEED}, not "{seed:.40}".')
    preset = catalog.preset(query["preset"])
    known = {parameter.name for parameter in preset.parameters} - {"preset", "seed", "faults"}
    given = {key: value for key, value in query.items() if key in known}
    return catalog.resolve(preset.ref, given, int(seed), query.get("faults") in ("1", "true"))


def _address_of(controller: PlayController, draft: str | None) -> Query:
    if controller.recorder.places:
        return {"run": controller.recorder.run_id, "tab": controller.tab}
    source = controller.source
    if source.preset is None:
        return {"draft": draft} if draft else {}
    arguments = {key: value if isinstance(value, str) else json.dumps(value) for key, value in source.arguments.items()}
    return {
        **arguments,
        "preset": source.preset,
        "seed": str(source.seed),
        **({"faults": "1"} if source.faults else {}),
    }
