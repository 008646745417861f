import io
import json
from itertools import combinations
from urllib.parse import urlencode

import pytest
from PIL import Image
from playwright.sync_api import expect

from playground.world.arm import joint_angles
from playground.world.things import Robot
from tests.support.browser import click_object, screen_point, viewer, wait_for_viewer
from tests.support.viewer_app import MARKUP, serve


@pytest.fixture(scope="module")
def address():
    with serve() as address:
        yield address


@pytest.fixture
def visit(page, address):
    errors = []
    page.on("pageerror", lambda error: errors.append(error))

    def visit(**query):
        page.goto(f"{address}/?{urlencode(query)}")
        wait_for_viewer(page, settled=True)

    yield visit
    assert not errors


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def heard(page, text):
    """What the app has been told, once that holds `text`."""
    log = page.get_by_test_id("stText")
    expect(log).to_contain_text(text)
    return json.loads(log.inner_text())


def clicks(page, last):
    return heard(page, f'"{last}"')["reports"][-1]["clicks"]


def test_a_still_scene_costs_no_rerun_and_no_drawing(page, visit):
    visit()
    frames = viewer(page).get_attribute("data-frames")
    press(page, "Undo")
    assert heard(page, '"runs": 2')["reports"] == []
    assert viewer(page).get_attribute("data-frames") == frames
    assert screen_point(page, "red_tray")[0] < screen_point(page, "blue_tray")[0], "y grows to the right"


@pytest.mark.own_tab
def test_each_cube_is_drawn_in_its_colour_where_a_click_would_hit_it(page, visit):
    visit()
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    for name, channel in (("red_cube_1", 0), ("green_cube_1", 1), ("blue_cube_1", 2)):
        pixel = picture.getpixel(tuple(map(round, screen_point(page, name))))
        assert pixel[channel] > 30 + max(pixel[:channel] + pixel[channel + 1 :]), (name, pixel)


def test_a_double_click_is_one_click_and_a_drag_is_none(page, visit):
    visit()
    page.mouse.dblclick(*screen_point(page, "red_cube_2"))
    x, y = screen_point(page, "green_cube_1")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 30, y)
    page.mouse.up()
    for name in ("red_tray", "table"):
        click_object(page, name)
    assert [click["name"] for click in clicks(page, "table")] == ["red_cube_2", "red_tray", "table"]


def test_shots_play_in_order_and_the_camera_survives_them(page, visit):
    visit(speed=4)
    start = screen_point(page, "yellow_tray")
    page.mouse.move(*start)
    page.mouse.wheel(0, 200)
    page.wait_for_function(
        "([root, x]) => root.viewer.screenPoint('yellow_tray').x != x", arg=[viewer(page).element_handle(), start[0]]
    )
    zoomed = screen_point(page, "yellow_tray")
    press(page, "Move")
    wait_for_viewer(page, started=1)
    press(page, "Hold")
    assert [report["shown"] for report in heard(page, '"shown": 2')["reports"]] == [1, 2]
    assert viewer(page).evaluate("root => root.viewer.frame().things[0].description") == "red cube, in blue_tray"
    assert screen_point(page, "yellow_tray") == zoomed


def test_a_withdrawn_shot_stops_unreported_and_clicks_work_while_it_plays(page, visit):
    visit(speed=0.01)
    press(page, "Move")
    wait_for_viewer(page, started=1)
    click_object(page, "green_tray", settled=False)
    heard(page, "green_tray")
    press(page, "Undo")
    wait_for_viewer(page, settled=True, shown=0)
    assert [report["shown"] for report in heard(page, '"runs": 4')["reports"]] == [0]


def test_a_click_that_is_lost_on_its_way_is_sent_again_and_arrives_once(page, visit):
    visit(scene="buttons")
    page.evaluate(
        """() => {
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = () => { WebSocket.prototype.send = send; window.lost = true; };
        }"""
    )
    click_object(page, "sw1")
    assert [click["name"] for click in clicks(page, "sw1")] == ["sw1"]
    assert page.evaluate("window.lost")


def test_numbers_keep_growing_across_a_remount(page, visit):
    visit(scene="buttons", speed=20)
    press(page, "Hold")
    heard(page, '"shown": 1')
    click_object(page, "sw1")
    (first,) = clicks(page, "sw1")
    page.get_by_text("Away").click()
    expect(viewer(page)).to_have_count(0)
    page.get_by_text("Away").click()
    wait_for_viewer(page, shown=1)
    click_object(page, "sw4")
    assert clicks(page, "sw4")[-1]["number"] > first["number"]


def test_the_keyboard_chooses_clicks_and_orbits(page, visit):
    visit(scene="buttons")
    start = screen_point(page, "sw0")
    page.get_by_role("application").focus()
    for key in ("ArrowRight", "ArrowRight", "Enter", "Shift+ArrowLeft"):
        page.keyboard.press(key)
    assert [click["name"] for click in clicks(page, "sw1")] == ["sw1"]
    expect(page.locator(".spoken")).to_have_text("sw1: blue button, released")
    wait_for_viewer(page, settled=True)
    assert screen_point(page, "sw0") != start
    page.keyboard.press("0")
    wait_for_viewer(page, settled=True)
    assert screen_point(page, "sw0") == start


def test_changes_and_marks_are_named_and_text_stays_text(page, visit):
    visit(speed=0.01, text=MARKUP, caption=MARKUP)
    page.get_by_text("Marked").click()
    expect(page.locator(".label.mark")).to_have_text(["hidden", "ungraspable"])
    expect(page.locator(".caption")).to_have_text(f"user{MARKUP}")
    for button, title in (("Event", "World event"), ("Fade", "Scene reset")):
        press(page, button)
        expect(page.locator(".banner")).to_have_text(title + MARKUP)
        press(page, "Undo")
        expect(page.locator(".banner")).to_be_hidden()


@pytest.mark.own_tab
def test_without_webgl_the_page_is_told_and_shots_still_end(page, visit):
    page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    visit(speed=20, height=0)
    heard(page, '"webgl": false')
    press(page, "Move")
    assert heard(page, '"shown": 1')["reports"][-1]["webgl"] is False


def test_a_lost_context_is_reported_and_recovered_from(page, visit):
    visit(speed=20)
    context = page.locator(".viewer canvas").evaluate_handle(
        "canvas => canvas.getContext('webgl2').getExtension('WEBGL_lose_context')"
    )
    context.evaluate("context => context.loseContext()")
    press(page, "Hold")
    heard(page, '"shown": 1, "clicks": [], "webgl": false')
    frames = viewer(page).get_attribute("data-frames")
    context.evaluate("context => context.restoreContext()")
    heard(page, '"shown": 1, "clicks": [], "webgl": true')
    expect(viewer(page)).not_to_have_attribute("data-frames", frames)


def test_a_tab_that_gets_no_frames_still_ends_its_shots(page, visit):
    visit(speed=20)
    page.evaluate("() => { window.requestAnimationFrame = () => 1 }")  # as in a hidden tab
    viewer(page).evaluate("root => { root.style.height = '300px' }")
    page.get_by_role("button", name="Move").dispatch_event("click")
    assert heard(page, '"shown": 1')["reports"] == [{"shown": 1, "clicks": [], "webgl": True}]


def test_the_drawn_hand_is_where_the_base_and_the_joints_put_it(page, visit):
    visit(height=0)
    point = (0.45, -0.2, 0.1)
    drawn = page.evaluate(
        """async (joints) => {
            const { readBundle } = await import("/assets/viewer/bundle.js");
            const { createRobot } = await import("/assets/viewer/robot.js");
            const plain = (await fetch("/assets/robot.bin")).body;
            const gzipped = await new Response(plain.pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
            const poses = createRobot(await readBundle(gzipped)).poses({ position: [1, 2, 3], yaw: 0.7, joints });
            return poses.get("panda_grasptarget").slice(12, 15);
        }""",
        [*joint_angles(point, 0.3), 0.02, 0.02],
    )
    assert drawn == pytest.approx(Robot(position=(1, 2, 3), yaw=0.7).from_base(point), abs=1e-6)


@pytest.mark.parametrize("scene", ["crowded", "declared"])
def test_labels_never_overlap_even_in_a_small_view(page, visit, scene):
    visit(scene=scene, width=420, height=260)
    boxes = page.locator(".label").evaluate_all("labels => labels.map((label) => label.getBoundingClientRect())")
    assert len(boxes) > 3
    for a, b in combinations(boxes, 2):
        assert a["right"] <= b["left"] or b["right"] <= a["left"] or a["bottom"] <= b["top"] or b["bottom"] <= a["top"]


def test_a_teleport_is_eased_the_camera_widens_and_an_opened_drawer_shows_its_contents(page, visit):
    visit(scene="declared", speed=0.5)
    root = viewer(page).element_handle()
    assert root.evaluate("root => root.viewer.screenPoint('biro')") is None
    press(page, "Teleport")
    page.wait_for_function("root => Math.abs(root.viewer.frame().robots[0].position[1] - 2) < 1.9", arg=root)
    wait_for_viewer(page, shown=1, settled=True)
    expect(page.get_by_role("button", name="Follow")).to_be_visible()
    click_object(page, "biro")
    assert clicks(page, "biro")[-1]["name"] == "biro"
