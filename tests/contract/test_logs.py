"""A log keeps what can be kept, as strict JSON, and refuses the rest at the author's line."""

import itertools
import json
import threading

import numpy as np
import pytest
from playground.scenarios.color_sorting import InstanceTools

from playground import GoalStage, Log, ToolResult
from playground.engine.authors import AuthorError
from playground.engine.moves import Call
from tests.support.playing import cubes, sort

SCAN = Call(name="scan")


def logging(make, stage=None):
    class Tools(InstanceTools):
        def scan(self):
            """Log something."""
            return ToolResult("Seen.", log=Log(make()))  # logged

    return cubes(stage or sort(1, "Go."), tools=Tools)


def circular():
    (items := []).append({"again": items})
    return items


KEPT = {
    "keys": (lambda: {"a": 1}.keys(), ["a"]),
    "items inside": (lambda: {"seen": {"a": 1}.items()}, {"seen": [["a", 1]]}),
    "generator": (lambda: (number for number in (1, 2)), [1, 2]),
    "map in a tuple": (lambda: ("names", map(str, [1])), ["names", ["1"]]),
    "numpy": (lambda: [np.int64(3), np.float32(0.5), np.bool_(True), np.eye(1)], [3, 0.5, True, [[1.0]]]),
    "numpy key": (lambda: {np.int64(3): np.str_("a")}, {"3": "a"}),
    "not finite": (lambda: [float("nan"), np.array([np.inf]), np.float64("-inf")], ["NaN", ["Infinity"], "-Infinity"]),
    "set": (lambda: {"a"}, ["a"]),
    "object": (object, "<object>"),
}


@pytest.mark.parametrize("kind", KEPT)
def test_content_that_can_be_kept_is_saved_as_strict_json(kind):
    make, saved = KEPT[kind]
    entry = logging(make).play(SCAN).head.events[0].log
    assert json.loads(json.dumps(entry.content, allow_nan=False)) == saved


REFUSED = {
    "contains itself": circular,
    "more than 100,000 values": itertools.count,
    "more than 32 levels": lambda: json.loads("[" * 40 + "]" * 40),
    "lock": threading.Lock,
    "utf-8": lambda: b"\xff",
    "surrogates": lambda: "\ud800",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_other_content_is_refused_at_the_authors_line(cause):
    with pytest.raises(AuthorError, match=f"cannot be kept: .*{cause}") as caught:
        logging(REFUSED[cause]).make(SCAN)
    assert caught.value.source.endswith("# logged")


class Meddling(GoalStage):
    def verif_log_completion(self, stage_log, full_log):
        stage_log[0].content[1].append("mine")
        return 0 if full_log.pop(0).content == ("names", ["a", "mine"]) else -1


def test_a_verifier_changes_only_its_own_copy_of_the_log():
    game = logging(lambda: ("names", ["a"]), Meddling([], "Go.")).play(SCAN, SCAN)
    assert game.outcome == "running"
    assert [log.content for log in game.state.full_log] == [("names", ["a"])] * 2


class Refusing(GoalStage):
    def verif_log_completion(self, stage_log, full_log):
        return -1


def test_a_failed_log_check_names_its_file_and_line():
    line = Refusing.verif_log_completion.__code__.co_firstlineno + 1
    assert f"at line {line} of test_logs.py" in logging(str, Refusing([], "Go.")).play(SCAN).head.board.stage.note
