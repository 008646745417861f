"""An agent that speaks MAGMA's agent protocol, version 2.0."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, Literal
from uuid import uuid4

from pydantic import Field

from playground.agents.observation import ROBOT, Input, Observation, Offer
from playground.agents.remote.base import News, RemoteAgent, Wish, shaped
from playground.agents.remote.endpoint import Endpoint
from playground.agents.remote.exchanges import Exchange
from playground.agents.remote.payloads import MAX_CALLS, Payload
from playground.engine.moves import CANCEL_TOOL, Call, Reply


class ToolCall(Payload):
    name: str
    arguments: dict[str, Any] = {}
    target_robot_name: str = ROBOT


class Output(Payload):
    say: str = ""
    tool_calls: list[ToolCall] = Field([], max_length=MAX_CALLS)


class Failure(Payload):
    code: str | int = ""
    message: str = ""


class Candidate(Payload):
    request_id: str
    source_id: Literal[0]
    status: Literal["completed", "error"]
    memory: Any = None
    output: Output | None = None
    error: Failure | None = None


class MagmaAgent(RemoteAgent):
    how_to_resume = "give an empty output to resume it"

    def __init__(self, url: str) -> None:
        self.endpoint = Endpoint(url, "/v1/responses", setting="magma:")
        self.name = f"magma:{self.endpoint.address}"

    def ask(self, last: Exchange | None, news: Sequence[News], seen: Observation, memory: Any) -> list[Exchange]:
        """A request has room for one message. To catch up on several takes a request each, and the last is obeyed."""
        attributes = {**seen.attributes, "known_robots": [ROBOT], "robot_statuses": {ROBOT: seen.status}}
        memory = self._read(last)[0] if last else {} if memory is None else memory
        exchanges = []
        for instruction in list(_messages(news)) or [_env([f"{ROBOT}: nothing new has happened."], None)]:
            entry = {"id": 0, "instruction": instruction, "tools": list(map(_tool, seen.tools))}
            entry |= {"attributes": attributes, "memory": memory, "num_outputs": 1}
            request = {"request_id": uuid4().hex, "inputs": [entry]}
            exchanges.append(Exchange(request=request, reply=self.endpoint.post(request)))
            memory, _ = self._read(exchanges[-1])
        return exchanges

    def wishes(self, exchange: Exchange) -> list[Wish]:
        _, output = self._read(exchange)
        return list(map(_wish, output.tool_calls)) or [Wish(Reply(text=output.say) if output.say.strip() else None)]

    def _read(self, exchange: Exchange) -> tuple[Any, Output]:
        """The new memory, and the output."""
        if not (isinstance(exchange.reply, list) and len(exchange.reply) == 1):
            raise self.endpoint.failure("sent a reply of the wrong shape (it must be a list of one output)")
        candidate = shaped(Candidate, exchange.reply[0], self.endpoint)
        if candidate.request_id != exchange.request["request_id"]:
            raise self.endpoint.failure("answered another request (its request_id differs)")
        if candidate.status == "error":
            error = candidate.error or Failure(message="it gave no reason")
            raise self.endpoint.failure(f"reported an error: {self.endpoint.excerpt(f'{error.code} {error.message}')}")
        if candidate.output is None or candidate.memory is None:
            raise self.endpoint.failure("sent a reply of the wrong shape (it needs an output and a memory)")
        if candidate.output.say.strip() and candidate.output.tool_calls:
            raise self.endpoint.failure("sent speech together with calls, which the protocol forbids")
        return candidate.memory, candidate.output


def _wish(call: ToolCall) -> Wish:
    flaw = f'There is no robot "{call.target_robot_name:.80}", only {ROBOT}.' * (call.target_robot_name != ROBOT)
    return Wish(Call(name=call.name, arguments=call.arguments), flaw)


def _tool(offer: Offer) -> dict[str, Any]:
    arguments = {each.name: {"description": each.description, "type": each.type} for each in offer.arguments}
    return {"name": offer.name, "description": offer.description, "arguments": arguments}


def _messages(news: Sequence[News]) -> Iterator[dict[str, str]]:
    """Held work shows in the robot's status, and a skill reports only its end. Results in a row go as one message."""
    told = [each.input for each in news if each.input.kind != "held" and each.input.skill is None]
    for from_user, group in groupby(told, lambda each: each.kind == "instruction"):
        if from_user:
            yield from ({"type": "user", "content": each.text} for each in group)
        else:
            lines, calls = zip(*map(_report, group), strict=True)
            yield _env(lines, next(filter(None, reversed(calls)), None))


def _report(told: Input) -> tuple[str, Call | None]:
    call = Call(name=CANCEL_TOOL) if told.kind == "cancelled" else told.call if told.kind == "result" else None
    if call is None:
        return f"{ROBOT}: {'said: ' * (told.kind == 'said')}{told.text}", None
    return f"{ROBOT}: {call.name} {'succeed' if told.ok else 'failed'} with message: {told.text}", call


def _env(lines: Sequence[str], call: Call | None) -> dict[str, str]:
    previous = {ROBOT: {"name": call.name, "arguments": call.arguments}} if call else {}
    return {"type": "env", "content": json.dumps({"infos": "\n".join(lines), "previous_tool_call": previous})}
