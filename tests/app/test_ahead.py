"""Working ahead changes no step, leaves no trace, and gives way to what is real."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from playground.app.controller import PlayController
from playground.app.services import Services
from playground.app.viewer import Click, ViewerReport
from playground.catalog import Source
from playground.engine import time_limit
from playground.world.physics.process import PhysicsProcess
from tests.support.agent_servers import ChatServer, call

SORTING = Source(preset="color_sorting.QuestionWhileSorting")
NOISY = """import threading
from pathlib import Path

from playground import *

HERE = Path(__file__).parent


class Tools(BaseToolsAPI):
    @register_tool
    def push(self, name: ButtonName) -> ToolResult:
        "Press a button."
        print("pushing")
        if name == "sw2" and (HERE / "broken").exists():
            raise RuntimeError("broken")
        while name == "sw2" and (HERE / "endless").exists():
            pass
        self.robot.press(name)
        return ToolResult("Pushed.")


class Watched(GoalStage):
    def verif_log_completion(self, stage_log, full_log):
        getattr(threading.current_thread(), "on_verify", int)()
        return 1


class Task(BaseTask):
    environment = "press_button"
    Tools_cls = Tools

    def __init__(self):
        super().__init__()
        self.stages = [Watched([Pressed(f"sw{n}")], f"Press sw{n}.") for n in range(3)]
"""


@pytest.fixture(scope="module")
def physics():
    with closing(PhysicsProcess()) as started:
        yield started


@pytest.fixture
def starting(physics):
    def start(source=SORTING, **options):
        services = Services.of(**options)
        services.world = physics
        return PlayController.starting(services, source)

    return start


@pytest.fixture
def noisy(starting, tmp_path):
    (tmp_path / "noisy.py").write_text(NOISY)
    return starting(Source(preset="noisy.Task"), paths=[tmp_path / "noisy.py"])


def foreseen(controller, pointed=None):
    outlook = controller.outlook(clicks=True)
    return outlook and outlook.likely_motion(pointed, controller.services.world.perform_early)


def show_next_shot(controller):
    controller.report(ViewerReport(shown=controller.playback.shots[0].number, clicks=[], webgl=True))


def steps(controller):
    return [(node.move, node.events, node.scene, node.board) for node in controller.session.head.path()]


@pytest.mark.slow
@pytest.mark.parametrize(
    "source",
    [SORTING.but(faults=True), Source(preset="press_button.InterruptedSequence", seed=3)],
    ids=["a question and faults", "a skill and an interruption"],
)
def test_the_robot_makes_the_same_steps_and_each_motion_that_follows_another_was_foreseen(starting, source):
    plain, ahead = starting(source), starting(source)
    plain.play()
    while plain.playback.rolling:
        show_next_shot(plain)
    ahead.play()
    motions = 0
    while ahead.playback.rolling:
        likely = foreseen(ahead)
        show_next_shot(ahead)
        following = [clip for shot in ahead.playback.shots[:1] for clip in shot.clips[:1]]
        assert following == ([likely.clip] if likely else [])
        motions += len(following)
    assert motions >= 2 and ahead.shown.board.outcome == "succeeded"
    assert steps(ahead) == steps(plain)


def test_a_click_on_the_hinted_or_the_pointed_thing_finds_its_physics_done(starting):
    controller = starting()
    for pointed in (None, "table"):
        likely = foreseen(controller, pointed)
        controller.click(Click(number=0, name=likely.click))
        assert controller.playback.shots[-1].clips[0] is likely.clip


def test_another_move_is_made_as_if_nothing_had_been_foreseen(starting):
    plain, ahead = starting(), starting()
    outlook = ahead.outlook(clicks=True)
    assert foreseen(ahead, "red_cube_1") and not ahead.playback.rolling
    assert len(ahead.saved.run.nodes) == 1 and not ahead.recorder.places
    for controller in (plain, ahead):
        controller.click(Click(number=0, name="blue_cube_1"))
    assert steps(ahead) == steps(plain)
    assert outlook.likely_motion("red_cube_1", ahead.services.world.perform_early) is None


def test_nothing_is_foreseen_where_no_motion_would_start(starting):
    controller = starting()
    assert [foreseen(controller, name) for name in ("red_tray", "no such thing")] == [None, None]
    assert controller.problem is None and controller.outlook(clicks=False) is None
    controller.play()
    controller.set_interrupting(True)
    assert controller.outlook(clicks=True) is None


def test_an_agent_behind_a_server_is_never_asked_early(starting, monkeypatch):
    with ChatServer(call("take", name="red_cube_1")) as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        controller = starting(agent=server.agent)
        controller.play()
        while controller.waiting:
            time.sleep(0.01)
            show_next_shot(controller)
        assert controller.playback.rolling and foreseen(controller) is None and len(server.requests) == 1


def foreseen_elsewhere(controller, pointed, on_verify):
    """In another thread, which calls `on_verify` from the author's verifier."""

    def work():
        threading.current_thread().on_verify = on_verify
        return foreseen(controller, pointed)

    pool = ThreadPoolExecutor(1)
    early = pool.submit(work)
    pool.shutdown(wait=False)
    return early


def test_a_step_tried_early_reaches_no_verifier_and_its_prints_and_errors_are_dropped(noisy, tmp_path, capsys):
    verified = threading.Event()
    assert foreseen_elsewhere(noisy, "sw0", verified.set).result().click == "sw0"
    (tmp_path / "broken").touch()
    assert foreseen(noisy, "sw2") is None and noisy.problem is None
    assert not verified.is_set() and capsys.readouterr() == ("", "")


def test_a_real_move_and_the_next_hint_do_not_wait_for_an_early_search_and_end_it(noisy):
    searching, moved, waits = threading.Event(), threading.Event(), []

    def hold_up():
        searching.set()
        waits.append(moved.wait(30))

    early = foreseen_elsewhere(noisy, None, hold_up)
    assert searching.wait(30)
    noisy.click(Click(number=0, name="sw0"))
    noisy.step_once()
    assert noisy.session.autopilot.decide(noisy.session.head).move.arguments == {"name": "sw1"}
    moved.set()
    assert early.result() is None and waits == [True] and noisy.session.head.depth == 2


def test_a_search_made_early_is_not_made_again_for_the_hint(noisy, monkeypatch):
    assert foreseen(noisy).click == "sw0"
    verified = threading.Event()
    monkeypatch.setattr(threading.current_thread(), "on_verify", verified.set, raising=False)
    assert noisy.session.autopilot.decide(noisy.shown).move.arguments == {"name": "sw0"} and not verified.is_set()


def test_endless_code_is_stopped_unseen_and_once_and_the_real_move_gets_the_whole_limit(noisy, tmp_path, monkeypatch):
    monkeypatch.setattr(time_limit, "seconds", 0.2)
    (tmp_path / "endless").touch()
    assert foreseen(noisy, "sw2") is None and noisy.problem is None
    assert foreseen(noisy, "sw0") is None
    noisy.click(Click(number=0, name="sw2"))
    assert "it was stopped after 0.2 s" in str(noisy.problem)
    (tmp_path / "endless").unlink()
    noisy.load(noisy.at_head())
    assert foreseen(noisy, "sw0")
