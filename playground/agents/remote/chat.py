"""An agent that is a chat model with tool calling."""

import json
import re
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from playground.agents.agent import AgentOptions
from playground.agents.observation import Input, Observation, OfferedTool
from playground.agents.remote.base import News, Post, RemoteAgent
from playground.agents.remote.completions import Function, chat_endpoint, choice_in
from playground.agents.remote.endpoint import ServerError
from playground.agents.remote.exchanges import Exchange, ForgottenError
from playground.agents.remote.payloads import read_json
from playground.agents.remote.referees import Wish
from playground.agents.remote.stuck import CUT_OFF, GARBLED_CALL, OUTGREW_CONTEXT, StuckError
from playground.contract.errors import ScenarioError
from playground.engine.moves import CANCEL_TOOL, RESUME, Call, Reply

RESUME_TOOL = "resume_current_action"
RESUME_OFFER = OfferedTool(name=RESUME_TOOL, description="Run the action that is held, and go on with its skill.")
"""An empty reply resumes too, but chat models seldom give one."""

ROBOT_ARGUMENT = "target_robot_name"
"""What every tool also takes where there are several robots."""
OWN_FIELDS = {"model", "messages", "tools", "stream"}
MODELS_OWN_ERRORS = {
    "context_length_exceeded": OUTGREW_CONTEXT,
    "exceed_context_size_error": OUTGREW_CONTEXT,
    "tool_use_failed": GARBLED_CALL,
    "output_parse_failed": GARBLED_CALL,
}
"""By a server's code. Were these left out as the server's failures, and played again, they would raise the rate."""
FROM_THE_ROBOT = "[robot]"
NO_RESULT = "Not run by itself. The answers before this one say what happened."
BRIEFING = f"""\
You control a robot arm for a user, through tools. Calls are limited, so make no needless ones.
Text without a tool call is spoken to the user. Speak only to answer a question, to acknowledge a rule, or to report \
that the whole request is done. Speaking while there is work to do ends the task as a failure.
The user may interrupt. Your next call is then held. Answer first if it is a question. Then call {RESUME_TOOL} to \
run the held call, or {CANCEL_TOOL} to do something else.
A message that starts with {FROM_THE_ROBOT} is the robot's own report, and not the user's."""

Message = dict[str, Any]


class ChatAgent(RemoteAgent):
    how_to_resume = f"call {RESUME_TOOL}"

    def __init__(self, model: str, options: AgentOptions) -> None:
        if reserved := sorted(OWN_FIELDS & options.request_fields.keys()):
            raise ScenarioError(f'--request-field cannot set "{reserved[0]}": the playground decides that.')
        self.model, self.name, self.endpoint, self.options = model, f"openai:{model}", chat_endpoint(), options

    def ask(self, post: Post, last: Exchange | None, news: Sequence[News], seen: Observation, memory: Any) -> None:
        history = self._history(last) if last else []
        call_ids = [call["id"] for call in history[-1].get("tool_calls", [])] if history else []
        request = {
            "model": self.model,
            **self.options.request_fields,
            "messages": [_system(seen, memory), *history, *_messages(news, call_ids, seen)],
            "tools": [*(_tool(offer, list(seen.statuses)) for offer in seen.tools), _tool(RESUME_OFFER, [])],
        }
        try:
            post(request)
        except ServerError as error:
            if causes := [MODELS_OWN_ERRORS[code] for code in error.codes if code in MODELS_OWN_ERRORS]:
                raise StuckError(f"it {causes[0]}. {error}", causes[0]) from None
            raise

    def wishes(self, exchange: Exchange) -> list[Wish]:
        """Text beside calls is thinking aloud: it stays in the history, and is not spoken."""
        choice = choice_in(exchange.reply, self.endpoint)
        if choice.cut_off:
            flaw = f"The reply was cut off ({choice.finish_reason}), so none of it was used. Give a shorter one."
            return [Wish(flaw=flaw, cause=CUT_OFF)]
        if choice.message.tool_calls:
            return [self._wish(call.function) for call in choice.message.tool_calls]
        return [Wish(Reply(text=choice.message.text) if choice.message.text else None)]

    def _wish(self, function: Function) -> Wish:
        if function.name == RESUME_TOOL:
            return Wish(RESUME)
        if (given := self._arguments(function)) is None:
            flaw = f"The arguments must be one JSON object, not: {function.arguments!s:.200}"
            return Wish(Call(name=function.name), flaw)
        arguments = {name: value for name, value in given.items() if name != ROBOT_ARGUMENT}
        robot = str(given[ROBOT_ARGUMENT]) if ROBOT_ARGUMENT in given else None
        return Wish(Call(name=function.name, arguments=arguments, robot=robot))

    def _arguments(self, function: Function) -> dict[str, Any] | None:
        given = function.arguments
        try:
            found = read_json(given.strip() or "{}", self.endpoint.secrets) if isinstance(given, str) else given
        except ValueError:
            return None
        return {} if found is None else found if isinstance(found, dict) else None

    def _history(self, last: Exchange) -> list[Message]:
        """The chat so far, without the briefing.

        The last message goes back as it came, since servers keep signatures and reasoning in fields of their own.
        Only what is malformed in its calls is mended, or a server may refuse the request.
        """
        try:
            earlier: list[Message] = list(last.request["messages"][1:])
            taken = {message.get("tool_call_id") for message in earlier}
        except (AttributeError, LookupError, TypeError):
            raise ForgottenError from None
        read, calls = choice_in(last.reply, self.endpoint).message, []
        came = dict(last.reply["choices"][0]["message"])
        for number, (call, raw) in enumerate(
            zip(read.tool_calls or (), came.pop("tool_calls", None) or (), strict=True)
        ):
            call_id = call.id if call.id and call.id not in taken else f"call_{len(earlier)}_{number}"
            taken.add(call_id)
            function = raw["function"] | self._mended(call.function)
            calls.append(raw | {"id": call_id, "type": "function", "function": function})
        content = came.get("content") or (None if calls else "")  # The API takes null only beside calls.
        return [*earlier, came | {"role": "assistant", "content": content} | ({"tool_calls": calls} if calls else {})]

    def _mended(self, function: Function) -> dict[str, str]:
        given, found = function.arguments, self._arguments(function)
        sound = isinstance(given, str) and given.lstrip().startswith("{") and found is not None
        name = re.sub(r"[^\w-]", "_", function.name, flags=re.ASCII)[:64] or "_"
        return {"name": name, "arguments": given if sound else json.dumps(found or {})}


def _system(seen: Observation, memory: Any) -> Message:
    facts = {"Your surroundings": seen.attributes, "You remember": memory}
    lines = [f"{title}: {json.dumps(value, ensure_ascii=False)}" for title, value in facts.items() if value]
    return {"role": "system", "content": "\n".join([BRIEFING, *lines])}


def _messages(news: Sequence[News], call_ids: Sequence[str], seen: Observation) -> list[Message]:
    """An answer to each of the last reply's calls must come first. All else follows in order, in the user's role."""
    messages: list[Message] = []
    for part, call_id in enumerate(call_ids):
        answer = "\n".join(_line(each.input) for each in news if each.part == part)
        messages.append({"role": "tool", "tool_call_id": call_id, "content": answer or NO_RESULT})
    rest = [each.input for each in news if each.part is None or each.part >= len(call_ids)]
    for from_user, group in groupby(rest, lambda each: each.kind == "instruction"):
        texts = [each.text if from_user else f"{FROM_THE_ROBOT} {_line(each)}" for each in group]
        messages.append({"role": "user", "content": "\n".join(texts)})
    status = ", ".join(f"{robot} {status}" for robot, status in seen.statuses.items())
    return messages or [{"role": "user", "content": f"{FROM_THE_ROBOT} Nothing new. Status: {status}"}]


def _line(told: Input) -> str:
    if told.kind == "said":
        return f"Said to the user: {told.text}"
    if told.kind != "result" or told.call is None:
        return told.text
    return f"{told.call!s:.300} {'succeeded' if told.ok else 'failed'}: {told.text}"


def _tool(offer: OfferedTool, robots: Sequence[str]) -> dict[str, Any]:
    properties, definitions = {}, dict[str, Any]()
    for argument in offer.arguments:
        schema = dict(argument.json_schema)
        definitions |= schema.pop("$defs", {})  # References start at the root of the parameters.
        properties[argument.name] = schema | ({"description": argument.description} if argument.description else {})
    required = [argument.name for argument in offer.arguments if argument.required]
    if len(robots) > 1 and offer.name != CANCEL_TOOL:
        properties[ROBOT_ARGUMENT] = {"type": "string", "enum": list(robots), "description": "The robot that does it."}
        required.append(ROBOT_ARGUMENT)
    parameters = {"type": "object", "properties": properties, "required": required}
    parameters |= {"$defs": definitions} if definitions else {}
    function = {"name": offer.name, "description": offer.description, "parameters": parameters}
    return {"type": "function", "function": function}
