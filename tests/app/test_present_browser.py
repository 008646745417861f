"""Talking to the robot in Present, in a real browser, while the arm moves."""

import pytest
from playwright.sync_api import expect

from tests.support.app import running_app
from tests.support.browser import click_object, viewer, wait_for_viewer
from tests.support.pages import PlayPage

DEMO = "/present?preset=color_sorting.QuestionWhileSorting"
FREE_PLAY = "/present?preset=color_sorting.FreePlay&trays=2&cubes_per_color=1"
A_JOB = 90_000
"""Milliseconds to wait for several motions."""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running_app(tmp_path_factory.mktemp("present")) as started:
        yield started


def say_while_the_arm_moves(play, line):
    wait_for_viewer(play.page, settled=False)
    play.type(line)
    expect(viewer(play.page)).to_contain_text(line)


def ask(play, question, reply):
    play.type(question)
    expect(viewer(play.page)).to_contain_text(reply)


def test_a_change_of_plan_empties_the_tray_as_it_is_when_its_turn_comes(page, server):
    play = PlayPage(page, server.url + DEMO, fast=False)
    play.press("play")
    play.sees("plain-progress", "1 of 4 cubes placed.", timeout=A_JOB)
    expect(page.locator(".dot")).to_have_count(4)
    say_while_the_arm_moves(play, "actually, empty the red tray")
    play.sees("plain-progress", "Done:", timeout=A_JOB)
    ask(play, "how many cubes are in the red tray?", "no cubes in the red tray")


def test_then_waits_for_the_request_before_it_and_never_mind_withdraws_one(page, server):
    play = PlayPage(page, server.url + FREE_PLAY, fast=False)
    play.type("put the red cubes in the blue tray")
    say_while_the_arm_moves(play, "then empty the blue tray")
    say_while_the_arm_moves(play, "then put the blue cube in the red tray")
    say_while_the_arm_moves(play, "never mind")
    expect(viewer(page)).to_contain_text('The robot turns to "then empty the blue tray"', timeout=A_JOB)
    play.sees("plain-progress", "Done: 1 of 1", timeout=A_JOB)
    ask(play, "how many cubes are on the table?", "There are 2 cubes on the table.")


def test_a_click_on_inject_that_comes_with_an_edit_injects_nothing(page, server):
    play = PlayPage(page, server.url + DEMO, fast=False)
    dialog = play.interrupt("Extra request", "put red_cube_1 in the blue tray")
    play.button("inject").wait_for()
    play.settle()
    dialog.get_by_role("textbox").fill("put red_cube_2 in the blue tray")
    play.button("inject").evaluate("button => { document.activeElement.blur(); button.click() }")
    expect(dialog).to_contain_text("Understood: Put red_cube_2 in the blue tray.")
    play.settle()
    play.inject()
    ask(play, "what is left to do?", 'Still to come: "put red_cube_2 in the blue tray".')


def test_a_click_while_a_call_is_held_offers_the_ways_on(page, server):
    play = PlayPage(page, server.url + "/present?preset=press_button.InterruptedSequence", fast=False)
    for button, result in (("sw3", "1 of 4"), ("sw4", "set its work aside"), ("sw1", "has other work in hand")):
        click_object(page, button)
        play.sees("plain-progress", result)
    play.part("plain-progress").get_by_role("button", name="Suspend and run this").click()
    play.sees("plain-progress", "2 of 4 checkpoints passed")
