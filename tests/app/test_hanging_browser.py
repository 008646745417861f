"""Saving code that hangs or does not load, in a real browser."""

import re
import time

from playwright.sync_api import expect

from tests.support.app import running_app
from tests.support.pages import PlayPage

MINE = """from playground import *


class Picky(GoalStage):
    def verif_log_completion(self, stage_log, full_log):
        pass  # verifier
        return 1


class Task(BaseTask):
    environment = "press_button"

    def __init__(self):
        super().__init__()
        pass  # constructor
        self.stages = [Picky([Pressed("sw0"), Pressed("sw1"), Pressed("sw2")], "Press three buttons.")]
"""
NEVER_STARTS = MINE.replace("pass  # constructor", r"raise ValueError('\ud800')")
LINES = {"constructor": 15, "verifier": 6}


def test_an_endless_loop_is_located_and_mended_while_another_tab_plays(page, tmp_path):
    (tmp_path / "older.py").write_text(MINE)
    with running_app(tmp_path, "--scenarios", tmp_path, "--time-limit", 1) as server:
        (file := tmp_path / "mine.py").write_text(NEVER_STARTS)  # It is new to the app, and no tab is watching yet.
        mine = PlayPage(page, f"{server.url}/?preset=mine.Task")
        mine.sees("notices", "mine.py, line 15")
        file.write_text(MINE)
        expect(page).to_have_url(re.compile("preset=mine.Task"))
        mine.settle()
        other = PlayPage(page.context.new_page(), f"{server.url}/?preset=color_sorting.FreePlay")
        mine.type("press_button(sw0)")
        mine.at_step(1)
        for step, (where, line) in enumerate(LINES.items(), 1):
            file.write_text(MINE.replace(f"pass  # {where}", f"while True: open({where!r}, 'w').close()"))
            while not (tmp_path / where).exists() and server.process.poll() is None:
                time.sleep(0.05)
            other.type("get_object_state()")
            other.at_step(step)
            mine.sees("notices", f"mine.py, line {line}")
            mine.sees("notices", "without returning")

            file.write_text(MINE)
            expect(mine.part("notices")).not_to_contain_text("without returning")
            mine.settle()
            mine.type(f"press_button(sw{step})")
            mine.at_step(step + 1)
        mine.ends("succeeded")

        mine.tab("Inspector")
        page.get_by_text("The source of the stage and its goals").click()
        mine.sees("history", "mine.py, from line 4")
        file.write_text(f"\n\ndef (\n{MINE}")
        mine.sees("notices", "mine.py, line 3")
        mine.settle()
        mine.sees("history", "mine.py, from line 4")
        file.write_text(f"\n\n{MINE}")
        mine.sees("history", "mine.py, from line 6")

        assert page.evaluate(WATCH_SURVIVES_AN_OLD_CLEANUP)


WATCH_SURVIVES_AN_OLD_CLEANUP = """async () => {
    const { mount } = await import("/assets/app/watch.js");
    const parentElement = document.body.appendChild(document.createElement("div"));
    const data = new TextEncoder().encode(JSON.stringify({ version: -1, dark: false }));
    const endTheOld = mount({ parentElement, data, setTriggerValue() {} });
    return new Promise((resolve) => {
        mount({ parentElement, data, setTriggerValue: () => resolve(true) });
        endTheOld();
        setTimeout(resolve, 20000, false);
    });
}"""
