"""A tab's run, with real physics and a real store, and the browser's part played by hand."""

import sqlite3
import time

import pytest

from playground.app.controller import PlayController
from playground.app.panels.conversation import captions
from playground.app.prompts import prompt_for
from playground.app.services import Services
from playground.app.viewer import Click, ViewerReport
from playground.catalog import Source
from playground.engine.moves import PASS
from tests.support.agent_servers import ChatServer, Raw, call, say
from tests.support.playing import LOOK, press, take

SORTING = Source(preset="color_sorting.QuestionWhileSorting")
BUTTONS = Source(preset="press_button.ButtonSequence")


def controller_on(source, **services):
    return PlayController.starting(Services.of(**services), source)


def watch(controller, shots=200):
    """ViewerReport each shot as played, as the browser does."""
    for _ in range(shots):
        if controller.playback.rolling:
            time.sleep(0.01 if controller.waiting else 0)
            controller.report(ViewerReport(shown=controller.playback.shots[0].number, clicks=[], webgl=True))
    return controller


def click(controller, name):
    controller.click(Click(number=0, name=name))


def test_panels_never_run_ahead_of_the_arm_and_clicks_during_playback_are_kept():
    controller = controller_on(SORTING)
    click(controller, "red_cube_1")
    click(controller, "red_tray")
    controller.choose(LOOK)
    assert (controller.shown.depth, controller.session.head.depth) == (0, 3)
    assert [watch(controller, 1).shown.depth for _ in range(3)] == [1, 2, 3]


def test_a_step_is_stored_before_it_is_shown():
    controller = controller_on(SORTING)
    controller.choose(take("red"))
    assert (
        controller.shown.depth,
        PlayController.opening(controller.services, controller.recorder.run_id).shown.depth,
    ) == (0, 1)


def test_a_double_click_is_one_call_and_does_not_pause_what_it_started():
    controller = controller_on(SORTING)
    controller.choose(LOOK)
    controller.choose(LOOK)
    assert controller.session.head.depth == 1
    controller.play()
    controller.pause()
    assert controller.busy


def test_a_stray_click_costs_no_call():
    controller = controller_on(SORTING)
    click(controller, "table")
    assert "the gripper is empty" in str(controller.problem) and controller.session.head.depth == 0


def test_with_colour_tools_a_click_takes_a_cube_of_that_colour_from_that_place():
    controller = controller_on(
        Source(preset="color_sorting.CleanTablePreset", seed=15, arguments={"tool_mode": "color"})
    )
    cube = controller.shown.scene.cubes_at("table", "blue")[-1]
    click(controller, cube.name)
    assert controller.session.head.move.arguments == {"obj_color": "blue", "source": "table"}


def test_the_robot_waits_while_the_interrupt_dialog_is_open():
    controller = controller_on(SORTING)
    controller.play()
    controller.set_interrupting(True)
    assert watch(controller).shown.depth == 1
    controller.set_interrupting(False)
    assert watch(controller).shown.board.outcome == "succeeded"


def test_undo_keeps_the_branch_for_redo_and_the_same_move_makes_no_new_one():
    controller = controller_on(BUTTONS)
    controller.play()
    end = watch(controller).shown
    controller.start_over()
    controller.redo()
    controller.choose(press("sw1"))
    assert (controller.tip, len(controller.saved.run.leaves())) == (end, 1)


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
    controller = controller_on(source)
    controller.make(*moves)
    before, prompt = watch(controller).shown, prompt_for(controller)
    assert text in prompt.text and prompt.choices[0].label == first_choice
    prompt.choices[0].act()
    assert watch(controller).shown is not before and controller.problem is None


def test_the_bar_turns_back_to_the_user_as_soon_as_the_reply_is_made():
    controller = controller_on(Source(preset="color_sorting.TwoRequests"))
    controller.enter("sort_cubes()")
    assert watch(controller).speaker == "robot"
    controller.enter("Done.")
    assert controller.playback.rolling and controller.speaker == "user"


def test_a_refused_control_is_a_message_and_no_step():
    controller = controller_on(BUTTONS)
    controller.make(PASS)
    assert "No instruction is waiting" in str(controller.problem) and len(controller.saved.run.nodes) == 1


def test_play_goes_on_while_the_store_is_locked_and_saving_catches_up():
    controller = controller_on(BUTTONS)
    controller.choose(press("sw0"))
    lock = sqlite3.connect(controller.services.store.path)
    lock.execute("BEGIN EXCLUSIVE")
    controller.choose(press("sw1"))
    assert "not being saved" in controller.recorder.problem and watch(controller).shown.depth == 2
    lock.close()
    controller.enter("Done.")
    assert (controller.recorder.problem, controller.services.store.list()[0].outcome) == (None, "succeeded")


def test_a_person_can_move_while_an_agent_thinks_and_its_late_answer_is_dropped(monkeypatch):
    with ChatServer(Raw(500, delay=0.3), then=say("Done.")) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        controller = controller_on(BUTTONS, agent=server.agent)
        controller.step_once()
        assert "Waiting for" in prompt_for(controller).text
        late = controller.waiting.decision
        controller.choose(press("sw0"))
        late.result(30)
        assert [str(node.move) for node in watch(controller).saved.run.nodes[1:]] == [str(press("sw0"))]


def test_an_agents_server_failure_is_told_and_leaves_the_run_as_it_was(monkeypatch):
    with ChatServer(call("press_button", id="sw0"), then=Raw(200, b"<html>")) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        controller = controller_on(BUTTONS, agent=server.agent)
        controller.play()
        watch(controller, 3000)
        assert "JSON" in str(controller.problem) and (controller.busy, controller.shown.depth) == (False, 1)


def test_the_robots_answer_leaves_the_captions_before_it_is_out_of_date():
    controller = controller_on(SORTING)
    controller.say("how many cubes are on the table?")
    click(controller, "red_cube_1")
    assert [who for who, _ in captions(watch(controller))] == ["user", "robot"]
    for name in ("red_tray", "red_cube_2"):
        click(controller, name)
    assert captions(watch(controller)) == []
