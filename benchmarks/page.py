"""How quickly the Play page answers a click, timed inside a real browser."""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Locator, Page

from benchmarks.history import StoredRun
from benchmarks.measure import Result, timed
from benchmarks.starting import bare_streamlit
from playground.catalog import Catalog, Source
from playground.world.physics import PHYSICS
from playground.world.primitives import Primitive
from tests.support.app import Server, running_app
from tests.support.browser import VIEWPORT, open_chromium, screen_point, viewer, wait_for_viewer

REPEATS = 15
QUIET_MS = 700
"""Between clicks, so that each meets an idle page and none is taken for a double click."""

_NOTE_CLICKS = "addEventListener('pointerup', () => { window.clickedAt = performance.now(); }, true)"
_WATCH = """element => {
    const before = element.innerText;
    window.answered = new Promise(resolve => {
        const observer = new MutationObserver(() => {
            if (element.innerText !== before) { observer.disconnect(); resolve(performance.now() - window.clickedAt); }
        });
        observer.observe(element, { subtree: true, childList: true, characterData: true });
    });
}"""
_BARE_BUTTON = 'st.button("Go")\nst.session_state.n = st.session_state.get("n", 0) + 1\nst.text(st.session_state.n)'


def run() -> list[Result]:
    with TemporaryDirectory() as folder, running_app(folder) as server, open_chromium() as browser:
        return [_first_frame(browser, server), *_long_history(browser, server)]


def _open(browser: Browser, address: str) -> Page:
    page = browser.new_page(viewport=VIEWPORT)
    page.add_init_script(_NOTE_CLICKS)
    page.goto(address)
    return page


def _answer_time(page: Page, button: Locator, watched: Locator) -> float:
    """Milliseconds from a click until the watched text changes."""
    page.wait_for_timeout(QUIET_MS)
    watched.evaluate(_WATCH)
    button.click()
    return float(page.evaluate("window.answered"))


def _first_frame(browser: Browser, server: Server) -> Result:
    source = Source(preset="color_sorting.CleanTablePreset", seed=15)
    scene, pick = Catalog().start(source).state.scene, Primitive(action="pick", target="blue_cube_1")
    clicks, baselines = [], []
    with bare_streamlit(str(server.folder), _BARE_BUTTON) as address:
        play, bare = _open(browser, f"{server.url}/?preset={source.preset}&seed={source.seed}"), _open(browser, address)
        bare.get_by_test_id("stText").wait_for()
        for _ in range(REPEATS + 1):
            rerun = _answer_time(bare, bare.get_by_role("button", name="Go"), bare.get_by_test_id("stMain"))
            baselines.append(rerun + timed(lambda: PHYSICS.perform(scene, pick))[0])
            play.mouse.move(*screen_point(play, pick.target))  # A person points first, which draws the highlight.
            play.wait_for_timeout(QUIET_MS)
            play.mouse.down()
            play.mouse.up()
            play.get_by_text("Step 1 of").wait_for()
            clicks.append(viewer(play).evaluate("root => root.dataset.startedAt - window.clickedAt"))
            play.locator(".st-key-undo button").click()
            play.get_by_text("Step 0 of").wait_for()
            wait_for_viewer(play, settled=True)
            play.wait_for_timeout(QUIET_MS)
        play.close()
        bare.close()
    return Result(
        what="A click to the first frame of motion, median",
        measured=median(clicks[1:]),
        unit="ms",
        baseline=median(baselines[1:]),
        against="a bare button's rerun, and that physics call",
        goal=2,
    )


def _long_history(browser: Browser, server: Server) -> list[Result]:
    """A look and an Undo: with no motion, nothing hides what the history costs.

    The long and the short run have as many stages ahead of them, since the hint solves all of those.
    """
    sizes = {"long": (60, 500), "short": (6, 10), "fresh": (4, 1)}
    runs = {
        name: StoredRun(Catalog(), Path(server.home), stages=stages, steps=steps)
        for name, (stages, steps) in sizes.items()
    }
    pages = {name: _open(browser, f"{server.url}/?run={run.recorder.run_id}") for name, run in runs.items()}
    times: dict[tuple[str, str], list[float]] = {}
    for _ in range(REPEATS):
        for name, page in pages.items():
            for action, key in (("move", "tool-get_object_state"), ("rewind", "undo")):
                button, watched = page.locator(f".st-key-{key} button:visible"), page.locator(".st-key-scrubbing")
                times.setdefault((action, name), []).append(_answer_time(page, button, watched))

    def compared(what: str, action: str, other: str, against: str) -> Result:
        measured, baseline = median(times[action, "long"]), median(times[action, other])
        return Result(
            what=f"{what}, on the page, median",
            measured=measured,
            unit="ms",
            baseline=baseline,
            against=against,
            goal=1.5,
        )

    return [
        compared("A move at step 500", "move", "short", "at step 10"),
        compared("A rewind at step 500", "rewind", "short", "at step 10"),
        compared("A move with 60 stages and 500 steps", "move", "fresh", "in a fresh run"),
    ]
