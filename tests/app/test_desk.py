"""A tab's run, with real physics and a real store, and the browser's part played by hand."""

import sqlite3
import time

import pytest

from playground.app.desk import Desk
from playground.app.panels.conversation import captions
from playground.app.prompts import prompt_for
from playground.app.services import Services
from playground.app.viewer import Click, Report
from playground.catalog import Source
from playground.engine.moves import PASS
from tests.support.agent_servers import ChatServer, Raw, call, say
from tests.support.playing import LOOK, press, take

SORTING = Source(preset="color_sorting.QuestionWhileSorting")
BUTTONS = Source(preset="press_button.ButtonSequence")


def desk_on(source, **services):
    return Desk.starting(Services.of(**services), source)


def watch(desk, shots=200):
    """Report each shot as played, as the browser does."""
    for _ in range(shots):
        if desk.reel.rolling:
            time.sleep(0.01 if desk.waiting else 0)
            desk.report(Report(shown=desk.reel.shots[0].number, clicks=[], webgl=True))
    return desk


def click(desk, kind, name):
    desk.click(Click(number=0, kind=kind, name=name))


def test_panels_never_run_ahead_of_the_arm_and_clicks_during_playback_are_kept():
    desk = desk_on(SORTING)
    click(desk, "cube", "red_cube_1")
    click(desk, "tray", "red_tray")
    desk.choose(LOOK)
    assert (desk.shown.depth, desk.session.head.depth) == (0, 3)
    assert [watch(desk, 1).shown.depth for _ in range(3)] == [1, 2, 3]


def test_a_step_is_stored_before_it_is_shown():
    desk = desk_on(SORTING)
    desk.choose(take("red"))
    assert (desk.shown.depth, Desk.opening(desk.services, desk.recorder.run_id).shown.depth) == (0, 1)


def test_a_double_click_is_one_call_and_does_not_pause_what_it_started():
    desk = desk_on(SORTING)
    desk.choose(LOOK)
    desk.choose(LOOK)
    assert desk.session.head.depth == 1
    desk.play()
    desk.pause()
    assert desk.busy


def test_a_stray_click_costs_no_call():
    desk = desk_on(SORTING)
    click(desk, "table", "table")
    assert "the gripper is empty" in str(desk.problem) and desk.session.head.depth == 0


def test_with_colour_tools_a_click_takes_a_cube_of_that_colour_from_that_place():
    desk = desk_on(Source(preset="color_sorting.CleanTablePreset", seed=15, arguments={"tool_mode": "color"}))
    cube = desk.shown.scene.cubes_at("table", "blue")[-1]
    click(desk, "cube", cube.name)
    assert desk.session.head.move.arguments == {"obj_color": "blue", "source": "table"}


def test_the_robot_waits_while_the_interrupt_dialog_is_open():
    desk = desk_on(SORTING)
    desk.play()
    desk.set_interrupting(True)
    assert watch(desk).shown.depth == 1
    desk.set_interrupting(False)
    assert watch(desk).shown.board.outcome == "succeeded"


def test_undo_keeps_the_branch_for_redo_and_the_same_move_makes_no_new_one():
    desk = desk_on(BUTTONS)
    desk.play()
    end = watch(desk).shown
    desk.start_over()
    desk.redo()
    desk.choose(press("sw1"))
    assert (desk.tip, len(desk.saved.run.leaves())) == (end, 1)


@pytest.mark.parametrize(
    ("source", "moves", "text", "first_choice"),
    [
        (
            Source(preset="color_sorting.CleanTablePreset", arguments={"max_misplaced": 0}),
            [],
            "already hold",
            "Check now",
        ),
        (Source(preset="press_button.RememberTheRule"), [], "waiting for a reply", "Let the robot reply"),
        (BUTTONS, [press("sw3")], "Stage 1 failed", "Undo"),
    ],
)
def test_the_page_says_what_it_is_waiting_for_and_its_first_choice_goes_on(source, moves, text, first_choice):
    desk = desk_on(source)
    desk.make(*moves)
    before, prompt = watch(desk).shown, prompt_for(desk)
    assert text in prompt.text and prompt.choices[0].label == first_choice
    prompt.choices[0].act()
    assert watch(desk).shown is not before and desk.problem is None


def test_the_bar_turns_back_to_the_user_as_soon_as_the_reply_is_made():
    desk = desk_on(Source(preset="color_sorting.TwoRequests"))
    desk.enter("sort_cubes()")
    assert watch(desk).speaker == "robot"
    desk.enter("Done.")
    assert desk.reel.rolling and desk.speaker == "user"


def test_a_refused_control_is_a_message_and_no_step():
    desk = desk_on(BUTTONS)
    desk.make(PASS)
    assert "No instruction is waiting" in str(desk.problem) and len(desk.saved.run.nodes) == 1


def test_play_goes_on_while_the_store_is_locked_and_saving_catches_up():
    desk = desk_on(BUTTONS)
    desk.choose(press("sw0"))
    lock = sqlite3.connect(desk.services.store.path)
    lock.execute("BEGIN EXCLUSIVE")
    desk.choose(press("sw1"))
    assert "not being saved" in desk.recorder.problem and watch(desk).shown.depth == 2
    lock.close()
    desk.enter("Done.")
    assert (desk.recorder.problem, desk.services.store.list()[0].outcome) == (None, "succeeded")


def test_a_person_can_move_while_an_agent_thinks_and_its_late_answer_is_dropped(monkeypatch):
    with ChatServer(Raw(500, delay=0.3), then=say("Done.")) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        desk = desk_on(BUTTONS, agent=server.agent)
        desk.step_once()
        assert "Waiting for" in prompt_for(desk).text
        late = desk.waiting.decision
        desk.choose(press("sw0"))
        late.result(30)
        assert [str(node.move) for node in watch(desk).saved.run.nodes[1:]] == [str(press("sw0"))]


def test_an_agents_server_failure_is_told_and_leaves_the_run_as_it_was(monkeypatch):
    with ChatServer(call("press_button", id="sw0"), then=Raw(200, b"<html>")) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        desk = desk_on(BUTTONS, agent=server.agent)
        desk.play()
        watch(desk, 3000)
        assert "JSON" in str(desk.problem) and (desk.busy, desk.shown.depth) == (False, 1)


def test_the_robots_answer_leaves_the_captions_before_it_is_out_of_date():
    desk = desk_on(SORTING)
    desk.say("how many cubes are on the table?")
    click(desk, "cube", "red_cube_1")
    assert [who for who, _ in captions(watch(desk))] == ["user", "robot"]
    for kind, name in (("tray", "red_tray"), ("cube", "red_cube_2")):
        click(desk, kind, name)
    assert captions(watch(desk)) == []
