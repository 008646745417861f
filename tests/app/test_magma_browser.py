"""MAGMA's own scenarios on the page, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.support.app import running_app
from tests.support.browser import click_object
from tests.support.pages import PlayPage

pytestmark = pytest.mark.magma


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_app(tmp_path_factory.mktemp("magma")) as server:
        yield server


def press(play, button):
    click_object(play.page, button)
    play.choose(f'press_button(id="{button}")')


def test_clicking_through_an_interruption_a_failure_its_cause_and_a_rewind_to_success(page, server):
    play = PlayPage(page, f"{server.url}/?preset=magma.press_button.ButtonPressOrdered&seed=1")
    expect(page.locator(".title")).to_contain_text("kinematic")
    expect(page.locator(".knowledge")).to_contain_text("sw0, sw1, sw2, sw3, sw4")
    press(play, "sw0")
    play.sees("status", "Stage 2 of 4")

    play.interrupt("Question")
    play.inject()
    play.sees("conversation", "How many buttons")
    play.press("step")
    play.sees("status", "Stage 3 of 5")

    press(play, "sw3")
    play.ends("failed")
    play.tab("Inspector")
    play.sees("inspection", "Stage 3 failed. The log check rejected")
    page.get_by_text("The observation that the goals got").click()
    play.sees("history", 'obs["extra"]["sw3"]')

    play.choose("Undo")
    play.sees("status", "Calls 0")
    press(play, "sw0")
    play.sees("status", "Stage 4 of 5")
    press(play, "sw4")
    play.choose("Let the robot reply")
    play.ends("succeeded")
    play.tab("Branches")
    play.sees("branch-rows", "Branch 2")


def test_a_generated_task_takes_a_drawn_request_its_own_error_and_a_chosen_robots_free_text(page, server):
    play = PlayPage(page, f"{server.url}/?preset=magma.bi_robot_sorting.SmallMoveSetDefinition&seed=1", fast=False)
    stages = play.part("status").locator(".eyebrow").text_content()
    play.interrupt("Drawn request")
    play.inject()
    expect(play.part("status").locator(".eyebrow")).not_to_have_text(stages)

    expect(play.interrupt("Fault")).to_contain_text("GraspFailure")
    play.inject()
    play.at_step(2)

    play.part("tools").get_by_role("radio", name="arm2").click()
    play.press("tool-deplace")
    box = page.get_by_role("combobox", name="Object")
    box.fill("a pineapple")
    box.press("Enter")
    page.get_by_role("button", name="Run", exact=True).click()
    play.tab("Tool log")
    play.sees("history", 'arm2.deplace(object="a pineapple"')
