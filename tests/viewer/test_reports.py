import pytest

from playground.app.viewer import MAX_CLICKS, read_report

CLICK = {"number": 7, "name": "red_cube_1"}


def answer(**changes):
    return {"session": "a", "serial": 1, "report": {"shown": 2, "clicks": [CLICK], "webgl": True, **changes}}


def test_a_well_formed_report_is_read():
    assert read_report(answer(), "a").model_dump() == answer()["report"]


def test_a_report_meant_for_another_session_is_ignored():
    assert read_report(answer(), "b") is None


@pytest.mark.parametrize(
    "sent",
    [
        None,
        "text",
        answer(shown=-1),
        answer(shown="2"),
        answer(extra=1),
        answer(clicks=[CLICK] * (MAX_CLICKS + 1)),
        answer(clicks=[{**CLICK, "name": 3}]),
        answer(clicks=[{**CLICK, "name": "x" * 201}]),
    ],
)
def test_a_malformed_report_is_ignored(sent):
    assert read_report(sent, "a") is None
