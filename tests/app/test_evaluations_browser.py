import csv
import re
import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.agent_play import press
from tests.support.agent_servers import CANCEL, MagmaServer, call, say
from tests.support.app import PLAYGROUND, running_app
from tests.support.pages import PlayPage

pytestmark = pytest.mark.browser


def evaluate(server, *script, then, seeds=3):
    with MagmaServer(*script, then=then) as agent:
        options = f"--button sw3 --agent {agent.agent} --seeds {seeds} --workers 1".split()
        command = [PLAYGROUND, "evaluate", "press_button.FirstTask", *options]
        done = subprocess.run(command, env={"PLAYGROUND_HOME": str(server.home)}, capture_output=True, text=True)
    return re.search(r"evaluation (\w+)\.", done.stdout)[1]


def test_episodes_are_listed_compared_and_opened_and_going_back_keeps_the_place(page, tmp_path):
    with running_app(tmp_path) as server:
        first = evaluate(server, press("sw3"), say("=1+1"), then=call("dance"))
        mute = evaluate(server, then=say("No."), seeds=42)
        evaluate(server, then=press("sw3"))
        page.goto(f"{server.url}/runs?evaluation={mute}")
        play = PlayPage(page)
        play.sees("failures", "and 2 more, under Episodes")
        play.part("failures").get_by_role("button", name="7", exact=True).click()
        play.ends("failed")
        play.press("undo")
        play.at_step(0)
        play.sees("episode", "Episode failed: spoke in an action stage")
        page.get_by_role("button", name="Back to the evaluation").click()
        expect(page.get_by_text("0 of 42 succeeded, 0%")).to_be_visible()

        play.select(page.get_by_test_id("stMain"), first)
        expect(page.get_by_text("1 of 3 succeeded, 33%")).to_be_visible()
        expect(page.get_by_text('button="sw3", faults off, playground rules')).to_be_visible()

        page.get_by_role("radio", name="Compare").click()
        expect(page.get_by_text("On 3 shared seeds: 33% against 100%, a difference of -67 points")).to_be_visible()
        expect(play.part("disagreements").locator("tr")).to_have_count(3)

        page.get_by_role("radio", name="Episodes").click()
        play.part("episodes").get_by_text("Seed").click()
        play.sees("episodes", "Seed ▼")
        with page.expect_download() as download:
            page.get_by_role("button", name="Download CSV").click()
        rows = list(csv.DictReader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
        assert [(row["Seed"], row["Result"]) for row in rows] == [("2", "failed"), ("1", "failed"), ("0", "succeeded")]
        page.get_by_role("textbox", name="Filter").fill("refused")
        page.keyboard.press("Enter")
        expect(play.part("episodes").locator("tr")).to_have_count(2)

        play.part("episodes").get_by_role("button", name="Open").click()
        play.sees("episode", "Episode failed: had its moves refused")
        play.sees("episode", 'dance(): There is no tool "dance"')
        page.get_by_text("The last turn's 4 requests").click()
        play.sees("episode", '"request_id"')
        page.get_by_role("button", name="Back to the evaluation").click()
        play.sees("episodes", "Seed ▼")
        expect(page.get_by_role("textbox", name="Filter")).to_have_value("refused")
        page.wait_for_url("**/runs?*filter=refused&sort=-Seed")

        page.goto(f"{server.url}/runs?evaluation={mute}&section=Episodes&page=2&sort=Nothing&result=odd")
        play.part("episodes").get_by_role("button", name="Open").first.click()
        page.wait_for_url("**/?run=*")
        page.reload()
        page.get_by_role("button", name="Back to the evaluation").click()
        expect(play.part("episodes").locator("td").nth(1)).to_have_text("25")


def test_a_remote_agent_that_is_interrupted_on_the_page_serves_the_request_and_carries_on(page, tmp_path):
    script = [press("sw0"), press("sw1"), CANCEL, press("sw4"), press("sw1"), say("Done.")]
    with MagmaServer(*script) as agent, running_app(tmp_path, "--agent", agent.agent) as server:
        play = PlayPage(page, f"{server.url}/?preset=press_button.ButtonSequence")
        play.interrupt("Extra request", "Press sw4.")
        play.inject()
        play.press("play")
        play.ends("succeeded")
    assert agent.inputs[2]["instruction"] == {"type": "user", "content": "Press sw4."}
    assert agent.inputs[2]["attributes"]["robot_statuses"] == {"panda": "RUNNING press_button(id=sw1)"}
