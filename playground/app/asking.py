"""Getting a move from an agent, or a verdict from a judge. One behind a server is asked from another thread."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, replace

from playground.agents.agent import Agent, Decision
from playground.engine.moves import Move
from playground.engine.run import Node
from playground.engine.step import needs_verdict
from playground.language.judge import OfflineJudge
from playground.play.session import Session, judged


@dataclass(frozen=True)
class Waiting:
    """A move that a server is still working out."""

    who: str
    by: str
    at: Node
    decision: Future[Decision]


@dataclass
class Asker:
    session: Session
    waiting: Waiting | None = None
    """Set it to None to stop waiting. The answer is then dropped."""

    def ask(self, agent: Agent) -> None:
        """Make the agent's move: at once for the autopilot, and otherwise in a later `collect`."""
        head = self.session.head
        if agent is self.session.autopilot:
            self.make(agent.decide(head), agent.name)
        else:
            self._wait_for(agent.name, agent.name, lambda: agent.decide(head))

    def make(self, decision: Decision, by: str) -> None:
        state, judge = self.session.state, self.session.judge
        if self.needs_remote_judge(decision.move):
            self._wait_for("the judge", by, lambda: replace(decision, move=judged(decision.move, state, judge)))
        else:
            self.session.make(decision.move, by, decision.data)

    def needs_remote_judge(self, move: Move) -> bool:
        return not isinstance(self.session.judge, OfflineJudge) and needs_verdict(self.session.state, move)

    def collect(self) -> bool:
        """Make the move if it has come, unless the run has moved on meanwhile. Returns whether the wait is over."""
        waiting = self.waiting
        if waiting and waiting.at is self.session.head and not waiting.decision.done():
            return False
        self.waiting = None
        if waiting and waiting.at is self.session.head:
            self.make(waiting.decision.result(), waiting.by)
        return True

    def _wait_for(self, who: str, by: str, decide: Callable[[], Decision]) -> None:
        future: Future[Decision] = Future()

        def work() -> None:
            try:
                future.set_result(decide())
            except BaseException as error:
                future.set_exception(error)

        self.waiting = Waiting(who, by, self.session.head, future)
        threading.Thread(target=work, daemon=True).start()
