"""The 3D view's main thread: its time in a frame while the arm moves, and its frames while nothing does."""

from playwright.sync_api import Page

from benchmarks.measure import Result
from tests.support.browser import VIEWPORT, open_chromium, viewer, wait_for_viewer
from tests.support.viewer_app import serve

SHOTS = 3
IDLE_SECONDS = 2


def run() -> list[Result]:
    with serve() as address, open_chromium() as browser:
        page = browser.new_page(viewport=VIEWPORT)
        page.goto(address)
        wait_for_viewer(page, settled=True)
        frames_before, busy_before = _counters(page)
        for number in range(1, SHOTS + 1):
            page.get_by_role("button", name="Move").click()
            wait_for_viewer(page, shown=number, settled=True)
        page.get_by_text(f'"shown": {SHOTS}').wait_for()
        page.wait_for_timeout(500)  # the page's answer to the last report is still one change
        wait_for_viewer(page, settled=True)
        frames, busy = _counters(page)
        page.wait_for_timeout(1000 * IDLE_SECONDS)
        idle_frames = _counters(page)[0] - frames
    played = frames - frames_before
    return [
        Result(
            what=f"The viewer's script time in a frame, mean of {played}",
            measured=(busy - busy_before) / played,
            unit="ms",
            goal=4,
            bound="under",
        ),
        Result(
            what=f"The viewer's drawing in {IDLE_SECONDS} idle seconds", measured=idle_frames, unit="frames", goal=0
        ),
    ]


def _counters(page: Page) -> tuple[int, float]:
    frames, busy = viewer(page).evaluate("root => [root.dataset.frames, root.dataset.busyMs]")
    return int(frames), float(busy)
