"""Editing files, the checker, saved runs and real agents, in a real browser."""

import subprocess

from playwright.sync_api import expect

from tests.support.agent_servers import ChatServer, call, say
from tests.support.app import PLAYGROUND, running_app
from tests.support.pages import PlayPage

MINE = """from playground import *


class Picky(GoalStage):
    def verif_log_completion(self, stage_log, full_log):
        return 1


class Task(BaseTask):
    environment = "press_button"
    stages = [Picky([Pressed("sw0")], "Press sw0.")]
"""


def test_saving_a_file_shows_the_changed_verdict_and_a_syntax_error_keeps_the_last_good_version(page, tmp_path):
    (file := tmp_path / "mine.py").write_text(MINE)
    with running_app(tmp_path, "--scenarios", file) as server:
        play = PlayPage(page, f"{server.url}/?preset=mine.Task")
        play.type("press_button(sw0)")
        play.ends("succeeded")

        file.write_text(MINE.replace("return 1", "return -1"))
        play.sees("notices", 'At step 1, press_button(id="sw0")')
        play.ends("failed")

        file.write_text(MINE.replace("return 1", "return ("))
        play.sees("notices", "mine.py, line 6")
        play.tab("Check")
        play.press("check-button")
        play.sees("history", "error: unsolvable")
        play.press("check-show-0")
        expect(page.locator(".title")).to_contain_text("Finding: unsolvable")
        page.get_by_role("link", name="Runs").click()
        names = page.get_by_role("textbox", name="Name")
        expect(names).to_have_count(1)
        expect(names).not_to_have_value("Finding: unsolvable")
        page.get_by_text("Show the checker's runs instead").click()
        expect(names).to_have_value("Finding: unsolvable")


def test_runs_are_named_exported_deleted_and_imported_and_an_evaluations_failure_opens(page, tmp_path):
    with running_app(tmp_path) as server:
        with ChatServer(then=call("press_button", id="sw4")) as agent:
            command = [
                PLAYGROUND,
                "evaluate",
                "press_button.FirstTask",
                "--agent",
                agent.agent,
                "--seeds",
                "2",
                "--workers",
                "1",
            ]
            subprocess.run(command, env={**agent.environment, "PLAYGROUND_HOME": str(server.home)}, capture_output=True)
        play = PlayPage(page, f"{server.url}/?preset=press_button.FirstTask", fast=False)
        play.type("press_button(ghost)")
        play.at_step(1)
        page.get_by_role("link", name="Runs").click()
        name = page.get_by_role("textbox", name="Name")
        name.fill("My <b>run</b>")
        name.press("Enter")
        page.wait_for_timeout(1000)
        with page.expect_download() as download:
            page.get_by_role("button", name="Export").click()
        download.value.save_as(file := tmp_path / "my.run.json")
        page.get_by_role("button", name="Delete").first.click()
        page.get_by_role("button", name="Delete for good").click()
        expect(page.get_by_text("No run yet")).to_be_visible()

        page.locator("input[type=file]").set_input_files({"name": "x.json", "mimeType": "text/plain", "buffer": b"[1"})
        play.sees("problem", "run file")
        page.locator("input[type=file]").set_input_files(file)
        play.sees("imported-news", "Imported")
        expect(name).to_have_value("My <b>run</b>")

        page.get_by_role("tab", name="Evaluations").click()
        expect(page.get_by_text("0 of 2 succeeded")).to_be_visible()
        play.part("failures").get_by_role("button", name="1").click()
        play.sees("inspection", 'The log check rejected press_button(id="sw4")')


def test_a_real_agent_plays_and_the_inspector_shows_its_exchange_but_not_the_key(page, tmp_path):
    with (
        ChatServer(call("press_button", id="sw0"), call("press_button", id="sw1"), say("Both are down.")) as agent,
        running_app(tmp_path, "--agent", agent.agent, env=agent.environment) as server,
    ):
        play = PlayPage(page, f"{server.url}/?preset=press_button.ButtonSequence")
        play.press("play")
        play.ends("succeeded")
        play.tab("Inspector")
        page.get_by_text("The agent's request and reply").click()
        play.sees("history", '"tool_calls"')
        assert agent.environment["OPENAI_API_KEY"] not in page.content()
