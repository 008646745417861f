"""What holds for both protocols."""

import json

import pytest

from playground.agents.agent import AgentError
from playground.agents.remote.exchanges import exchange_of
from playground.agents.remote.stuck import MAX_IDLE_STEPS, MAX_REFUSALS, StuckError
from playground.catalog import Source
from playground.contract.questions import SceneQuestion
from playground.engine.moves import SUSPEND, Call, Reply
from playground.play import interruptions
from playground.play.session import Session
from playground.runs import dump_run, load_run
from playground.world.ideal import IDEAL
from tests.support.agent_play import buttons_of, catalog, moves, play_out, press, session_on
from tests.support.agent_servers import CANCEL, NOTHING, call, say

SEQUENCE, INTERRUPTED = "press_button.ButtonSequence", "press_button.InterruptedSequence"
QUESTION = "color_sorting.QuestionWhileSorting"
DONE = say("Done.")


def told(server, number=-1):
    return json.dumps(server.requests[number]).replace("\\", "")


def test_an_agent_cancels_the_held_call_and_serves_the_interruption(start, kind):
    session = session_on(INTERRUPTED)
    first, urgent, second, third = buttons_of(session)
    server, agent = start(kind, press(first), press(second), CANCEL, press(urgent), press(second), press(third), DONE)
    assert play_out(session, agent) == "succeeded"
    assert "Wait!" not in told(server, 1) and "Wait!" in told(server, 2)
    assert "is cancelled" in told(server, 3) and not server.script


def test_an_agent_answers_a_question_and_an_empty_output_resumes_its_skill(start, kind):
    session = session_on(QUESTION)
    server, agent = start(kind, call("sort_cubes"), lambda _: say(session.state.expected_answer), NOTHING, DONE)
    assert play_out(session, agent) == "succeeded"
    assert moves(session).count("resume") == 1 and len(server.requests) == 4


def test_an_empty_output_passes_while_an_instruction_is_hidden(start, kind):
    session = session_on(INTERRUPTED)
    first, *rest = buttons_of(session)
    _, agent = start(kind, press(first), NOTHING, *map(press, rest), DONE)
    assert play_out(session, agent) == "succeeded"
    assert moves(session)[1] == "pass"


def test_an_empty_output_resumes_work_that_a_person_parked(start, kind):
    session = session_on(INTERRUPTED)
    first, urgent, second, third = buttons_of(session)
    server, agent = start(kind, press(first), press(second), press(urgent), press(urgent), NOTHING, press(third), DONE)
    session.follow(agent), session.follow(agent), session.make(SUSPEND)
    if kind.path == "/v1/chat/completions":
        server.script.pop(0)  # It catches up in one request.
    assert play_out(session, agent) == "succeeded"
    assert "resume" in moves(session) and "set aside" in told(server)


def test_several_calls_in_one_reply_are_made_one_a_step_with_no_request(start, kind):
    session = session_on(SEQUENCE)
    server, agent = start(kind, press("sw0") + press("sw1"), DONE)
    assert play_out(session, agent) == "succeeded"
    assert "sw0 is pressed" in told(server) and "sw1 is pressed" in told(server)
    assert [len(exchange_of(node)) for node in session.head.path()] == [0, 1, 0, 1]


def test_an_interruption_holds_the_next_call_of_a_reply_and_drops_the_rest(start, kind):
    session = session_on(INTERRUPTED)
    first, urgent, second, third = buttons_of(session)
    server, agent = start(kind, press(first) + press(second) + press(third), then=CANCEL + press(urgent))
    for _ in range(4):
        session.follow(agent)
    assert moves(session)[2:] == ["cancel", f'press_button(id="{urgent}")']
    assert f"{first} is pressed" in told(server)


def test_a_failed_call_drops_the_rest_of_its_reply(start, kind):
    session = session_on(QUESTION)
    _, agent = start(kind, call("take", name="nothing") + call("put", target="table"), call("get_object_state"))
    session.follow(agent), session.follow(agent)
    assert moves(session)[1] == "get_object_state()"


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (call("push it!"), 'There is no tool "push it!"'),
        (CANCEL, "Nothing is held"),
        (NOTHING, "The reply was empty"),
        (call("press_sequence"), '"buttons" is missing'),
        (press("x" * 3000), "at most 2000 characters"),
        (say("x" * 20_000), "at most 10000 characters"),
    ],
)
def test_a_refused_move_is_explained_and_the_agent_is_asked_again(start, kind, mistake, advice):
    session = session_on(SEQUENCE)
    server, agent = start(kind, mistake, press("sw0"))
    node = session.follow(agent)
    assert advice in told(server) and node.board.stages[0].calls == 1
    assert [exchange["request"] for exchange in exchange_of(node)] == server.requests


def test_a_call_while_work_is_held_is_refused_with_the_ways_out_that_an_agent_has(start, kind):
    session = session_on(INTERRUPTED)
    first, urgent, second, _ = buttons_of(session)
    server, agent = start(kind, press(first), press(second), press(urgent), CANCEL)
    for _ in range(3):
        session.follow(agent)
    assert "First call cancel_current_action" in told(server) and "suspend" not in told(server)


def test_an_agent_whose_moves_are_all_refused_is_stopped_as_its_own_failure(start, kind):
    session = session_on(SEQUENCE)
    server, agent = start(kind, then=call("dance"))
    with pytest.raises(StuckError, match="no tool") as stopped:
        session.follow(agent)
    assert not isinstance(stopped.value, AgentError)
    assert len(server.requests) == MAX_REFUSALS and len(session.run.nodes) == 1


def test_an_agent_that_loops_without_spending_budget_is_stopped(start, kind):
    session = session_on(SEQUENCE)
    _, agent = start(kind, then=call("press_sequence", buttons=[]))
    with pytest.raises(StuckError, match="ran no call"):
        play_out(session, agent)
    assert session.head.depth == MAX_IDLE_STEPS


def test_a_branch_remembers_nothing_of_its_sibling(start, kind):
    session = session_on(SEQUENCE)
    server, agent = start(kind, press("sw0"), press("sw1"), DONE, press("sw3"))
    fork = session.follow(agent)
    play_out(session, agent)
    session.head = fork
    session.follow(agent)
    again, before = ({**server.requests[number], "request_id": ""} for number in (3, 1))
    assert again == before and len(session.run.leaves()) == 2


def test_an_agent_hears_what_others_did_before_they_handed_back(start, kind):
    session = session_on("press_button.RememberTheRule")
    harmless, guard, _ = buttons_of(session)
    server, agent = start(kind, say("I will."), then=press(guard))
    session.follow(agent)
    session.follow(session.autopilot)
    session.make(Reply(text="All pressed."))
    session.follow(agent)
    heard = told(server)
    order = [heard.index(words) for words in (f"Press {harmless}.", f"{harmless} is pressed", "All pressed.")]
    assert order == sorted(order) and "Now press" in heard
    assert session.head.move == Call(name="press_button", arguments={"id": guard})


def test_a_live_question_reaches_the_agent_and_its_remark_does_not(start, kind):
    session = session_on(SEQUENCE)
    server, agent = start(kind, press("sw0"), press("sw1"), lambda _: say(session.state.expected_answer), NOTHING, DONE)
    session.follow(agent)
    session.remark("user", "a passing remark")
    asked = SceneQuestion(topic="pressed")
    session.make(interruptions.question(session.state, asked))
    assert play_out(session, agent) == "succeeded"
    assert asked.text not in told(server, 1) and asked.text in told(server, 2)
    assert "passing remark" not in told(server)


def test_a_saved_run_reopens_with_no_request_and_the_agent_carries_on(start, kind):
    session = session_on(SEQUENCE)
    server, agent = start(kind, press("sw0") + press("sw1"), DONE)
    session.follow(agent)
    saved = load_run(dump_run(Source(preset=SEQUENCE), session.run, session.head), catalog())
    assert [exchange["request"] for exchange in exchange_of(saved.head)] == server.requests
    assert play_out(Session(saved.run, saved.head, IDEAL), agent) == "succeeded"
    assert len(server.requests) == 2


def test_a_step_late_in_a_long_chat_stores_no_more_than_an_early_one(start, kind):
    session = session_on(SEQUENCE)
    _, agent = start(kind, then=call("press_sequence", buttons=[]))
    sizes = [len(json.dumps(session.follow(agent).note.agent)) for _ in range(MAX_IDLE_STEPS)]
    assert sizes[-1] <= sizes[3] + 20


@pytest.mark.parametrize("data", [{"memory": 1}, {"exchanges": [[{"at": 3}, None]], "part": 0}])
def test_a_damaged_memory_gives_a_clear_error(start, kind, data):
    session = session_on(SEQUENCE)
    _, agent = start(kind)
    node = session.make(Call(name="press_button", arguments={"id": "sw0"}), agent.name, data)
    assert exchange_of(node) == []
    with pytest.raises(AgentError, match="memory in this run is damaged"):
        agent.decide(node)


def test_no_request_is_made_with_no_stage_to_play(start, kind):
    _, agent = start(kind)
    with pytest.raises(AgentError, match="No stage is left"):
        session_on("press_button.FreePlay").follow(agent)
