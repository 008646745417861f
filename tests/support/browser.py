"""Driving a real Chromium, and the 3D view in it. `static/viewer/viewer.js` lists the view's data attributes."""

from __future__ import annotations

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Locator, Page, ViewportSize

VIEWPORT: ViewportSize = {"width": 1440, "height": 900}
FLAGS = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-gpu-compositing",  # without a GPU, emulating one for the whole page is the slower way
    "--disable-gpu-rasterization",
]


# In software a whole frame costs a quarter of a second of CPU. For tests that do not look at the picture, this cuts
# meshes short, leaves edges rough, and spaces a motion's frames out. Timing, labels and clicks are as they always are.
ROUGH_DRAWING = """{
    const [canvas, gl] = [HTMLCanvasElement.prototype, WebGL2RenderingContext.prototype];
    const [getContext, drawElements, request] = [canvas.getContext, gl.drawElements, requestAnimationFrame];
    let view;
    canvas.getContext = function (kind, options) {
        if (kind === "webgl2") [view, options] = [this, { ...options, antialias: false }];
        return getContext.call(this, kind, options);
    };
    gl.drawElements = function (mode, count, ...rest) { drawElements.call(this, mode, Math.min(count, 600), ...rest); };
    window.requestAnimationFrame = (callback) => {
        const inMotion = callback.name === "draw" && view?.parentElement?.dataset.playing;
        return inMotion ? setTimeout(request, 250, callback) : request(callback);
    };
}"""


def find_chromium() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def open_chromium() -> Iterator[Browser]:
    from playwright.sync_api import sync_playwright  # only browser tests pay for the import

    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS) as browser,
    ):
        yield browser


def viewer(page: Page) -> Locator:
    return page.locator(".viewer")


def wait_for_viewer(page: Page, **data: object) -> None:
    """Wait until the view is ready and has these data attributes, as in `shown=3` or `settled=True`."""
    wanted = "".join(f'[data-{name}="{str(value).lower()}"]' for name, value in {"ready": True, **data}.items())
    page.locator(f".viewer{wanted}").wait_for(state="attached")


def screen_point(page: Page, name: str) -> tuple[float, float]:
    """Where a click would hit an item, a place or a button, as it is drawn now."""
    wait_for_viewer(page)
    point = viewer(page).evaluate("(root, name) => root.viewer.screenPoint(name)", name)
    assert point, f"{name} is not to be seen in the 3D view"
    return point["x"], point["y"]


def click_object(page: Page, name: str, *, settled: bool = True) -> None:
    """Click an object with the mouse: once playback has ended, unless `settled` is false."""
    if settled:
        wait_for_viewer(page, settled=True)
    viewer(page).scroll_into_view_if_needed()
    page.mouse.click(*screen_point(page, name))
