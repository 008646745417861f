"""The chat completions API: where its server is, and the shape of its replies."""

import os
import re
from collections.abc import Iterable
from typing import Any

from pydantic import Field

from playground.agents.remote.base import shaped
from playground.agents.remote.endpoint import Endpoint
from playground.agents.remote.payloads import MAX_CALLS, Payload
from playground.contract.errors import ScenarioError

PUBLIC_ADDRESS = "https://api.openai.com/v1"
_THINKING = re.compile(r"<(think|thinking|thought)>.*?(?:</\1>|\Z)|\A(?:(?!<think>).)*?</think>", re.DOTALL)
"""Some templates open the block themselves, so that a reply holds only its end."""


class Function(Payload):
    name: str
    arguments: Any = None
    """JSON as text, though some servers send the object itself."""


class ChatToolCall(Payload):
    id: str | None = None
    function: Function


class ContentPart(Payload):
    text: str = ""


class Message(Payload):
    content: str | list[ContentPart] | None = None
    refusal: str | None = None
    tool_calls: list[ChatToolCall] | None = Field(None, max_length=MAX_CALLS)

    @property
    def text(self) -> str:
        """Without the model's thinking."""
        content = "".join(part.text for part in self.content) if isinstance(self.content, list) else self.content
        return _THINKING.sub("", content or self.refusal or "").strip()


class CompletionChoice(Payload):
    message: Message
    finish_reason: str | None = None

    @property
    def cut_off(self) -> bool:
        return self.finish_reason in ("length", "model_length", "max_tokens", "content_filter")


class Completion(Payload):
    choices: list[CompletionChoice] = Field(min_length=1)


def chat_endpoint() -> Endpoint:
    """From OPENAI_BASE_URL and OPENAI_API_KEY. A server of one's own may need no key."""
    base, key = (os.environ.get(name, "").strip() for name in ("OPENAI_BASE_URL", "OPENAI_API_KEY"))
    if not (base or key):
        raise ScenarioError("openai: needs OPENAI_API_KEY, or OPENAI_BASE_URL for a server of your own.")
    if not (key.isascii() and key.isprintable()):
        raise ScenarioError("OPENAI_API_KEY holds a character that no key has. Copy it again.")
    return Endpoint(base or PUBLIC_ADDRESS, "/chat/completions", key=key, setting="OPENAI_BASE_URL")


def choice_in(reply: Any, endpoint: Endpoint) -> CompletionChoice:
    if isinstance(reply, dict) and reply.get("error"):
        raise endpoint.failure(f"reported an error: {endpoint.excerpt(str(reply['error']))}")
    choice = shaped(Completion, reply, endpoint).choices[0]
    if choice.finish_reason in ("error", "abort", "insufficient_system_resource"):
        raise endpoint.failure(f"broke off its reply ({choice.finish_reason})")
    return choice


def tokens_in(replies: Iterable[Any]) -> tuple[int, int] | None:
    """Those of the prompts and of the completions, as a chat server counted them. None if it did not."""
    counts = []
    for reply in replies:
        match reply:
            case {"usage": {"prompt_tokens": int(prompt), "completion_tokens": int(completion)}}:
                counts.append((prompt, completion))
    return (sum(prompt for prompt, _ in counts), sum(completion for _, completion in counts)) if counts else None


def calls_a_tool(reply: Any) -> bool:
    match reply:
        case {"choices": [{"message": {"tool_calls": [_, *_]}}, *_]}:
            return True
    return False
