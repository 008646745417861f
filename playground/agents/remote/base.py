"""What the agents behind HTTP share: when to ask the server, what to tell it, and how its reply becomes moves."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import ValidationError

from playground.agents.agent import AgentError, Decision
from playground.agents.observation import Input, Observation, inputs_of, is_turn, observe, plain
from playground.agents.remote.endpoint import Endpoint
from playground.agents.remote.exchanges import Exchange, ForgottenError, steps_of, to_keep
from playground.agents.remote.payloads import Payload
from playground.agents.remote.stuck import MAX_REFUSALS, StuckError, stop_if_idle
from playground.engine.authors import captured_prints
from playground.engine.moves import CANCEL, CANCEL_TOOL, NEXT, PASS, RESUME, Call, Move, Reply
from playground.engine.run import Node
from playground.engine.state import State
from playground.engine.step import step
from playground.engine.syntax import MAX_LENGTH
from playground.engine.turn import RefusedError
from playground.world.ideal import IDEAL

MAX_SPEECH = 10_000
"""Characters."""

_Payload = TypeVar("_Payload", bound=Payload)


@dataclass(frozen=True)
class Wish:
    """One thing that a reply asks for: a call, speech, or neither, which is to carry on."""

    move: Move | None = None
    flaw: str = ""
    """Why it cannot be a move, if that shows without the engine."""


@dataclass(frozen=True)
class News:
    input: Input
    part: int | None = None
    """Which wish of the last reply it follows from, if any."""


class RemoteAgent(ABC):
    """It keeps nothing between calls: all that it remembers is read from the path to the node."""

    name: str
    endpoint: Endpoint
    how_to_resume: str

    @abstractmethod
    def ask(self, last: Exchange | None, news: Sequence[News], seen: Observation, memory: Any) -> list[Exchange]:
        """Tell the server what has happened since `last`. `memory` is what the task starts an agent with."""

    @abstractmethod
    def wishes(self, exchange: Exchange) -> list[Wish]:
        """At least one."""

    def decide(self, node: Node) -> Decision:
        """Raises AgentError, and StuckError if the agent keeps making moves that lead nowhere."""
        state = _playable(node)
        if state.running:
            return Decision(NEXT)
        stop_if_idle(node, self.name)
        known, news, part = self._recall(node)
        last, exchanges = known, list[Exchange]()
        for _ in range(MAX_REFUSALS):
            if last is None or part is None:
                exchanges += self.ask(last, news, observe(node, self.name), plain(state.setup.memory))
                last, news, part = exchanges[-1], [], 0
            wish = self.wishes(last)[part]
            try:
                return Decision(self._move_for(wish, state), to_keep(known, exchanges, part))
            except RefusedError as refusal:
                call = wish.move if isinstance(wish.move, Call) else None
                news.append(News(Input(kind="result", text=str(refusal), call=call, ok=False), part))
                part = None
        raise StuckError(
            f"The agent was stopped: {MAX_REFUSALS} moves in a row were refused. The last: {news[-1].input.text}"
        )

    def _recall(self, node: Node) -> tuple[Exchange | None, list[News], int | None]:
        """The last exchange, what has happened since, and the wish of its reply that is next, if one still stands."""
        last, start, parts = None, 0, {}
        for each, made, exchanges in steps_of(node, self.name):
            parts[each] = made
            if exchanges:
                last, start = exchanges[-1], each.depth
        news, part, stands = list[News](), None, True
        for each in node.path()[start:]:
            if is_turn(each):
                part = parts.get(each)
                stands &= part is not None
            for found in inputs_of(each):
                if found.kind == "instruction":
                    part = None
                if found.kind != "said" or each not in parts:
                    news.append(News(found, part))
                stands &= found.kind != "held" and (found.ok or found.skill is not None)
        if last is None:
            return None, news, None
        try:
            count = len(self.wishes(last))
        except (AgentError, LookupError, TypeError):
            raise ForgottenError from None
        return last, news, part + 1 if stands and part is not None and part + 1 < count else None

    def _move_for(self, wish: Wish, state: State) -> Move:
        """Raises RefusedError, in words that the agent can act on."""
        move = wish.move
        if wish.flaw:
            raise RefusedError(wish.flaw)
        if move is None:
            if not (state.held or state.parked or state.hidden):
                raise RefusedError("The reply was empty, and no action is held. Call a tool, or answer the user.")
            move = RESUME if state.held or state.parked else PASS
        elif isinstance(move, Reply) and len(move.text) > MAX_SPEECH:
            raise RefusedError(f"An answer has at most {MAX_SPEECH} characters.")
        elif isinstance(move, Call) and move.name == CANCEL_TOOL:
            move = CANCEL
        elif isinstance(move, Call) and len(json.dumps(move.arguments, ensure_ascii=False)) > MAX_LENGTH:
            raise RefusedError(f"A call's arguments have at most {MAX_LENGTH} characters.")
        elif isinstance(move, Call) and state.held:
            raise RefusedError(f"{state.held.call} is held. First call {CANCEL_TOOL}, or {self.how_to_resume}.")
        with captured_prints():
            step(state, move, IDEAL, planning=True)
        return move


def shaped(kind: type[_Payload], data: Any, endpoint: Endpoint) -> _Payload:
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        mistake = error.errors(include_url=False, include_input=False)[0]
        where = ".".join(map(str, mistake["loc"])) or "the reply"
        problem = "Input should be an object" if mistake["type"] == "model_type" else mistake["msg"]
        raise endpoint.failure(f"sent a reply of the wrong shape ({where:.100}: {problem:.120})") from None


def _playable(node: Node) -> State:
    state = node.state
    if state is None:
        raise AgentError("This step is for viewing only.")
    if state.outcome == "failed":
        raise AgentError("This branch has failed.")
    if state.active is None and not state.running:
        raise AgentError("No stage is left. Make a request.")
    if state.unsure:
        raise AgentError("The judge is unsure of the reply, and waits for your verdict.")
    return state
