import json

import pytest

from playground import ScenarioError
from playground.agents.agent import AgentError
from playground.agents.remote.stuck import StuckError
from playground.world.things import Robot
from tests.support.agent_play import buttons_of, connect, moves, press, session_on
from tests.support.agent_servers import CANCEL, MagmaServer, Raw, call, say


def changed(server, **fields):
    """A good reply, but for some fields."""
    return lambda request: Raw(body=[server.body_for(press("sw0"), request)[0] | fields])


def test_requests_are_worded_as_the_protocol_gives_them(start):
    session = session_on("press_button.InterruptedSequence")
    first, urgent, second, _ = buttons_of(session)
    server, agent = start(MagmaServer, press(first), press(second), CANCEL, press(urgent))
    for _ in range(4):
        session.follow(agent)
    opening, result, interruption, cancelled = server.inputs
    assert result["memory"] == {"history": [], "heard": [opening["instruction"]["content"]]}
    assert opening["tools"][0] == {
        "name": "press_button",
        "description": "Press a button. It stays down.",
        "arguments": {"id": {"description": "The button's name.", "type": "str"}},
    }
    assert json.loads(result["instruction"]["content"]) == {
        "infos": f"panda: press_button succeed with message: {first} is pressed.",
        "previous_tool_call": {"panda": {"name": "press_button", "arguments": {"id": first}}},
    }
    assert interruption["instruction"] == {"type": "user", "content": f"Wait! Press {urgent} before you go on."}
    statuses = [entry["attributes"]["robot_statuses"]["panda"] for entry in server.inputs]
    assert statuses == ["FREE", "FREE", f"RUNNING press_button(id={second})", "FREE"]
    assert "cancel_current_action succeed with message" in cancelled["instruction"]["content"]


def test_a_failed_call_is_reported_as_failed(start):
    session = session_on("color_sorting.QuestionWhileSorting")
    server, agent = start(MagmaServer, then=call("take", name="nothing"))
    session.follow(agent), session.follow(agent)
    assert json.loads(server.inputs[1]["instruction"]["content"])["infos"].startswith("panda: take failed with message")


def test_the_memory_starts_as_the_tasks_and_is_replaced(start):
    session = session_on("press_button.ButtonSequence")
    vars(session.state.setup)["memory"] = {"rule": "be gentle"}
    server, agent = start(MagmaServer, then=press("sw1"))
    server.script = [changed(server, memory={"new": 1})]
    session.follow(agent), session.follow(agent)
    assert [entry["memory"] for entry in server.inputs] == [{"history": [], "rule": "be gentle"}, {"new": 1}]


def test_a_call_for_another_robot_is_refused(start):
    server, agent = start(MagmaServer, then=press("sw0"))
    server.script = [changed(server, output={"tool_calls": [{"name": "press_button", "target_robot_name": "ur5"}]})]
    session_on("press_button.FirstTask").follow(agent)
    assert "There is no robot" in server.inputs[1]["instruction"]["content"]


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"request_id": "other"}, "another request"),
        ({"source_id": 4}, "source_id"),
        ({"memory": []}, "memory"),
        ({"output": None}, "needs an output"),
        ({"memory": None}, "and a memory"),
        ({"output": {"tool_calls": [{"name": "take", "arguments": "x"}]}}, "tool_calls.0.arguments"),
    ],
)
def test_a_reply_that_breaks_the_protocol_is_the_servers_failure(start, fields, problem):
    server, agent = start(MagmaServer)
    server.script = [changed(server, **fields)]
    with pytest.raises(AgentError, match=problem):
        session_on("press_button.FirstTask").follow(agent)


@pytest.mark.parametrize(
    "fields",
    [
        {"output": None, "error": {"code": "oom", "message": "no room"}},
        {"output": {"tool_calls": "take("}, "memory": [], "error": "oom no room"},
        {"error": {"code": "oom no room", "message": None}},
    ],
)
def test_an_error_status_is_the_agents_own_failure(start, fields):
    server, agent = start(MagmaServer)
    server.script = [changed(server, status="error", **fields)]
    with pytest.raises(StuckError, match="error: oom no room") as caught:
        session_on("press_button.FirstTask").follow(agent)
    assert caught.value.last_turn.exchanges[0]["reply"][0]["status"] == "error"


def test_speech_beside_calls_is_dropped_and_the_calls_run(start):
    _, agent = start(MagmaServer, say("On it.") + press("sw0"))
    assert session_on("press_button.FirstTask").follow(agent).board.outcome == "succeeded"


def test_a_memory_that_is_no_mapping_is_the_authors_error(start):
    session = session_on("press_button.FirstTask")
    vars(session.state.setup)["memory"] = ["be gentle"]
    with pytest.raises(ScenarioError, match="takes only a mapping"):
        session.follow(start(MagmaServer)[1])


def test_calls_for_two_robots_are_one_move_and_each_robot_reports(start):
    session = session_on("press_button.FirstTask")
    robots = (Robot(name="left"), Robot(name="right"))
    vars(session.head.state)["scene"] = vars(session.head)["scene"] = session.head.scene.but(robots=robots)
    server, agent = start(MagmaServer, then=call("left.press_button", id="x") + call("right.press_button", id="y"))
    session.follow(agent), session.follow(agent)
    assert moves(session)[0] == 'left.press_button(id="x"); right.press_button(id="y")'
    assert list(json.loads(server.inputs[1]["instruction"]["content"])["previous_tool_call"]) == ["left", "right"]


def test_request_fields_go_as_extra_keys(monkeypatch):
    with MagmaServer(press("sw0")) as server:
        session_on("press_button.FirstTask").follow(connect(server, monkeypatch, request_fields={"temperature": 0}))
    assert server.inputs[0]["extra_keys"] == {"temperature": 0}
