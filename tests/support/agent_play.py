"""Sessions for the tests of agents."""

from functools import cache

from playground.agents.agent import AgentOptions
from playground.agents.choose import agent_named
from playground.catalog import Catalog, Source
from playground.engine.run import Run
from playground.play.session import Session
from playground.world.ideal import IDEAL
from tests.support.agent_servers import call

catalog = cache(Catalog)


def session_on(preset):
    run = Run.starting_with(catalog().start(Source(preset=preset)))
    return Session(run, run.root, IDEAL)


def connect(server, monkeypatch, **options):
    for name, value in server.environment.items():
        monkeypatch.setenv(name, value)
    return agent_named(server.agent, AgentOptions(**options))


def play_out(session, agent):
    while session.state.outcome == "running":
        session.follow(agent)
    return session.state.outcome


def moves(session):
    return [str(node.move) for node in session.head.path()[1:]]


def press(button):
    return call("press_button", id=button)


def buttons_of(session):
    """In the order of the stages that want them."""
    return [slot.stage.button for slot in session.state.slots if slot.row.kind == "action"]
