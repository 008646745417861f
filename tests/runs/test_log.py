import csv
import io
from dataclasses import replace

import pytest

from playground import GraspFailure
from playground.catalog import Source
from playground.engine.events import FaultsActivated
from playground.engine.moves import Call, Inject
from playground.runs import tool_log, tool_log_csv
from tests.support.runs import ANSWER, MINE, QUESTION, authored, played, press


def test_calls_and_world_events_are_distinct_rows(sample):
    rows = tool_log(sample.head.path())
    assert [row.kind for row in rows] == [*["call"] * 4, "world event", "fault", *["call"] * 4]
    first = rows[0]
    assert (first.step, first.stage, first.call, first.skill) == (1, 1, 'take(name="red_cube_1")', "sort_cubes")
    assert (first.counted, first.seen, first.logged) == ("counted", True, '"red_cube_1"')


def test_a_reset_is_a_row(tmp_path):
    assert [row.kind for row in tool_log([played(authored(tmp_path), MINE, ANSWER).head])] == ["reset"]


def test_a_row_says_how_its_call_was_counted(catalog):
    sticky = Inject(what="fault", text="It sticks.", specs=(GraspFailure(["red_cube_1"]).to_spec(),))
    (forgiven,) = tool_log(
        [played(catalog, QUESTION, sticky, Call(name="take", arguments={"name": "red_cube_1"})).head]
    )
    (free,) = tool_log([played(catalog, Source(preset="press_button.FreePlay"), press("sw0")).head])
    assert (forgiven.counted, forgiven.ok, forgiven.seen, free.counted) == ("forgiven", False, False, "not counted")


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t1", "\r=1", '=A1,"é"\n=2'])
def test_no_cell_is_taken_for_a_formula(sample, text):
    said = replace(sample.head, events=(FaultsActivated(stage=None, effects=(text,)),))
    (row,) = csv.DictReader(io.StringIO(tool_log_csv([said]).decode("utf-8-sig"), newline=""))
    assert row["result"] == f"'{text}"
