"""Mistakes in authors' code point to their line, and leave the run as it was."""

import asyncio
import threading

import numpy as np
import pytest
from playground.scenarios.color_sorting import InstanceTools

from playground import (
    And,
    BaseError,
    BaseGoal,
    BaseSkill,
    BaseStageEnvironmentTransition,
    BaseTask,
    CallTick,
    GoalStage,
    SituationInit,
    SkillSpec,
)
from playground.engine.authors import MAX_CAPTURED, AuthorError, authors_code, captured_prints
from playground.engine.moves import Call
from playground.engine.step import start
from tests.support.playing import LOOK, ONE_EACH, cubes, injection, sort, take


class Touchy(BaseGoal):
    def verify(self, scene):
        return {None: 0}[scene.held]  # goal


class Verdict(GoalStage):
    answer = None

    def verif_log_completion(self, stage_log, full_log):
        if self.answer == "raise":
            return stage_log[5]  # verifier
        return self.answer  # verdict


class Clumsy(InstanceTools):
    def drop(self):
        """Raise."""
        return 1 / 0  # tool

    def forget(self):  # silent tool
        """Return nothing."""


class Confused(BaseSkill):
    spec = SkillSpec("confused", "Raise on the first tick.")

    def start(self):
        return CallTick("get_object_state")

    def tick(self, status):
        return status.nonsense  # skill


class Quake(BaseStageEnvironmentTransition):
    def apply(self, scene):
        return scene.move_cube("ghost", "table")  # transition


class Gremlin(BaseError):
    def before_call(self, tool_name, arguments, rng):
        raise SystemExit  # fault


def answering(answer):
    stage = Verdict([], "Go.")
    stage.answer = answer
    return cubes(stage)


MISTAKES = {
    "goal": (lambda: cubes(GoalStage([And([Touchy()])], "Go.")), take("red")),
    "verifier": (lambda: answering("raise"), LOOK),
    "verdict": (lambda: answering(2), LOOK),
    "tool": (lambda: cubes(sort(1, "Go."), tools=Clumsy), Call(name="drop")),
    "silent tool": (lambda: cubes(sort(1, "Go."), tools=Clumsy), Call(name="forget")),
    "skill": (lambda: cubes(sort(1, "Go."), skills=[Confused]), Call(name="confused")),
    "transition": (lambda: cubes(sort(1, "Go."), sort(2, entry_transition=Quake()), composition=ONE_EACH), LOOK),
    "fault": (lambda: cubes(sort(1, "Go.")).play(injection("fault", Gremlin())), LOOK),
}


@pytest.mark.parametrize("kind", MISTAKES)
def test_a_mistake_shows_the_authors_line_and_leaves_the_run_as_it_was(kind):
    make, call = MISTAKES[kind]
    game = make()
    head = game.head
    with pytest.raises(AuthorError) as caught:
        game.make(call)
    assert caught.value.file == __file__
    assert caught.value.source.endswith(f"# {kind}")
    assert game.head is head is game.run.nodes[-1]


class Returning(BaseGoal):
    def __init__(self, answer):
        self.answer = answer

    def verify(self, scene):
        return self.answer


@pytest.mark.parametrize("answer", [None, 1.0, "1", [1], np.array([1])])
def test_a_verdict_is_one_zero_or_minus_one(answer):
    with pytest.raises(AuthorError, match="A verdict is 1"):
        cubes(GoalStage([Returning(answer)], "Go.")).make(LOOK)


@pytest.mark.parametrize("kind", [np.int64, np.bool_, bool])
def test_booleans_and_numpy_integers_are_verdicts(kind):
    outcomes = [cubes(GoalStage([Returning(kind(answer))], "Go.")).play(LOOK).outcome for answer in (1, 0)]
    assert outcomes == ["succeeded", "running"]


class Hoarding(BaseGoal):
    def __init__(self):  # hoarding
        self.pending = {"names": (name for name in "ab")}

    def verify(self, scene):
        return 0


def test_an_attribute_that_cannot_be_copied_is_named():
    with pytest.raises(AuthorError, match=r"Hoarding: its attribute self\.pending cannot be copied") as caught:
        cubes(GoalStage([And([Hoarding()])], "Go."))
    assert caught.value.source.endswith("# hoarding")


class UnprintableError(Exception):
    def __str__(self):
        return self.missing


@pytest.mark.parametrize("kind", [BaseException, asyncio.CancelledError, UnprintableError])
def test_whatever_is_raised_is_named_with_its_line(kind):
    with pytest.raises(AuthorError, match=kind.__name__) as caught, authors_code("It"):
        raise kind  # odd
    assert caught.value.source.endswith("# odd")


def test_a_situation_that_cannot_be_copied_is_named():
    class Forgetful(BaseTask):
        environment, free_play = "press_button", True

        def __init__(self):  # forgetful
            super().__init__()
            self.situation_init = SituationInit({"names": {}.keys()})

    with pytest.raises(AuthorError, match="Forgetful: its situation_init cannot be copied") as caught:
        start(Forgetful())
    assert caught.value.source.endswith("# forgetful")


def test_a_flood_of_prints_is_cut_short():
    with captured_prints() as printed:
        for _ in range(100):
            print("x" * (MAX_CAPTURED // 10))
    assert printed.getvalue()[MAX_CAPTURED:] == "\n[The rest is left out.]\n"


def test_capturing_prints_lets_other_threads_through(capsys):
    with captured_prints() as printed:
        print("mine")
        other = threading.Thread(target=print, args=("theirs",))
        other.start()
        other.join()
    assert (printed.getvalue(), capsys.readouterr().out) == ("mine\n", "theirs\n")
