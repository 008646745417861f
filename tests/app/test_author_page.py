"""The Author page in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from playground.catalog import Catalog, Source
from playground.catalog.files import read_scenario
from tests.support.app import running_app
from tests.support.authors import forgetting_authors

FILE = """\
# Mine
environment: press_button
stages:
  - type: ButtonCheckpoint
    arguments:
      buton: sw2  # the green one
      instruction: Press <b>sw2</b>.
"""


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with running_app(tmp_path_factory.mktemp("author")) as server:
        yield server


def click(page, label):
    """Streamlit puts an icon's name into the name of its button."""
    page.get_by_role("button", name=re.compile(rf"(^|\s){label}($|\s)")).locator("visible=true").last.click()


def field(page, label):
    return page.get_by_label(label, exact=True).and_(page.locator("input"))


def enter(page, label, value):
    expect(field(page, label)).to_have_count(1)  # Another stage's field stays until the page has been drawn.
    field(page, label).fill(value)
    field(page, label).press("Enter")


def choose(page, label, option):
    field(page, label).click()
    page.get_by_role("option", name=option, exact=True).click()


def text(page):
    return page.get_by_label("The scenario file")


def expect_text(page, part):
    expect(text(page)).to_have_value(re.compile(re.escape(part)))


def add_stage(page, name, heading):
    click(page, "Add stage")
    page.locator(".st-key-author-stage-types").get_by_text(name, exact=True).click()
    expect(page.get_by_role("heading", name=heading)).to_be_visible()
    page.locator('[data-test-script-state="notRunning"]').wait_for()


def download(page, label, folder):
    with page.expect_download() as started:
        click(page, label)
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def test_a_scenario_built_from_the_forms_outlives_a_refresh_and_plays_to_success(app, page, tmp_path):
    page.goto(f"{app.url}/author")
    click(page, "Start from blank")
    enter(page, "Name", "Two moves")
    enter(page, "green cubes at table", "1")
    expect(page.locator(".timelines")).to_contain_text("7 cubes, 2 trays")

    add_stage(page, "GoalStage", "Stage 1 of 1")
    expect(page.locator(".verdict")).to_contain_text("The first stage has an empty instruction")
    enter(page, "Instruction", "Put the green cube in the red tray, and a blue one in the blue tray.")
    choose(page, "Item", "green_cube_1")
    expect_text(page, "green_cube_1")

    add_stage(page, "SortByColorStage", "Stage 2 of 2")
    page.get_by_text("Continues the previous stage").click()
    expect_text(page, "instruction: none")
    enter(page, "red cubes at red tray", "0")
    page.get_by_text("Robot reports when done", exact=True).click()
    expect(page.locator(".timelines .added")).to_contain_text("completion")
    expect_text(page, "last: true")

    written = text(page).input_value()
    page.reload()
    expect(text(page)).to_have_value(written)
    expect(field(page, "blue cubes at blue tray")).to_have_value("3")
    catalog, data = Catalog(), read_scenario(written)
    assert data["stages"][1]["arguments"]["assignment"] == {"blue_tray": {"blue": 3}}

    click(page, "Download")
    assert download(page, "YAML", tmp_path).read_text() == written
    python = download(page, "Python", tmp_path)
    with forgetting_authors():
        assert catalog.specs(catalog.resolve(str(python))) == catalog.specs(Source(scenario=data))
    page.keyboard.press("Escape")

    page.locator(".st-key-author-play button").click()
    expect(page.locator(".badge")).to_contain_text("running")
    expect(page.get_by_role("heading", name="Two moves")).to_be_visible()
    page.locator(".st-key-play button").click()
    expect(page.locator(".badge")).to_contain_text("succeeded", timeout=90_000)

    page.get_by_role("link", name="Author").click()
    expect(text(page)).to_have_value(written)


def test_a_draft_starts_from_the_run_in_hand_with_what_was_asked_for_on_the_way(app, page):
    page.goto(f"{app.url}/?preset=press_button.ButtonSequence")
    page.get_by_test_id("stChatInputTextArea").fill("Press sw4.")
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile("run="))
    page.get_by_role("link", name="Author").click()
    click(page, "Start from this run")
    expect(page.locator(".timelines")).to_contain_text("“Press sw4.”")
    click(page, "Check")
    expect(page.locator(".st-key-author-verdict")).to_contain_text("0 errors")


def test_text_and_forms_follow_each_other_and_nothing_typed_is_lost_even_in_a_restart(app, page):
    page.goto(f"{app.url}/author")
    page.locator("input[type=file]").set_input_files(
        {"name": "a.yaml", "mimeType": "text/yaml", "buffer": FILE.encode()}
    )
    expect(page.get_by_role("alert")).to_contain_text('Line 6: ButtonCheckpoint has no key "buton"')
    expect(field(page, "Name")).to_be_disabled()
    expect(page.get_by_role("button", name="Go back to the last readable text")).to_have_count(0)
    page.reload()
    expect(text(page)).to_have_value(FILE)

    text(page).fill(FILE.replace("buton", "button"))
    page.locator(".st-key-header h1").select_text()  # which must not swallow the click
    page.locator(".timelines").get_by_text("“Press <b>sw2</b>.”").click()
    choose(page, "Button", "sw4")
    expect_text(page, "button: sw4  # the green one")
    click(page, "Undo")
    expect(text(page)).to_have_value(FILE.replace("buton", "button"))

    app.stop()
    text(page).press("Control+End")
    text(page).press_sequentially("name: Typed meanwhile")
    app.start()
    expect(page.get_by_role("heading", name="Typed meanwhile")).to_be_visible(timeout=90_000)
    page.goto(f"{app.url}/author")
    expect(page.locator(".kept").first).to_contain_text("Typed meanwhile")
    page.locator(".st-key-author-shelf").get_by_role("button", name="Open").first.click()
    expect(text(page)).to_have_value(FILE.replace("buton", "button") + "name: Typed meanwhile")


def drag(page, name, to):
    """`to` is another thing's name, or a point of the plan as shares of its width and height."""
    page.locator('[data-test-script-state="notRunning"]').wait_for()
    source = page.locator(f'.plan [data-name="{name}"] .body')
    if isinstance(to, str):
        return source.drag_to(page.locator(f'.plan [data-name="{to}"] .body'))
    box = (table := page.locator(".plan .table")).bounding_box()
    position = {"x": box["width"] * to[0], "y": box["height"] * to[1]}
    return source.drag_to(table, target_position=position, force=True)


def test_a_scene_is_declared_in_the_forms_and_arranged_on_the_plan(app, page):
    page.goto(f"{app.url}/author")
    choose(page, "Environment", "tabletop")
    click(page, "Start from blank")
    choose(page, "Add a kind", "a new kind")
    enter(page, "Name of the kind", "jar")
    expect_text(page, "jar:")
    choose(page, "Add an item", "jar")
    expect(field(page, "Name of the item")).to_have_value("jar")
    choose(page, "Add a place", "tray")
    expect(page.locator(".timelines")).to_contain_text("1 jar, 1 tray")

    drag(page, "tray", (0.75, 0.65))
    expect_text(page, "position: [0.45, 0.31]")
    drag(page, "tray", (0.5, 0.2))
    expect(page.locator(".st-key-author-refusal")).to_contain_text('Not moved. The place "tray"')
    drag(page, "jar", "tray")
    expect_text(page, "at: tray")
    page.locator('.things [data-id="kinds/jar"]').click()
    enter(page, "Height, in metres", "0.5")
    expect(page.locator(".things .wrong")).to_have_text("! jar")
    expect(page.locator(".st-key-author-thing-problem")).to_contain_text("too tall")
    expect(page.locator(".lines .wrong")).to_contain_text("size")


def test_a_double_click_deletes_no_draft_and_a_deleted_one_can_be_brought_back(app, page):
    for _ in range(2):
        page.goto(f"{app.url}/author")
        click(page, "Start from blank")
        click(page, "Drafts")
        expect(page.locator(".kept").first).to_be_visible()
    page.reload()
    expect(page.locator(".kept").first).to_be_visible()
    page.locator('[data-test-script-state="notRunning"]').wait_for()
    count, delete = page.locator(".kept").count(), page.locator('[class*="st-key-drop-"] button:visible').first
    delete.dblclick()
    page.keyboard.press("Escape")
    delete.click()
    page.get_by_role("button", name="Delete this draft").locator("visible=true").dblclick()
    expect(page.locator(".kept")).to_have_count(count - 1)
    click(page, "Bring back")
    expect(page.locator(".kept")).to_have_count(count)
