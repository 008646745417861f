"""Take the README's picture and the gallery's from the real app: `make pictures`.

Give scenarios' ids, or `readme`, to take only those.
"""

import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Page

from playground.app.tab import FIRST_SEED
from playground.catalog import Catalog
from playground.paths import STATIC
from tests.support.app import running_app
from tests.support.browser import VIEWPORT, open_chromium, viewer, wait_for_viewer

SHOWN_PRESET = "color_sorting.CleanTablePreset"
RANGE = {"cafe.UrgentOrder": 4, "blocks.TowerToOrder": 6, "workshop.InspectTheGears": 4, "relay.RedirectedParcel": 5}
"""The presets in the README's picture of scenes, each with the step that is shown."""


def main(only: list[str]) -> None:
    with TemporaryDirectory() as folder, running_app(folder) as server, open_chromium() as browser:
        page = browser.new_page(viewport=VIEWPORT)
        if not only or "readme" in only:
            _readme(page, server.url)
        scenes: list[Image.Image] = []
        presets = [preset for preset in Catalog().presets.values() if not (preset.exercise or preset.magma)]
        for number, preset in enumerate(presets):
            if only and preset.scenario not in only:
                continue
            _open(page, f"{server.url}/?preset={preset.ref}&seed={FIRST_SEED}")
            page.add_style_tag(content=_WIDE)
            page.get_by_role("radio", name="4×").click()
            for step in range(1, 1 if preset.free_play else 1 + RANGE.get(preset.ref, 3 + number % 4)):
                if page.locator(".st-key-step button").is_enabled():
                    page.locator(".st-key-step button").click()
                    _arrive(page, step)
            viewer(page).screenshot(path=STATIC / "gallery" / f"{preset.ref}.jpg", quality=70, style=_BARE)
            if preset.ref in RANGE:
                scenes.append(Image.open(BytesIO(viewer(page).screenshot(style=_BARE))))
        if len(scenes) == len(RANGE):
            _side_by_side(scenes).save(Path(__file__).with_name("scenes.jpg"), quality=85)


_BARE = ".views { display: none !important; }"
_WIDE = ".st-key-stage-column > :has(.st-key-scene-box) { flex: none !important; aspect-ratio: 16 / 9; }"
"""The shape of the gallery's cards."""


def _side_by_side(pictures: list[Image.Image]) -> Image.Image:
    """In rows of two."""
    (width, height), gap = pictures[0].size, 8
    sheet = Image.new("RGB", (2 * width + gap, len(pictures) // 2 * (height + gap) - gap), "white")
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index % 2 * (width + gap), index // 2 * (height + gap)))
    return sheet


def _open(page: Page, address: str) -> None:
    page.goto(address)
    wait_for_viewer(page, settled=True)


def _arrive(page: Page, step: int) -> None:
    page.get_by_text(f"Step {step} of").wait_for()
    wait_for_viewer(page, settled=True)
    page.wait_for_timeout(600)


def _readme(page: Page, url: str) -> None:
    """A skill, held by a request that was made in the middle of its second checkpoint."""
    _open(page, f"{url}/?preset={SHOWN_PRESET}&seed={FIRST_SEED}")
    bar = page.locator(".st-key-command textarea")
    for step, line in enumerate(["take(blue_cube_1)", "put(blue_tray)", "take(red_cube_1)"], 1):
        bar.fill(line)
        bar.press("Enter")
        _arrive(page, step)
    page.locator(".st-key-interrupt button").click()
    request = page.get_by_role("dialog").get_by_role("textbox")
    request.fill("Wait, put a blue block in the red tray first")
    request.press("Enter")
    page.locator(".st-key-inject button").click()
    _arrive(page, 4)
    bar.fill("sort_cubes()")
    bar.press("Enter")
    _arrive(page, 6)
    page.mouse.move(0, 0)
    page.wait_for_timeout(1500)
    page.screenshot(path=Path(__file__).with_name("play.png"))


if __name__ == "__main__":
    main(sys.argv[1:])
