"""Using the Play page as a person does."""

from playwright.sync_api import expect

from tests.support.browser import wait_for_viewer


class PlayPage:
    def __init__(self, page, url=None, *, fast=True):
        self.page = page
        if url:
            self.open(url, fast=fast)

    def open(self, url, *, fast=True):
        self.page.goto(url)
        wait_for_viewer(self.page)
        if fast:
            self.page.get_by_role("radio", name="4×").click()
        self.settle()

    def part(self, key):
        return self.page.locator(f".st-key-{key}")

    def settle(self):
        """Wait until the arm is still and the script has run."""
        idle = self.page.locator('[data-testid="stApp"][data-test-script-state="notRunning"]')
        for _ in range(2):
            wait_for_viewer(self.page, settled=True)
            idle.wait_for()
            self.page.wait_for_timeout(150)

    def button(self, key):
        return self.part(key).locator("button:visible")

    def press(self, key):
        self.button(key).click()

    def choose(self, label):
        self.part("notices").get_by_role("button", name=label, exact=True).locator("visible=true").click()

    def type(self, line):
        box = self.part("command").locator("textarea")
        box.fill(line)
        box.press("Enter")

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def select(self, where, option):
        where.get_by_role("combobox").click()
        self.page.get_by_role("option", name=option).first.click()

    def interrupt(self, kind, words=None):
        """Open the dialog and fill it in. `inject` confirms it."""
        self.press("interrupt")
        dialog = self.page.get_by_role("dialog")
        dialog.get_by_role("radio", name=kind).click()
        expect(dialog.get_by_role("radio", name=kind)).to_be_checked()
        self.settle()
        if words:
            dialog.get_by_role("textbox").fill(words)
            dialog.get_by_role("textbox").press("Enter")
        return dialog

    def inject(self):
        self.press("inject")
        expect(self.page.get_by_role("dialog")).to_have_count(0)

    def sees(self, key, text, timeout=None):
        expect(self.part(key)).to_contain_text(text, timeout=timeout)

    def at_step(self, number):
        self.sees("scrubbing", f"Step {number} of")

    def ends(self, outcome):
        expect(self.page.locator(".title .badge")).to_contain_text(outcome, timeout=120_000)
