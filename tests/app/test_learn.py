"""The Learn page, in a real browser."""

import subprocess

import pytest
from playwright.sync_api import expect

from playground.runs import Store
from tests.support.app import running_app
from tests.support.browser import click_object, wait_for_viewer
from tests.support.lessons import EDITS, edit


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_app(tmp_path_factory.mktemp("learner")) as server:
        yield server


def task(page, standing, id):
    return page.locator(f".st-key-task-{standing}-{id}")


def test_a_played_lesson_is_finished_by_clicks_and_remembered(page, server):
    page.goto(f"{server.url}/learn?lesson=order")
    expect(page.locator(".st-key-under-the-scene")).to_contain_text("def verif_log_completion")
    click_object(page, "sw1")
    expect(task(page, "current", "fool")).to_contain_text("Now press sw0.")
    click_object(page, "sw0")
    expect(task(page, "done", "fool")).to_contain_text("This scenario has a hole.")

    page.get_by_role("button", name="Open “With a log”").click()
    expect(page.locator(".status")).to_contain_text("Stage 1 of 2")
    click_object(page, "sw1")
    expect(task(page, "done", "caught")).to_be_visible()
    page.locator(".st-key-undo button").click()
    expect(page.locator(".badge")).to_contain_text("paused")
    click_object(page, "sw0")
    expect(page.locator(".status")).to_contain_text("Stage 2 of 2")
    click_object(page, "sw1")
    expect(page.get_by_text("Lesson finished")).to_be_visible()

    page.get_by_role("button", name="Next lesson").click()
    expect(page.get_by_role("heading", name="One instruction, several stages")).to_be_visible()
    page.reload()
    expect(page.get_by_role("heading", name="One instruction, several stages")).to_be_visible()
    page.get_by_role("heading", name="One instruction, several stages").select_text()
    page.get_by_role("button", name="3. Order needs logs (finished)").click()
    expect(page.locator(".your-turn")).to_contain_text("3 of 3 done")
    page.get_by_role("button", name="Do it again").click()
    expect(page.locator(".your-turn")).to_contain_text("0 of 3 done")


def test_a_python_lesson_follows_a_folder_that_is_made_while_the_app_runs(page, server):
    page.goto(f"{server.url}/learn?lesson=reusable")
    command = task(page, "current", "folder").locator("code").inner_text()
    subprocess.run(["/bin/sh", "-c", command], cwd="/", env={}, check=True, capture_output=True)
    folder = server.folder / "my_orders"
    expect(task(page, "current", "goals")).to_contain_text("Stage 1 is still open")
    expect(page.locator(".status")).to_contain_text("Press sw0, then sw1.")

    edit(folder, [("return -1", "return -")])
    expect(task(page, "current", "folder")).to_contain_text("stages.py, line")
    edit(folder, [("return -", "return -1")])
    for id, replacements in EDITS["reusable"].items():
        expect(task(page, "current", id)).to_be_visible()
        edit(folder, replacements)
    expect(page.get_by_text("Lesson finished")).to_be_visible()
    assert Store(server.home).get_document("lesson", "reusable")["finished"]


def test_a_lesson_leaves_the_play_pages_run_alone(page, server):
    page.goto(f"{server.url}/?preset=press_button.FirstTask")
    wait_for_viewer(page)
    page.get_by_role("link", name="Learn").click()
    expect(page.get_by_role("heading", name="A stage, a goal and a tool")).to_be_visible()
    expect(page.locator(".status")).to_contain_text("red cube")
    click_object(page, "red_cube_1")
    expect(task(page, "done", "take")).to_be_visible()
    page.get_by_role("link", name="Play").click()
    expect(page.get_by_role("heading", name="Press one button")).to_be_visible()
    expect(page.locator(".status")).to_contain_text("Calls 0")


def test_an_unknown_lesson_is_named_as_text_and_another_opens(page, server):
    page.goto(f"{server.url}/learn?lesson=<b>mnd</b>")
    notice = page.get_by_text('There is no lesson "<b>mnd</b>"')
    expect(notice).to_be_visible()
    expect(page.locator(".your-turn")).to_be_visible()
    page.keyboard.press("r")  # Streamlit's rerun
    page.wait_for_timeout(500)
    expect(notice).to_be_visible()
    page.get_by_role("button", name="2. Thresholds").click()
    expect(notice).to_have_count(0)
