import json
import socket
import time
from email.utils import formatdate
from types import SimpleNamespace

import pytest

from playground.agents.agent import AgentError
from playground.agents.choose import agent_named
from playground.agents.remote import endpoint
from playground.catalog import Source
from playground.runs import dump_run
from tests.support.agent_play import press, session_on
from tests.support.agent_servers import KEY, ChatServer, MagmaServer, Raw, say

FIRST = "press_button.FirstTask"


@pytest.fixture
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr(endpoint, "time", SimpleNamespace(sleep=taken.append, monotonic=time.monotonic, time=time.time))
    return taken


def failure_of(agent):
    session = session_on(FIRST)
    with pytest.raises(AgentError) as failure:
        session.follow(agent)
    assert len(session.run.nodes) == 1
    return str(failure.value)


@pytest.mark.parametrize(
    ("reply", "problem", "tries"),
    [
        (Raw(429), "429 Too Many Requests", 3),
        (Raw(500, {"error": {"message": "it broke"}}), "500 Internal Server Error: it broke", 3),
        (Raw(503), "503 Service Unavailable", 3),
        (Raw(hang_up=True), "broke off", 3),
        (Raw(body=b"{", headers={"Content-Length": 99}), "broke off", 3),
        (Raw(429, headers={"Retry-After": 3600}), "a wait of 3600 s", 1),
        (Raw(404, b"\x1b[2Jno"), "404 Not Found: [2Jno", 1),
        (Raw(307, headers={"Location": "/elsewhere"}), "307 Temporary Redirect", 1),
        (Raw(body=b"<html>"), "not usable JSON", 1),
        (Raw(body=b"\xff\xfe\xfd"), "not usable JSON", 1),
        (Raw(body=b"[" * 100_000), "nested more than 40 deep", 1),
        (Raw(body=b"[" * 50 + b"]" * 50), "nested more than 40 deep", 1),
        (Raw(body={"choices": []}), "wrong shape", 1),
        (Raw(body=[7]), "wrong shape", 1),
        (Raw(body=b" " * (endpoint.MAX_BYTES + 1)), "more than 2 MB", 1),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_failing_server_is_named_and_the_run_stays_as_it_was(start, kind, reply, problem, tries):
    server, agent = start(kind, then=reply)
    message = failure_of(agent)
    assert problem in message and server.url in message
    assert len(server.requests) == tries


@pytest.mark.parametrize("reply", [Raw(delay=60), Raw(body=b" " * 6000, drip=0.01)])
def test_the_timeout_is_for_the_whole_reply(start, kind, monkeypatch, reply):
    monkeypatch.setenv("PLAYGROUND_AGENT_TIMEOUT", "0.2")
    server, agent = start(kind, then=reply)
    assert "no whole reply in 0.2 s" in failure_of(agent)
    assert len(server.requests) <= 1


@pytest.mark.parametrize("agent", ["magma:{}", "openai:model"])
def test_a_refused_connection_is_tried_again_and_then_reported(monkeypatch, pauses, agent):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("OPENAI_BASE_URL", url := f"http://127.0.0.1:{deaf.getsockname()[1]}")
        assert "cannot be reached" in failure_of(agent_named(agent.format(url)))
    assert pauses == [0.5, 1.0]


def test_retry_after_is_honoured_in_seconds_and_as_a_date(start, kind, pauses):
    date = formatdate(time.time() + 50, usegmt=True)
    server, agent = start(kind, Raw(429, headers={"Retry-After": 7}), Raw(503, headers={"Retry-After": date}))
    server.then = press("sw0")
    assert session_on(FIRST).follow(agent).board.outcome == "succeeded"
    assert pauses[0] == 7 and 10 < pauses[1] <= 50


@pytest.mark.parametrize(
    "reply",
    [
        Raw(401, {"error": {"message": f"wrong key {KEY[:12]}***"}}),
        Raw(400, {"detail": f"you sent {KEY}"}),
        Raw(400, b'{"detail": "\\u0074' + KEY[1:].encode() + b'"}'),
        Raw(body=("x" * 290 + KEY).encode()),
        Raw(body={"error": KEY}),
    ],
)
def test_an_echoed_key_is_in_no_error(start, reply):
    _, agent = start(ChatServer, reply)
    assert KEY[1:9] not in failure_of(agent)


def test_an_echoed_key_is_in_no_run_file(start):
    _, agent = start(ChatServer, say(f"Your key is {KEY}.") + press(KEY))
    session = session_on(FIRST)
    session.follow(agent)
    data = dump_run(Source(preset=FIRST), session.run, session.head).decode()
    assert KEY not in data and "Your key is [hidden]." in data


def test_credentials_in_an_address_are_sent_and_never_shown():
    with MagmaServer(Raw(400, b"pw and token-12345"), press("sw0")) as server:
        agent = agent_named(server.agent.replace("//", "//me:pw@") + "/v1/responses?key=token-12345")
        assert failure_of(agent).endswith("[hidden] and [hidden].")
        assert "token" not in json.dumps(session_on(FIRST).follow(agent).note.model_dump())
    assert agent.name == server.agent and server.headers[0]["Authorization"] == "Basic bWU6cHc="


def test_a_loopback_server_is_not_called_through_a_proxy(start, monkeypatch):
    proxy, _ = start(MagmaServer)
    for name, value in {"http_proxy": proxy.url, "no_proxy": "", "NO_PROXY": ""}.items():
        monkeypatch.setenv(name, value)
    _, agent = start(MagmaServer, press("sw0"))
    assert session_on(FIRST).follow(agent).board.outcome == "succeeded"
