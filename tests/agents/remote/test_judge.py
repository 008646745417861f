import json

import pytest

from playground.agents.choose import judge_named
from tests.support.agent_servers import KEY, NOTHING, ChatServer, Raw, say


@pytest.mark.parametrize(
    ("answer", "verdict"),
    [
        (say('{"reason": "Same number.", "verdict": "pass"}'), "pass"),
        (say('```json\n{"verdict": "FAIL"}\n```'), "fail"),
        (say("Pass."), "pass"),
        (say("It does not pass."), "unsure"),
        (say('The reply says {"verdict": "pass"}, which is no answer.'), "unsure"),
        (say('{"verdict": "fail", "verdict": "pass"}'), "unsure"),
        (say('{"verdict": true}'), "unsure"),
        (say('{"verdict": "pass"'), "unsure"),
        (say(KEY), "unsure"),
        (NOTHING, "unsure"),
        (Raw(500), "unsure"),
        (Raw(body={}), "unsure"),
    ],
)
def test_only_a_clear_verdict_counts(start, answer, verdict):
    server, _ = start(ChatServer, then=answer)
    judgement = judge_named("openai:judge").judge("How many?", "It must be right.", "2", "Two.")
    assert judgement.verdict == verdict and judgement.reason and KEY not in judgement.reason
    case = json.loads(server.requests[0]["messages"][1]["content"])
    assert (case["expected_answer"], case["reply"]) == ("2", "Two.")
