"""Authors' code that does not return is stopped and located, and nothing else is."""

import queue
import selectors
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from playground.scenarios.color_sorting import InstanceTools

from playground import BaseGoal, BaseSkill, BaseStageEnvironmentTransition, CallTick, GoalStage, SkillSpec
from playground.engine import time_limit
from playground.engine.authors import TimeLimitError, authors_code
from playground.engine.moves import NEXT, Call
from playground.engine.step import step
from playground.solver import solve
from playground.world.ideal import IDEAL
from tests.support.playing import LOOK, cubes, sort, take

LIMIT = 0.1


@pytest.fixture(autouse=True)
def short_limit(monkeypatch):
    monkeypatch.setattr(time_limit, "seconds", LIMIT)
    monkeypatch.setattr(time_limit, "TICK", 0.01)
    monkeypatch.setattr(time_limit, "_stopped_at", {})


def spin():
    while True:
        pass


def sleep():
    time.sleep(1000)


def poll():
    while True:
        threading.Event().wait(0.02)


def loop_over_a_helper():
    while True:
        quick_helper()


def quick_helper():
    return sum(range(2000))


def catch_exceptions():
    while True:
        with suppress(Exception):
            time.sleep(0.001)


def catch_everything():
    kept = []
    while True:
        try:
            try:
                while True:
                    pass
            except:  # noqa: E722
                kept.append(1)
        except BaseException:
            kept.append(2)


def catch_and_return():
    with suppress(BaseException):
        while True:
            pass


def stopped(hang):
    trace = sys.gettrace()
    with pytest.raises(TimeLimitError, match=r"stopped after 0\.1 s .* --time-limit") as caught, authors_code("It"):
        hang()
    assert sys.gettrace() is trace
    with authors_code("The next call"):
        time.sleep(LIMIT / 3)
    return caught.value


@pytest.mark.parametrize("in_thread", [False, True])
@pytest.mark.parametrize(
    "hang", [spin, sleep, poll, loop_over_a_helper, catch_exceptions, catch_everything, catch_and_return]
)
def test_code_that_does_not_return_is_stopped_in_the_function_that_loops(hang, in_thread):
    error = ThreadPoolExecutor(1).submit(stopped, hang).result(30) if in_thread else stopped(hang)
    assert error.file == __file__
    assert error.line in {line for _, _, line in hang.__code__.co_lines()}


@pytest.mark.parametrize(
    "wait",
    [
        lambda: queue.Queue().get(timeout=60),
        lambda: selectors.DefaultSelector().select(60),  # As asyncio waits. A browser test leaves its loop running.
        lambda: subprocess.run(["sleep", "60"]),
    ],
)
def test_a_wait_in_the_main_thread_is_stopped(wait):
    returned = []
    assert stopped(lambda: returned.append(wait())).line == wait.__code__.co_firstlineno
    assert not returned


def test_a_function_that_was_just_stopped_is_stopped_sooner(monkeypatch):
    monkeypatch.setattr(time_limit, "seconds", 0.5)
    for allowed in ("0.5", "0.1"):
        with pytest.raises(TimeLimitError, match=f"after {allowed} s"), authors_code("It"):
            sleep()


def test_stopped_code_runs_its_finally_blocks():
    lock = threading.Lock()

    def hang():
        with lock:
            spin()

    stopped(hang)
    assert not lock.locked()


def test_a_call_that_cannot_be_stopped_is_reported_and_holds_up_no_other_thread(capsys):
    class Quick(GoalStage):
        def verif_log_completion(self, stage_log, full_log):
            return 1

    gate, said = threading.Event(), ""
    stuck = ThreadPoolExecutor(1).submit(stopped, lambda: gate.wait(30))
    while "cannot be stopped" not in said and not stuck.done():
        assert cubes(Quick([], "Go.")).play(LOOK).outcome == "succeeded"
        time.sleep(0.05)
        said += capsys.readouterr().err
    gate.set()
    assert f"{__file__}, line {stuck.result().line}" in said


class Endless(BaseGoal):
    def verify(self, scene):
        return spin() if scene.held else 0


class EndlessLog(GoalStage):
    def verif_log_completion(self, stage_log, full_log):
        spin()


class EndlessTool(InstanceTools):
    def wait(self):
        """Never return."""
        spin()


class EndlessSkill(BaseSkill):
    spec = SkillSpec("think", "Never start.")

    def start(self):
        spin()


class EndlessEvent(BaseStageEnvironmentTransition):
    def apply(self, scene):
        return spin() if "table" not in scene.objects.values() or scene.held else scene


class Holding(BaseGoal):
    def verify(self, scene):
        return scene.held is not None


HANGS = {
    "A goal": (lambda: cubes(GoalStage([Endless()], "Go.")), take("red")),
    "The log verifier": (lambda: cubes(EndlessLog([], "Go.")), LOOK),
    "The tool": (lambda: cubes(sort(1, "Go."), tools=EndlessTool), Call(name="wait")),
    "The skill": (lambda: cubes(sort(1, "Go."), skills=[EndlessSkill]), Call(name="think")),
    "The transition": (
        lambda: cubes(GoalStage([Holding()], "Go."), sort(1, entry_transition=EndlessEvent())),
        take("red"),
    ),
}


@pytest.mark.parametrize("what", HANGS)
def test_a_move_that_is_stopped_is_not_made(what):
    make, call = HANGS[what]
    game = make()
    with pytest.raises(TimeLimitError, match=f"^{what}"):
        game.make(call)
    assert game.run.nodes == [game.head]


def test_a_search_is_stopped_too():
    with pytest.raises(TimeLimitError):
        solve(cubes(GoalStage([Endless()], "Go.")).state)


def test_a_tool_is_not_charged_for_its_motions():
    class SlowWorld:
        def perform(self, scene, primitive):
            time.sleep(4 * LIMIT)
            return IDEAL.perform(scene, primitive)

    assert step(cubes(sort(1, "Go.")).state, take("red"), SlowWorld()).state.scene.held


def test_each_call_has_the_whole_limit():
    def brief():
        time.sleep(LIMIT / 5)

    began = time.monotonic()
    with authors_code("Many calls"):
        while time.monotonic() < began + 4 * LIMIT:
            brief()


@pytest.mark.skipif(not hasattr(time, "pthread_getcpuclockid"), reason="there is no clock for one thread")
def test_waiting_for_the_processor_is_not_charged():
    def work(seconds):
        end = time.thread_time() + seconds
        while time.thread_time() < end:
            sum(range(1000))

    def timed(_):
        with authors_code("Work"):
            work(LIMIT / 2)
        return True

    assert all(ThreadPoolExecutor(8).map(timed, range(8)))


def test_a_limit_of_zero_stops_nothing(monkeypatch):
    monkeypatch.setattr(time_limit, "seconds", 0)
    with authors_code("Slow"):
        assert (lambda: time.sleep(2 * LIMIT) or "done")() == "done"


class Restless(BaseSkill):
    spec = SkillSpec("restless", "Look for ever.")

    def start(self):
        return CallTick("get_object_state")

    def tick(self, status):
        return self.start()


def test_a_skill_that_never_ends_is_stopped_in_free_play():
    game = cubes(skills=[Restless]).play(Call(name="restless"))
    while game.head.board.running:
        game.make(NEXT)
    assert "200 calls without ending" in game.head.events[-1].message
