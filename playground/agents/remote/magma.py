"""An agent that speaks MAGMA's agent protocol, version 2.0."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, Literal
from uuid import uuid4

from pydantic import Field, model_validator

from playground.agents.agent import AgentOptions
from playground.agents.observation import Input, Observation, OfferedTool
from playground.agents.remote.base import News, Post, RemoteAgent, shaped
from playground.agents.remote.endpoint import Endpoint
from playground.agents.remote.exchanges import Exchange
from playground.agents.remote.payloads import MAX_CALLS, Payload
from playground.agents.remote.referees import Wish
from playground.contract.errors import ScenarioError
from playground.engine.moves import CANCEL_TOOL, Call, Reply

NOTHING_TO_REPORT = "The action has completed."
"""The protocol's message after speech, and after a call that says nothing."""


class MagmaToolCall(Payload):
    name: str
    arguments: dict[str, Any] = {}
    target_robot_name: str | None = None


class Output(Payload):
    say: str = ""
    tool_calls: list[MagmaToolCall] = Field([], max_length=MAX_CALLS)


class Candidate(Payload):
    request_id: str
    source_id: Literal[0]
    status: Literal["completed", "error"]
    memory: dict[str, Any] | None = None
    output: Output | None = None
    error: Any = None

    @model_validator(mode="before")
    @classmethod
    def _without_what_an_error_voids(cls, data: Any) -> Any:
        """An error is the agent's failure, whatever stands beside it."""
        failed = isinstance(data, dict) and data.get("status") == "error"
        return data | {"memory": None, "output": None} if failed else data

    @property
    def reason(self) -> str:
        parts = map(self.error.get, ("code", "message")) if isinstance(self.error, dict) else [self.error]
        return " ".join(str(part) for part in parts if part)


class MagmaAgent(RemoteAgent):
    how_to_resume = "give an empty output to resume it"

    def __init__(self, url: str, options: AgentOptions) -> None:
        self.endpoint, self.options = Endpoint(url, "/v1/responses", setting="magma:"), options
        self.name = f"magma:{self.endpoint.address}"

    def ask(self, post: Post, last: Exchange | None, news: Sequence[News], seen: Observation, memory: Any) -> None:
        """A request has room for one message. To catch up on several takes a request each, and the last is obeyed."""
        robots = list(seen.statuses)
        attributes = {**seen.attributes, "known_robots": robots, "robot_statuses": seen.statuses}
        memory = self._read(last).memory if last else _first_memory(memory)
        for instruction in list(_messages(news, robots[0])) or [_env([], robots[0])]:
            entry = {"id": 0, "instruction": instruction, "tools": list(map(_tool, seen.tools))}
            entry |= {"attributes": attributes, "memory": memory, "num_outputs": 1}
            entry |= {"extra_keys": self.options.request_fields} if self.options.request_fields else {}
            candidate = self._read(post({"request_id": uuid4().hex, "inputs": [entry]}))
            if candidate.status == "error":
                return
            memory = candidate.memory

    def wishes(self, exchange: Exchange) -> list[Wish]:
        """Speech beside calls is dropped."""
        candidate = self._read(exchange)
        if candidate.status == "error" or (output := candidate.output) is None:
            said = self.endpoint.excerpt(candidate.reason)
            return [
                Wish(flaw=f"it reported an error: {said or 'no reason given'}", cause="reported an error", fatal=True)
            ]
        calls = [
            Call(name=call.name, arguments=call.arguments, robot=call.target_robot_name) for call in output.tool_calls
        ]
        return list(map(Wish, calls)) or [Wish(Reply(text=output.say) if output.say.strip() else None)]

    def _read(self, exchange: Exchange) -> Candidate:
        if not (isinstance(exchange.reply, list) and len(exchange.reply) == 1):
            raise self.endpoint.failure("sent a reply of the wrong shape (it must be a list of one output)")
        candidate = shaped(Candidate, exchange.reply[0], self.endpoint)
        if candidate.request_id != exchange.request["request_id"]:
            raise self.endpoint.failure("answered another request (its request_id differs)")
        if candidate.status == "completed" and (candidate.output is None or candidate.memory is None):
            raise self.endpoint.failure("sent a reply of the wrong shape (it needs an output and a memory)")
        return candidate


def _first_memory(memory: Any) -> dict[str, Any]:
    if not isinstance(memory, dict | None):
        raise ScenarioError(
            f"The task's memory is {memory!r:.80}, and MAGMA's protocol takes only a mapping. "
            'Write SituationInit(attributes, memory={"memory_list": [...]}).'
        )
    return {"history": [], **(memory or {})}


def _tool(offer: OfferedTool) -> dict[str, Any]:
    arguments = {each.name: {"description": each.description, "type": each.type} for each in offer.arguments}
    return {"name": offer.name, "description": offer.description, "arguments": arguments}


def _messages(news: Sequence[News], first_robot: str) -> Iterator[dict[str, str]]:
    """Held work shows in the robot's status, and a skill reports only its end. Results in a row go as one message."""
    told = [each.input for each in news if each.input.kind != "held" and each.input.skill is None]
    for from_user, group in groupby(told, lambda each: each.kind == "instruction"):
        if from_user:
            yield from ({"type": "user", "content": each.text} for each in group)
        else:
            yield _env(list(group), first_robot)


def _env(told: Sequence[Input], first_robot: str) -> dict[str, str]:
    lines, previous = [], {}
    for each in told:
        robot = (each.call and each.call.robot) or first_robot
        call = Call(name=CANCEL_TOOL) if each.kind == "cancelled" else each.call if each.kind == "result" else None
        if call is None:
            lines.append(f"{robot}: said: {each.text}" if each.kind == "said" else f"{robot}: {each.text}")
            continue
        previous[robot] = {"name": call.name, "arguments": call.arguments}
        if message := each.text if each.ok else each.text.removeprefix(f"{call.name}: "):
            lines.append(f"{robot}: {call.name} {'succeed' if each.ok else 'failed'} with message: {message}")
    content = {"infos": "\n".join(lines) or NOTHING_TO_REPORT, "previous_tool_call": previous}
    return {"type": "env", "content": json.dumps(content)}
