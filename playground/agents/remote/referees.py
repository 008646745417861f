"""The rules by which an agent's reply becomes a move, is refused, or ends its episode: ours, and MAGMA-BENCH's."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

from playground.agents.observation import Observation, observe, running
from playground.agents.remote.exchanges import refusals_at
from playground.agents.remote.stuck import MAX_REFUSALS, REFUSED, StuckError
from playground.contract.errors import suggest
from playground.engine.authors import captured_prints
from playground.engine.events import Called, StageEnded
from playground.engine.moves import CANCEL, CANCEL_TOOL, PASS, RESUME, Call, JointCalls, Move, Reply
from playground.engine.run import Node
from playground.engine.state import State
from playground.engine.step import step
from playground.engine.syntax import MAX_LENGTH
from playground.engine.turn import RefusedError, Step, events_of
from playground.world.ideal import IDEAL

MAX_SPEECH = 10_000
"""Characters."""
BENCH_IDLE_TURNS = 3
"""The reply that makes this many in a row with no physical call ends the episode."""


@dataclass(frozen=True)
class Wish:
    """One thing that a reply asks for: calls, speech, or neither, which is to carry on."""

    move: Move | None = None
    flaw: str = ""
    """Why it cannot be a move, if that shows without the engine."""
    cause: str = REFUSED
    """What a report says of an agent that is stopped by this flaw."""
    fatal: bool = False
    """Whether the flaw stops the agent at once."""


class CancelledUnstartedError(RefusedError):
    """A cancel worked, on a call that the engine never saw. So it makes no step."""


@dataclass
class Referee:
    """Ours, for one decision. A reply that cannot be played is explained to the agent, which may try again."""

    node: Node
    agent: str
    how_to_resume: str
    refused: list[str] = field(default_factory=list)
    """Each reply that has made no step so far, with the reason."""

    @property
    def state(self) -> State:
        return self.node.live_state

    def observation(self) -> Observation:
        return observe(self.node, self.agent)

    def grouped(self, wishes: Sequence[Wish]) -> list[Wish]:
        """A reply's wishes as moves. Tool calls for different robots make one, and others follow each other."""
        calls = [wish.move for wish in wishes if isinstance(wish.move, Call) and not wish.flaw]
        robots = {call.robot for call in calls if call.robot and call.name in self.state.setup.tools}
        return [Wish(JointCalls(calls=tuple(calls)))] if 1 < len(robots) == len(wishes) else list(wishes)

    def move_for(self, wish: Wish) -> Move:
        """Raises RefusedError, in words that the agent can act on, or StuckError if it is to be stopped."""
        try:
            move = self._checked(wish)
            with captured_prints():
                self._accept(step(self.state, move, IDEAL, planning=True))
        except RefusedError as refusal:
            self.refused.append(f"{wish.move or 'the reply'!s:.300}: {refusal}")
            if isinstance(refusal, StuckError):
                raise
            self._stop_if_out_of_tries(wish, refusal)
            raise
        return move

    def _accept(self, trial: Step) -> None:
        """A last look at a move that the engine takes."""

    def _stop_if_out_of_tries(self, wish: Wish, refusal: RefusedError) -> None:
        if len(self.refused) >= MAX_REFUSALS:
            raise StuckError(f"{MAX_REFUSALS} moves in a row were refused. The last: {refusal}", wish.cause)

    def _checked(self, wish: Wish) -> Move:
        if wish.flaw:
            raise StuckError(wish.flaw, wish.cause) if wish.fatal else RefusedError(wish.flaw)
        match wish.move:
            case None:
                return self._carrying_on()
            case Reply(text=text) if len(text) > MAX_SPEECH:
                raise RefusedError(f"An answer has at most {MAX_SPEECH} characters.")
            case Call(name=name) if name == CANCEL_TOOL:
                return CANCEL
            case Call() as call:
                return self._checked_call(call)
            case JointCalls(calls=calls):
                return JointCalls(calls=tuple(map(self._checked_call, calls)))
        return wish.move

    def _carrying_on(self) -> Move:
        state = self.state
        if not (state.held or state.parked or state.hidden):
            raise RefusedError("The reply was empty, and no action is held. Call a tool, or answer the user.")
        return RESUME if state.held or state.parked else PASS

    def _checked_call(self, call: Call) -> Call:
        names = [robot.name for robot in self.state.scene.robots]
        if call.robot not in (None, *names):
            self._meet_unknown_robot(f'There is no robot "{call.robot:.80}", only {", ".join(names)}.')
        if len(json.dumps(call.arguments, ensure_ascii=False)) > MAX_LENGTH:
            raise RefusedError(f"A call's arguments have at most {MAX_LENGTH} characters.")
        if held := self.state.held:
            raise RefusedError(f"{held.call} is held. First call {CANCEL_TOOL}, or {self.how_to_resume}.")
        return call.but(robot=None) if names == [call.robot] else call

    def _meet_unknown_robot(self, problem: str) -> None:
        raise RefusedError(problem)


@dataclass
class BenchReferee(Referee):
    """MAGMA-BENCH's. A reply is one move, every skill hides its tools, and a wasted turn can end the episode."""

    unstarted: Call | None = None
    """The first of two calls for one robot. It never runs, and keeps its robot busy until it is cancelled."""

    def observation(self) -> Observation:
        seen, hidden = super().observation(), self._hidden_tools()
        busy = {self._robot_of(self.unstarted): running(self.unstarted)} if self.unstarted else {}
        tools = tuple(offer for offer in seen.tools if offer.name not in hidden)
        return seen.but(tools=tools, statuses=seen.statuses | busy)

    def grouped(self, wishes: Sequence[Wish]) -> list[Wish]:
        calls = [wish.move for wish in wishes if isinstance(wish.move, Call)]
        robots = [self._robot_of(call) for call in calls]
        cancels = sum(call.name == CANCEL_TOOL for call in calls)
        if len(wishes) == 1 or cancels == len(wishes):
            return list(wishes[:1])
        if cancels or len(calls) < len(wishes):
            return [Wish(calls[0] if calls else None, "Nothing was done: cancel or resume in a reply of its own.")]
        if len(set(robots)) < len(robots):
            return [Wish(JointCalls(calls=tuple(calls)))]
        return super().grouped(wishes)

    def _checked(self, wish: Wish) -> Move:
        move, waiting = wish.move, self.unstarted
        if waiting and isinstance(move, Call) and move.name == CANCEL_TOOL and not wish.flaw:
            self.unstarted = None
            raise CancelledUnstartedError(f"{waiting} is cancelled.")
        if isinstance(move, JointCalls) and not (waiting or self.state.held):
            robots = [self._robot_of(call) for call in move.calls]
            self.unstarted = next((call for call in move.calls if robots.count(self._robot_of(call)) > 1), None)
        if self.unstarted and isinstance(move, Call | JointCalls):
            raise RefusedError(
                f"A robot takes one call a reply, so nothing ran. It is busy with {self.unstarted} "
                f"until you call {CANCEL_TOOL}."
            )
        return super()._checked(wish)

    def _carrying_on(self) -> Move:
        node = self.node
        if self.state.held or self.state.parked:
            return RESUME
        if isinstance(node.move, Reply) and node.parent and node.parent.board.hidden:
            return Reply(text=node.move.text)  # BENCH holds speech that an interruption cuts off, as it does a call.
        raise StuckError("its reply was empty, and no action was held.", "gave an empty reply")

    def _checked_call(self, call: Call) -> Call:
        offered = [offer.name for offer in self.observation().tools]
        if call.name not in offered:
            raise RefusedError(f'There is no tool "{call.name:.80}". {suggest(call.name, offered)}')
        return super()._checked_call(call)

    def _meet_unknown_robot(self, problem: str) -> None:
        """It becomes a failed call, which is counted."""

    def _accept(self, trial: Step) -> None:
        if not events_of(Called, trial.events):
            self._stop_if_idle(len(self.refused) + 1, "")

    def _stop_if_out_of_tries(self, wish: Wish, refusal: RefusedError) -> None:
        self._stop_if_idle(len(self.refused), f" The last: {refusal}", "" if wish.cause == REFUSED else wish.cause)

    def _stop_if_idle(self, turns: int, last: str, cause: str = "") -> None:
        for node in self.node.ancestry():
            if node.note.by != self.agent or any(isinstance(event, Called | StageEnded) for event in node.events):
                break
            turns += 1 + len(refusals_at(node))
        if turns >= BENCH_IDLE_TURNS:
            problem = f"{BENCH_IDLE_TURNS} replies in a row made no physical call.{last}"
            raise StuckError(problem, cause or f"made no physical call in {BENCH_IDLE_TURNS} turns")

    def _hidden_tools(self) -> set[str]:
        return {tool for skill in self.state.setup.skills.values() for tool in skill.spec.required_tools}

    def _robot_of(self, call: Call) -> str:
        return call.robot or self.state.scene.robots[0].name


REFEREES: dict[str, type[Referee]] = {"playground": Referee, "bench": BenchReferee}
