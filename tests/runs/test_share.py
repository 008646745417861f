import re

import pytest
from playwright.sync_api import expect

from playground import GoalStage, Pressed
from playground.catalog import Source
from playground.engine.moves import GO_ON, PASS, SKIP, Call, Inject, Reply
from playground.runs import charts, export_html
from playground.world.meshes.panda import LICENCE_NOTICE
from tests.support.runs import BUTTONS, played, press

MARKUP = '</script><img src="x.png" onerror="document.title=1">![a](x.png) $title <!--'


@pytest.fixture(scope="module")
def html(sample):
    return export_html(sample.head, "A question while sorting")


@pytest.fixture
def show(page, tmp_path):
    """Opens a page from a file. It may ask for nothing else, and raise no error."""
    requests, errors = [], []
    page.on("request", lambda request: request.url.startswith("data:") or requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))

    def opened(html):
        path.write_text(html, encoding="utf-8")
        page.goto(path.as_uri())
        page.wait_for_selector('#scene[data-ready="true"][data-webgl="true"]')
        return page

    path = tmp_path / "run.html"
    yield opened
    assert (requests, errors) == ([path.as_uri()], [])


def test_the_page_is_under_5_mb_and_carries_the_licence(html):
    assert len(html.encode()) < 5_000_000
    assert "Apache License" in html and LICENCE_NOTICE[-40:] in html


@pytest.mark.own_tab
def test_the_page_plays_pauses_and_scrubs_offline(show, html):
    page = show(html)

    def frame():
        return page.locator("#scene").evaluate("scene => scene.viewer.frame()")

    start = frame()["robots"]
    page.select_option("#speed", "4")
    page.click("#play")
    expect(page.locator("#position")).not_to_have_text(re.compile("Step [01] of"), timeout=30_000)
    page.click("#play")
    paused = frame()
    page.wait_for_selector('#scene[data-settled="true"]')
    assert frame() == paused and paused["robots"] != start

    page.locator("#scrubber").fill("5")
    expect(page.locator("#conversation li:not(.later)").last).to_contain_text("How many cubes are on the table?")
    page.get_by_text("Stage 4 passed.").click()
    expect(page.locator("#position")).to_have_text("Step 10 of 13")
    page.click("#play")
    expect(page.locator("#play")).to_have_text("Replay", timeout=30_000)
    expect(page.locator("#status")).to_have_text("✓ Succeeded")
    assert sum(thing.get("description", "").endswith("in blue_tray") for thing in frame()["things"]) == 2


def test_a_pressed_buttons_label_is_whole_and_a_browser_that_cannot_record_says_so(show, catalog):
    page = show(export_html(played(catalog, BUTTONS, press("sw0")).head, "Buttons"))
    page.locator("#scrubber").fill("1")
    name = page.locator(".label.button > *").filter(has_text="✓")
    expect(name).to_contain_text("sw0")
    assert name.evaluate("name => name.scrollWidth <= name.clientWidth")

    page.evaluate("delete window.MediaRecorder")
    page.click("#video")
    expect(page.locator("#film")).to_have_text("No video was made: this browser cannot record video.")


def test_users_text_stays_text(show, catalog):
    page = show(export_html(played(catalog, BUTTONS, Reply(text=f"{MARKUP}\ud83d")).head, MARKUP))
    page.click("#forward")
    expect(page.locator('[data-speaker="robot"]')).to_contain_text(MARKUP)
    expect(page.locator(".caption")).to_contain_text(MARKUP)
    assert (page.title(), page.locator("img").count()) == (MARKUP, 0)


@pytest.mark.parametrize("moves", [(SKIP,), (press("sw3"), GO_ON)], ids=["skipped", "gone past"])
def test_a_marked_run_is_not_shown_as_a_success(catalog, moves):
    head = played(catalog, BUTTONS, *moves, press("sw1"), Reply(text="Done.")).head
    page = export_html(head, "A run")
    assert head.board.marked and head.board.outcome != "running"
    assert "and marked" in page and "succeeded" not in re.sub("<script.*", "", page.lower())


def test_the_progress_chart_follows_the_count_and_its_threshold(sample):
    def levels(kind):
        heights = re.findall(rf'class="{kind}"[^>]* y1="([\d.]+)" y2="\1"', charts.progress(sample.head.path()))
        return [round((100 - float(y)) / 90 * 4) for y in heights]

    assert (levels("have"), levels("need")) == ([0, 1, 2, 3, 4], [1, 2, 3, 4])


def test_the_progress_chart_shows_the_count_that_a_person_then_undid(catalog):
    moves = [
        move
        for name in ("red_cube_1", "red_cube_2")
        for move in (Call(name="take", arguments={"name": name}), Call(name="put", arguments={"target": "red_tray"}))
    ]
    path = played(catalog, Source(preset="color_sorting.MeddlingPerson"), *moves).head.path()
    heights = re.findall(r'<circle class="end"[^>]* cy="([\d.]+)"', charts.progress(path))
    assert [round((100 - float(y)) / 90 * 3) for y in heights] == [2, 1]


def test_a_stage_that_a_request_was_put_ahead_of_has_a_bar_on_each_side_of_it(catalog):
    request = Inject(what="request", text="Press sw4.", specs=(GoalStage([Pressed("sw4")], "Press sw4.").to_spec(),))
    path = played(catalog, BUTTONS, press("sw0"), request, PASS, press("sw4"), press("sw1")).head.path()
    bars = re.findall(r'x="([\d.]+)%" y="2" width="([\d.]+)%" height="26"><title>Stage (\d)', charts.timeline(path))
    steps = sorted((float(x) / 20, float(width) / 20, int(number)) for x, width, number in bars)
    assert steps == [(0, 1, 1), (1, 1, 3), (2, 2, 2), (4, 1, 3), (5, 0, 4)]
