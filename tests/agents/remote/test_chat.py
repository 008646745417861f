import pytest

from playground.agents.agent import AgentError
from playground.agents.choose import judge_named
from playground.agents.remote.stuck import StuckError
from tests.support.agent_play import buttons_of, moves, play_out, press, session_on
from tests.support.agent_servers import CANCEL, Answer, ChatServer, Raw, call, say

SEQUENCE = "press_button.ButtonSequence"


def reply(finish_reason="stop", **message):
    return Raw(body={"choices": [{"message": message, "finish_reason": finish_reason}]})


def test_held_and_dropped_calls_are_answered_before_the_user_speaks(start):
    session = session_on("press_button.InterruptedSequence")
    first, _, second, third = buttons_of(session)
    server, agent = start(ChatServer, press(first) + press(second) + press(third), CANCEL)
    for _ in range(3):
        session.follow(agent)
    made, held, dropped, user = server.requests[1]["messages"][-4:]
    assert "succeeded" in made["content"] and "is held" in held["content"] and "Not run" in dropped["content"]
    assert user["role"] == "user" and user["content"].startswith("Wait!")


def test_the_resume_tool_is_answered_with_the_resumed_results(start):
    session = session_on("color_sorting.QuestionWhileSorting")
    script = call("sort_cubes"), lambda _: say(session.state.expected_answer), call("resume_current_action")
    server, agent = start(ChatServer, *script, say("Done."))
    assert play_out(session, agent) == "succeeded"
    answer = server.requests[-1]["messages"][-1]
    assert answer["role"] == "tool" and "put(" in answer["content"] and "sort_cubes() succeeded" in answer["content"]


def test_text_beside_calls_is_kept_and_not_spoken(start):
    session = session_on(SEQUENCE)
    server, agent = start(ChatServer, say("First this.") + press("sw0"), press("sw1"), say("Done."))
    assert play_out(session, agent) == "succeeded"
    assert server.requests[1]["messages"][2]["content"] == "First this."


@pytest.mark.parametrize("arguments", ["{id: sw0", "[1]", '{"id": NaN}', '{"id": 1e999}', "[" * 5000])
def test_arguments_that_are_not_a_json_object_are_refused_and_not_counted(start, arguments):
    session = session_on(SEQUENCE)
    server, agent = start(ChatServer, Answer(calls=(("press_button", arguments),)), press("sw0"))
    assert session.follow(agent).board.stages[0].calls == 1
    assert "must be one JSON object" in server.requests[1]["messages"][-1]["content"]


def test_calls_with_one_id_or_none_and_arguments_as_an_object_are_taken(start):
    session = session_on(SEQUENCE)
    calls = [{"id": "0", "function": {"name": "press_button", "arguments": {"id": name}}} for name in ("sw0", "sw1")]
    calls.insert(0, {"function": {"name": "press_sequence", "arguments": '{"buttons": []}'}})
    _, agent = start(ChatServer, reply(tool_calls=calls), reply(content=[{"type": "text", "text": "Done."}]))
    assert play_out(session, agent) == "succeeded"
    assert moves(session)[-1] == "say Done."


def test_a_reply_that_was_cut_off_is_not_taken_for_an_empty_output(start):
    server, agent = start(ChatServer, reply("length", content=""), press("sw0"))
    session_on(SEQUENCE).follow(agent)
    assert "cut off" in server.requests[1]["messages"][-1]["content"]


def test_tools_are_described_by_json_schemas(start):
    server, agent = start(ChatServer, press("sw0"))
    session_on(SEQUENCE).follow(agent)
    tools = {tool["function"]["name"]: tool["function"]["parameters"] for tool in server.requests[0]["tools"]}
    assert list(tools) == ["press_button", "press_sequence", "cancel_current_action", "resume_current_action"]
    assert tools["press_sequence"]["properties"]["buttons"]["items"] == {"type": "string"}
    assert tools["press_button"]["required"] == ["id"]


def test_an_error_sent_with_status_200_is_reported(start):
    _, agent = start(ChatServer, Raw(body={"error": {"message": "no such model"}}))
    with pytest.raises(AgentError, match="no such model"):
        session_on(SEQUENCE).follow(agent)


def completion(finish_reason="stop", **message):
    return Raw(body={"choices": [{"message": {"role": "assistant", **message}, "finish_reason": finish_reason}]})


def test_an_assistant_message_goes_back_as_it_came_with_null_for_empty_content(start):
    function = {"name": "press_button", "arguments": '{ "id":"sw0" }'}
    made = {"id": "a", "type": "function", "function": function, "extra_content": {"google": {"signature": "c2ln"}}}
    server, agent = start(ChatServer, completion(content="", reasoning_content="sw0 is first.", tool_calls=[made]))
    server.then, session = press("sw1"), session_on("press_button.ButtonSequence")
    session.follow(agent), session.follow(agent)
    sent_back = {"role": "assistant", "content": None, "reasoning_content": "sw0 is first.", "tool_calls": [made]}
    assert server.requests[1]["messages"][2] == sent_back


def test_a_reply_that_is_cut_off_is_not_spoken_and_is_reported_as_cut_off(start):
    _, agent = start(ChatServer, then=completion("length", content="First I will"))
    session = session_on("press_button.FirstTask")
    with pytest.raises(StuckError, match=r"cut off \(length\)") as caught:
        session.follow(agent)
    assert (caught.value.cause, session.head.depth) == ("had its replies cut off", 0)


def test_a_reply_that_the_server_broke_off_is_not_spoken_and_is_the_servers_failure(start):
    _, agent = start(ChatServer, completion("insufficient_system_resource", content="First I will"))
    with pytest.raises(AgentError, match="broke off its reply"):
        session_on("press_button.FirstTask").follow(agent)


@pytest.mark.parametrize("thinking", ["<think>A rule.\nFine.</think>\n", "A rule.</think>", "<thought>So.</thought>"])
def test_thinking_is_not_spoken(start, thinking):
    _, agent = start(ChatServer, say(f"{thinking}Understood."))
    assert session_on("press_button.RememberTheRule").follow(agent).move.text == "Understood."


def test_thinking_does_not_hide_a_judges_verdict_and_a_cut_off_one_is_unsure(start):
    start(
        ChatServer,
        say('<think>Not {"verdict": "fail"}.</think>{"verdict": "pass"}'),
        completion("length", content="pass"),
    )
    judge = judge_named("openai:test-model")
    assert [judge.judge("Why?", "So.", None, "So.").verdict for _ in range(2)] == ["pass", "unsure"]


def test_a_403_is_passed_on_in_its_own_words(start):
    _, agent = start(ChatServer, Raw(403, {"error": {"message": "Country not supported"}}))
    with pytest.raises(AgentError, match="403 Forbidden: Country not supported"):
        session_on("press_button.FirstTask").follow(agent)


def test_retry_after_ms_comes_before_retry_after(start, monkeypatch):
    _, agent = start(ChatServer, Raw(429, headers={"retry-after-ms": 250, "Retry-After": 900}), press("sw0"))
    pauses = []
    monkeypatch.setattr("playground.agents.remote.endpoint.time.sleep", pauses.append)
    session_on("press_button.FirstTask").follow(agent)
    assert pauses == [0.25]
