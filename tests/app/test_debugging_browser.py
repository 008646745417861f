"""Check, an edit and Compare, in a real browser."""

from playwright.sync_api import expect

from tests.support.app import running_app
from tests.support.pages import PlayPage

MINE = """from playground import *
class Picky(GoalStage):
    def verif_log_completion(self, stage_log, full_log):
        return {verdict}
class Task(BaseTask):
    environment = "press_button"
    stages = [Picky([Pressed("sw0")], "Press sw0.")]
"""
RAISES_LATER = "1 // (len(stage_log) != 1)"


def test_findings_stay_until_the_code_changes_and_an_edit_can_be_compared(page, tmp_path):
    (file := tmp_path / "mine.py").write_text(MINE.format(verdict="1"))
    with running_app(tmp_path, "--scenarios", file) as server:
        play = PlayPage(page, f"{server.url}/?preset=mine.Task&seed=3")
        play.type("press_button(sw0)")
        play.ends("succeeded")
        expect(play.button("compare")).to_be_disabled()
        play.press("undo")
        play.at_step(0)

        file.write_text(MINE.format(verdict="-1"))
        play.sees("notices", "was 1, and is now -1")
        play.press("compare")
        play.sees("compare-steps", "Stage 1 passed (goals 1, log 1)")
        play.sees("compare-steps", "Stage 1 failed (goals 1, log -1)")
        expect(play.part("comparison").locator('.viewer[data-ready="true"]')).to_have_count(2)
        play.part("compare-steps").get_by_text("start").first.click()
        play.sees("compare-go-1", "Go to step 0")
        play.press("compare-go-1")
        expect(page.get_by_role("dialog")).to_have_count(0)

        play.tab("Check")
        file.write_text(MINE.format(verdict=RAISES_LATER))
        play.sees("notices", "ZeroDivisionError")
        play.part("check-seeds").locator("input").fill("2")
        play.press("check-button")
        play.sees("history", "on seeds 3 to 4")
        play.sees("history", "It happens at step 1, press_button(")
        play.press("check-show-0")
        expect(page.locator(".title h1")).to_have_text("Finding: invalid")
        play.sees("history", "on seeds 3 to 4")

        file.write_text("def (")
        play.sees("history", "This result is for the last good version.")
        play.sees("history", "on seeds 3 to 4")
        file.write_text(MINE.format(verdict="1"))
        expect(play.part("history")).not_to_contain_text("on seeds 3 to 4")
