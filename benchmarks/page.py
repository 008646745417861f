"""How quickly the Play page answers a click, timed inside a real browser."""

from collections import defaultdict
from itertools import pairwise
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, Locator, Page

from benchmarks.history import StoredRun
from benchmarks.measure import Result, timed
from benchmarks.starting import bare_streamlit
from playground.agents.autopilot import Autopilot
from playground.catalog import Catalog, Source
from playground.engine.step import step
from playground.world.ideal import IDEAL
from playground.world.physics import PHYSICS
from playground.world.primitives import Primitive
from playground.world.things import TABLE
from tests.support.app import Server, running_app
from tests.support.browser import VIEWPORT, open_chromium, screen_point, viewer, wait_for_viewer

REPEATS = 15
QUIET_MS = 700
"""Between clicks, so that each meets an idle page and none is taken for a double click."""
HOVER_MS = 300
"""From reaching an object to clicking it."""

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
_NOTE_FRAMES = """root => {
    window.motions = new Map();
    new MutationObserver(() => {
        const { playing, startedAt, pauseMs } = root.dataset;
        if (!playing) return;
        if (!window.motions.has(startedAt)) window.motions.set(startedAt, { pause: Number(pauseMs), frames: [] });
        window.motions.get(startedAt).frames.push(performance.now());
    }).observe(root, { attributeFilter: ["data-frames"] });
}"""
_BARE_BUTTON = 'st.button("Go")\nst.session_state.n = st.session_state.get("n", 0) + 1\nst.text(st.session_state.n)'


def run() -> list[Result]:
    with TemporaryDirectory() as folder, running_app(folder) as server, open_chromium() as browser:
        return [*_answers(browser, server), *_long_history(browser, server)]


def _open(browser: Browser, address: str) -> Page:
    page = browser.new_page(viewport=VIEWPORT, has_touch=True)
    page.add_init_script(_NOTE_CLICKS)
    page.goto(address)
    return page


def _answer_time(page: Page, button: Locator, watched: Locator) -> float:
    """Milliseconds from a click until the watched text changes."""
    page.wait_for_timeout(QUIET_MS)
    watched.evaluate(_WATCH)
    button.click()
    return float(page.evaluate("window.answered"))


def _answers(browser: Browser, server: Server) -> list[Result]:
    """The waits for a motion, in turns with their one baseline."""
    source = Source(preset="color_sorting.CleanTablePreset", seed=15)
    state = Catalog().start(source).state
    hint = Autopilot().next_move(state)
    hinted = step(state, hint, IDEAL).motions[0].primitive.target
    other = next(item.name for item in state.scene.items if item.name != hinted and item.location == TABLE)
    times: defaultdict[str, list[float]] = defaultdict(list)
    with bare_streamlit(str(server.folder), _BARE_BUTTON) as address:
        play, bare = _open(browser, f"{server.url}/?preset={source.preset}&seed={source.seed}"), _open(browser, address)
        bare.get_by_test_id("stText").wait_for()
        for _ in range(REPEATS + 1):
            rerun = _answer_time(bare, bare.get_by_role("button", name="Go"), bare.get_by_test_id("stMain"))
            physics = timed(lambda: PHYSICS.perform(state.scene, Primitive(action="pick", target=other)))[0]
            times["baseline"].append(rerun + physics)
            times["hinted"].append(_first_frame(play, hinted))
            times["hovered"].append(_first_frame(play, other, hover=True))
            times["unforeseen"].append(_first_frame(play, other))
        motions = _autopilots_motions(play)
        times["pause"] = [motion["pause"] for motion in motions]
        play.close()
        bare.close()
    waits = [
        Result(
            what=f"{what}, median",
            measured=median(times[name][1:]),
            unit="ms",
            baseline=median(times["baseline"][1:]),
            against="a bare button's rerun, and a physics call",
            goal=goal,
        )
        for name, what, goal in (
            ("hinted", "A click on the hinted object, to the first frame of motion", 0.4),
            ("hovered", "A click on the hovered object, to the first frame of motion", 0.4),
            ("unforeseen", "A click that nothing foretold, to the first frame of motion", 2),
            ("pause", "The pause between two of the autopilot's motions", 0.2),
        )
    ]
    return [*waits, _frame_gap(motions)]


def _first_frame(play: Page, name: str, *, hover: bool = False) -> float:
    """Milliseconds from a click on an object to the first frame of its motion, which is then undone.

    Without `hover` it is a tap, so that nothing has pointed at the object before.
    """
    wait_for_viewer(play, settled=True)
    play.wait_for_timeout(QUIET_MS)
    point = screen_point(play, name)
    if hover:
        play.mouse.move(*point)
        play.wait_for_timeout(HOVER_MS)
        play.mouse.down()
        play.mouse.up()
    else:
        play.touchscreen.tap(*point)
    play.get_by_text("Step 1 of").wait_for()
    took = float(viewer(play).evaluate("root => root.dataset.startedAt - window.clickedAt"))
    play.locator(".st-key-undo button").click()
    play.get_by_text("Step 0 of").wait_for()
    return took


def _autopilots_motions(play: Page) -> list[dict[str, Any]]:
    """For each, the `pause` before it on the playback's clock, and the times of its `frames`."""
    viewer(play).evaluate(_NOTE_FRAMES)
    play.locator(".st-key-play button").click()
    play.get_by_text("Every stage passed").wait_for(timeout=120_000)
    return list(play.evaluate("[...window.motions.values()]"))


def _frame_gap(motions: list[dict[str, Any]]) -> Result:
    """A check on the pause, which leaves out the wait for a frame: in software that alone is longer than its goal."""
    frames = [motion["frames"] for motion in motions]
    return Result(
        what="The last frame of a motion to the first of the next, median",
        measured=median(after[0] - before[-1] for before, after in pairwise(frames)),
        unit="ms",
        baseline=median(after - before for each in frames for before, after in pairwise(each)),
        against="two frames within a motion",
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
