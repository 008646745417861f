"""Every page has an address that a reload keeps, and Back leaves it in one press."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.app import running_app
from tests.support.pages import PlayPage

pytestmark = pytest.mark.slow

DRAFT = """\
name: My draft
environment: press_button
stages:
  - type: ButtonCheckpoint
    arguments: {button: sw2, instruction: Press sw2.}
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_app(tmp_path_factory.mktemp("addresses")) as started:
        yield started


class Trail:
    """The places that a tab has been to, each with something that is only seen there."""

    def __init__(self, page):
        self.page, self.places = page, []

    def arrives(self, address, landmark, *, reload=False):
        self._is_at(address, landmark)
        self.places.append((re.sub(r"tab=\w+", r"tab=\\w+", re.escape(self.page.url)), landmark))
        if reload:
            self.page.reload()
            self._is_at(address, landmark)

    def goes_back(self):
        self.places.pop()
        self.page.evaluate("history.back()")
        self._is_at(*self.places[-1])

    def goes_back_to_the_start(self):
        while len(self.places) > 1:
            self.goes_back()

    def _is_at(self, address, landmark):
        expect(self.page.locator(landmark).first).to_be_visible()
        expect(self.page).to_have_url(re.compile(f"{address}$"))
        self.page.locator('[data-test-script-state="notRunning"]').wait_for()


def heading(text):
    return f'h1:text-is("{text}")'


def click(page, label, role="button"):
    page.get_by_role(role, name=re.compile(rf"(^|\s){label}$")).locator("visible=true").first.click()


def test_a_run_the_gallery_and_the_demo_are_one_entry_each(page, server):
    page.goto(f"{server.url}/runs")
    trail, play = Trail(page), PlayPage(page)
    trail.arrives(r"/runs\?show=saved", heading("Runs"))
    play.open(f"{server.url}/?preset=press_button.ButtonSequence", fast=False)
    play.type("press_button(sw0)")
    trail.arrives(r"/\?run=\w+&tab=\w+", '.st-key-scrubbing:has-text("Step 1 of")')
    play.press("gallery")
    trail.arrives("&gallery=open", ".gallery", reload=True)
    trail.goes_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    play.press("demo")
    trail.arrives(r"/present\?run=\w+&tab=\w+", ".plain-progress:has-text('cubes placed')")
    trail.goes_back_to_the_start()


def test_the_drafts_a_draft_its_fresh_run_and_each_lesson_are_one_entry_each(page, server):
    page.goto(f"{server.url}/author")
    trail = Trail(page)
    trail.arrives(r"/author\?show=drafts", heading("Write a scenario"))
    page.locator("input[type=file]").set_input_files(
        {"name": "a.yaml", "mimeType": "text/yaml", "buffer": DRAFT.encode()}
    )
    trail.arrives(r"/author\?draft=\w+", ".timelines")
    click(page, "Play")
    trail.arrives(r"/\?draft=\w+", f".st-key-header:has(.st-key-undo) {heading('My draft')}", reload=True)
    click(page, "Learn", "link")
    trail.arrives(r"/learn\?lesson=[\w-]+", heading("A stage, a goal and a tool"))
    click(page, "Order needs logs")
    trail.arrives(r"/learn\?lesson=order", heading("Order needs logs"))
    trail.goes_back_to_the_start()
    page.evaluate("history.forward()")
    expect(page.locator(".timelines")).to_contain_text("Press sw2.")


def test_an_evaluation_made_by_the_printed_command_and_its_episode_are_one_entry_each(page, server):
    page.goto(f"{server.url}/runs")
    trail = Trail(page)
    trail.arrives(r"/runs\?show=saved", ".st-key-import-0")
    click(page, "Evaluations", "tab")
    printed = page.locator("pre code").inner_text().replace("--seeds 20", "--seeds 1 --workers 1")
    subprocess.run(["/bin/sh", "-c", printed], cwd="/", env={}, check=True, capture_output=True)
    page.reload()
    click(page, "Episodes", "radio")
    trail.arrives(r"/runs\?evaluation=\w+&section=Episodes", ".st-key-episodes")
    page.locator(".st-key-episodes").get_by_role("button", name="Open").first.click()
    trail.arrives(r"/\?run=\w+&tab=\w+", ".st-key-episode", reload=True)
    trail.goes_back_to_the_start()
