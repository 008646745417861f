"""What is in sight on a small laptop and on a phone, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.support.app import running_app
from tests.support.browser import click_object
from tests.support.layout import cut_off, overlapping, scrolls
from tests.support.pages import PlayPage

LAPTOP, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 844}
ON_ONE_SCREEN = [
    ".viewer",
    ".st-key-header button",
    ".st-key-timeline",
    ".status .goal-head >> nth=0",
    ".st-key-progress",
    ".latest .call",
    ".examples .chip",
    ".st-key-command",
    ".st-key-speed",
    ".st-key-hints",
    ".st-key-until",
]
SIXTY = """
format: 1
name: Sixty
environment: color_sorting
scene: {colors: [red, blue], composition: {table: {red: 3, blue: 3}, red_tray: {red: 1}}}
stages:
"""
SIXTY += "".join(
    f"  - type: SortByColorStage\n    arguments: {{n: {n}, instruction: Sort.,"
    " assignment: {red_tray: {red: 4}, blue_tray: {blue: 3}}}\n"
    for n in [2, 3, 4, 5, 6] * 12
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("one-screen")
    (folder / "sixty.yaml").write_text(SIXTY)
    with running_app(folder, "--scenarios", "sixty.yaml") as started:
        yield started


def assert_it_fits(play):
    play.part("progress").locator(".scatterlayer").wait_for(state="attached")
    play.settle()
    assert (cut_off(play.page, ON_ONE_SCREEN), scrolls(play.page)) == ([], (False, False))
    assert overlapping(play.part("timeline").locator(".textpoint text")) == []
    assert overlapping(play.page.locator(".viewer .label")) == []

    play.page.get_by_text("Plan view").click()
    labels = play.part("plan").locator(".textpoint text")
    labels.nth(5).wait_for()
    assert (overlapping(labels), scrolls(play.page)) == ([], (False, False))


def test_sixty_stages_fit_a_laptop_and_the_run_can_be_watched_and_found_on_a_phone(page, server):
    page.set_viewport_size(LAPTOP)
    play = PlayPage(page, f"{server.url}/?preset=sixty.Sixty")
    click_object(page, "red_cube_2")
    play.at_step(1)
    click_object(page, "red_cube_4")  # It lies in the tray.
    expect(page.locator(".latest .call").last).to_contain_text('put(target="red_tray")')
    titles = play.part("timeline").locator(".textpoint text").filter(has_text="placed")
    expect(titles.nth(1)).to_have_text("3 cubes placed")
    assert titles.first.bounding_box()["height"] >= 12
    assert_it_fits(play)

    page.set_viewport_size(PHONE)
    play.open(page.url.replace("/?", "/present?"), fast=False)
    watching = [".viewer", ".st-key-play", ".plain-progress", ".st-key-command"]
    assert (cut_off(page, watching), scrolls(page)[0]) == ([], False)
    assert play.part("command").bounding_box()["height"] < 70  # One row, though its placeholder does not fit.
    page.goto(f"{server.url}/runs")
    row = '[class*="st-key-run-"]'
    page.locator(row).get_by_role("textbox").first.wait_for()
    page.locator(row).get_by_role("button", name="Delete").first.wait_for()
    assert cut_off(page, [f"{row} >> nth=0 >> {part}" for part in (".stTextInput", ".title", "button")]) == []
    page.locator(row).get_by_role("button", name="Open").first.click()
    play.at_step(2)
    play.settle()
    assert (cut_off(page, [".viewer", ".st-key-header button"]), scrolls(page)[0]) == ([], False)


@pytest.mark.magma
def test_a_magma_scenario_with_two_robots_and_many_tools_fits_a_laptop(page, server):
    page.set_viewport_size(LAPTOP)
    play = PlayPage(page, f"{server.url}/?preset=magma.table_cleaning.AdvancedCleanTable&seed=1")
    play.type("dish_robot.scan_scene()")
    play.at_step(1)
    assert_it_fits(play)
