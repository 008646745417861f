"""An agent's requests and its server's replies, as they are kept in the steps. They are all the memory that it has."""

from collections.abc import Iterator, Sequence
from typing import Any

from pydantic import Field

from playground.agents.agent import AgentError, LastTurn
from playground.agents.remote.deltas import Delta, delta, patched
from playground.engine.run import Node
from playground.world.record import Record


class Exchange(Record):
    """The bodies, as JSON data. Headers are never kept."""

    request: Any
    reply: Any


class AgentRecord(Record):
    """What `Note.agent` holds."""

    exchanges: tuple[tuple[Delta, Delta], ...]
    """Each request and reply, as its change from the agent's one before."""
    part: int = Field(ge=0)
    """Which of the last reply's calls this step's move is."""
    refused: tuple[str, ...] = ()
    """The agent's tries before it, each with the reason."""


class ForgottenError(AgentError):
    def __init__(self) -> None:
        super().__init__("The agent's memory in this run is damaged. Undo to before its first move, or start over.")


def exchange_of(node: Node) -> list[dict[str, Any]]:
    """Each whole `request` and `reply` that led to this step's move, as JSON data, oldest first.

    There are several if the agent was asked again, and none if the step needed no request, or its record is damaged.
    """
    if node.note.agent is None:
        return []
    try:
        *_, (_, _, exchanges) = steps_of(node, node.note.by)
    except ForgottenError:
        return []
    return [dict(exchange) for exchange in exchanges]


def refusals_at(node: Node) -> tuple[str, ...]:
    """What the agent tried in vain before this step's move."""
    try:
        return AgentRecord.model_validate(node.note.agent).refused
    except ValueError:
        return ()


def replies_to(node: Node, agent: str, last_turn: LastTurn | None) -> list[Any]:
    """All that the agent's server replied on the path to `node`, and in a turn after it that made no step."""
    replies = [exchange.reply for _, _, exchanges in steps_of(node, agent) for exchange in exchanges]
    return replies + [exchange["reply"] for exchange in (last_turn.exchanges if last_turn else ())]


def steps_of(node: Node, agent: str) -> Iterator[tuple[Node, int, list[Exchange]]]:
    """The agent's own steps on the path to `node`, each with its `part` and its exchanges."""
    request = reply = None
    for each in node.path():
        if each.note.by != agent or each.note.agent is None:
            continue
        exchanges = []
        try:
            kept = AgentRecord.model_validate(each.note.agent)
            for asked, answered in kept.exchanges:
                request, reply = patched(request, asked), patched(reply, answered)
                exchanges.append(Exchange(request=request, reply=reply))
        except (LookupError, TypeError, ValueError):
            raise ForgottenError from None
        yield each, kept.part, exchanges


def to_keep(last: Exchange | None, exchanges: Sequence[Exchange], part: int, refused: Sequence[str]) -> dict[str, Any]:
    """The `Note.agent` of a step whose `exchanges` followed `last`."""
    befores = [last or Exchange(request=None, reply=None), *exchanges]
    changes = [
        [delta(old.request, new.request), delta(old.reply, new.reply)]
        for old, new in zip(befores, exchanges, strict=False)
    ]
    return {"exchanges": changes, "part": part} | ({"refused": list(refused)} if refused else {})
