import json

import pytest

from playground.agents.agent import AgentError
from tests.support.agent_play import buttons_of, press, session_on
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
    assert opening["memory"] == {} and result["memory"] == {"heard": [opening["instruction"]["content"]]}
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
    assert [entry["memory"] for entry in server.inputs] == [{"rule": "be gentle"}, {"new": 1}]


def test_a_call_for_another_robot_is_refused(start):
    server, agent = start(MagmaServer, then=press("sw0"))
    server.script = [changed(server, output={"tool_calls": [{"name": "press_button", "target_robot_name": "ur5"}]})]
    session_on("press_button.FirstTask").follow(agent)
    assert "There is no robot" in server.inputs[1]["instruction"]["content"]


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"status": "error", "output": None, "error": {"code": "oom", "message": "no room"}}, "error: oom no room"),
        ({"request_id": "other"}, "another request"),
        ({"source_id": 4}, "source_id"),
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


def test_speech_together_with_calls_is_invalid(start):
    _, agent = start(MagmaServer, say("On it.") + press("sw0"))
    with pytest.raises(AgentError, match="speech together with calls"):
        session_on("press_button.FirstTask").follow(agent)
