from contextlib import ExitStack

import pytest

from playground.agents.remote import endpoint
from tests.support.agent_play import connect
from tests.support.agent_servers import ChatServer, MagmaServer


@pytest.fixture
def start(monkeypatch):
    """Start a server of some kind with a script. Returns it, and an agent that calls it."""
    monkeypatch.setattr(endpoint, "PAUSES", (0.0, 0.0))
    with ExitStack() as stack:

        def started(kind, *script, then=None):
            server = stack.enter_context(kind(*script, then=then))
            return server, connect(server, monkeypatch)

        yield started


@pytest.fixture(params=[MagmaServer, ChatServer])
def kind(request):
    return request.param
