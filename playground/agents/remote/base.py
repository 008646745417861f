"""What the agents behind HTTP share: when to ask the server, what to tell it, and how its reply becomes moves."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import ValidationError

from playground.agents.agent import AgentError, AgentOptions, Decision, LastTurn, NoMoveError
from playground.agents.observation import Input, Observation, inputs_of, is_turn, plain
from playground.agents.remote.endpoint import Endpoint
from playground.agents.remote.exchanges import Exchange, ForgottenError, steps_of, to_keep
from playground.agents.remote.payloads import Payload
from playground.agents.remote.referees import REFEREES, CancelledUnstartedError, Referee, Wish
from playground.agents.remote.stuck import StuckError, stop_if_idle
from playground.engine.moves import NEXT, Call, JointCalls
from playground.engine.run import Node
from playground.engine.state import State
from playground.engine.turn import RefusedError

Post = Callable[[Any], Exchange]
"""Sends a request, and keeps it with its reply."""

_Payload = TypeVar("_Payload", bound=Payload)


@dataclass(frozen=True)
class News:
    input: Input
    part: int | None = None
    """Which wish of the last reply it follows from, if any."""


class RemoteAgent(ABC):
    """It keeps nothing between calls: all that it remembers is read from the path to the node."""

    name: str
    endpoint: Endpoint
    options: AgentOptions
    how_to_resume: str

    @abstractmethod
    def ask(self, post: Post, last: Exchange | None, news: Sequence[News], seen: Observation, memory: Any) -> None:
        """Tell the server what has happened since `last`. `memory` is what the task starts an agent with."""

    @abstractmethod
    def wishes(self, exchange: Exchange) -> list[Wish]:
        """At least one."""

    def decide(self, node: Node) -> Decision:
        """Raises AgentError, and StuckError if the agent fails by its own replies. Both carry its last turn."""
        state = _playable(node)
        if state.running:
            return Decision(NEXT)
        stop_if_idle(node, self.name)
        referee = REFEREES[self.options.rules or state.setup.task.agent_rules](node, self.name, self.how_to_resume)
        exchanges: list[Exchange] = []
        try:
            return self._decide(referee, exchanges)
        except NoMoveError as error:
            error.last_turn = LastTurn(refused=tuple(referee.refused), exchanges=tuple(map(dict, exchanges)))
            raise

    def _decide(self, referee: Referee, exchanges: list[Exchange]) -> Decision:
        def post(request: Any) -> Exchange:
            exchanges.append(Exchange(request=request, reply=None))
            exchanges[-1] = Exchange(request=request, reply=self.endpoint.post(request))
            return exchanges[-1]

        known, news, part = self._recall(referee)
        last = known
        while True:
            if last is None or part is None:
                self.ask(post, last, news, referee.observation(), plain(referee.state.setup.memory))
                last, news, part = exchanges[-1], [], 0
            wish = referee.grouped(self.wishes(last))[part]
            try:
                return Decision(referee.move_for(wish), to_keep(known, exchanges, part, referee.refused))
            except StuckError:
                raise
            except RefusedError as refusal:
                call = wish.move.calls[-1] if isinstance(wish.move, JointCalls) else wish.move
                ok = isinstance(refusal, CancelledUnstartedError)
                told = Input(kind="result", text=str(refusal), call=call if isinstance(call, Call) else None, ok=ok)
                news.append(News(told, part))
                part = None

    def _recall(self, referee: Referee) -> tuple[Exchange | None, list[News], int | None]:
        """The last exchange, what has happened since, and the wish of its reply that is next, if one still stands."""
        node, last, start, parts = referee.node, None, 0, {}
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
            count = len(referee.grouped(self.wishes(last)))
        except (AgentError, LookupError, TypeError):
            raise ForgottenError from None
        return last, news, part + 1 if stands and part is not None and part + 1 < count else None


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
