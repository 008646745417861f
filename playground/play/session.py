"""A run being played: where its head is, and the ways to move it. `dialogue.PlaySession` adds a user to it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from playground.agents.agent import Agent, Decision
from playground.agents.autopilot import Autopilot
from playground.engine.moves import Move, Reply
from playground.engine.run import Node, Note, Remark, Run
from playground.engine.state import State
from playground.engine.step import needs_verdict
from playground.engine.turn import RefusedError, Step
from playground.language.judge import Judge, OfflineJudge, SceneJudge
from playground.world.primitives import World


@dataclass
class Session:
    run: Run
    head: Node
    world: World
    judge: Judge = field(default_factory=OfflineJudge)
    autopilot: Autopilot = field(default_factory=Autopilot)
    on_step: Callable[[Node, Step], None] = lambda node, step: None
    remarks: list[Remark] = field(default_factory=list)
    """Conversation since the last move. The next step keeps it."""
    on_remark: Callable[[Remark], None] = lambda remark: None
    memo: dict[str, Any] | None = None
    """Something to remember, which the next step keeps too."""

    @property
    def state(self) -> State:
        return self.head.live_state

    def make(self, move: Move, by: str = "person", data: dict[str, Any] | None = None) -> Node:
        """Make a move at the head. If it is refused, or an author's code raises, nothing changes."""
        note = Note(by=by, remarks=tuple(self.remarks), agent=data, memo=self.memo)
        self.head, result = self.run.grow(self.head, judged(move, self.state, self.judge), self.world, note)
        self.remarks.clear()
        self.memo = None
        self.on_step(self.head, result)
        return self.head

    def go_to(self, node: Node) -> None:
        """Play on from another step."""
        self.head, self.memo = node, None
        self.remarks.clear()

    def follow(self, agent: Agent, decision: Decision | None = None) -> Node:
        """Make the agent's move."""
        decision = decision or agent.decide(self.head)
        return self.make(decision.move, agent.name, decision.data)

    def override(self, verdict: str) -> Node:
        """Put a person's verdict in place of the judge's on the last reply, as a new branch."""
        head, reply = self.head, self.head.move
        if head.parent is None or not isinstance(reply, Reply) or reply.verdict in (None, verdict):
            raise RefusedError("The last move is not a judged reply with another verdict.")
        self.head = head.parent
        try:
            changed = reply.but(verdict=verdict, overrides=reply.overrides or reply.verdict, reason="")
            return self.make(changed, head.note.by, head.note.agent)
        except Exception:
            self.head = head
            raise

    def remark(self, speaker: str, text: str) -> None:
        self.remarks.append(Remark(speaker=speaker, text=text))
        self.on_remark(self.remarks[-1])


def judged(move: Move, state: State, judge: Judge) -> Move:
    """The move with the judge's verdict, if it is a reply that needs one."""
    if not (isinstance(move, Reply) and needs_verdict(state, move) and (slot := state.active)):
        return move
    prompt = slot.stage.global_parameters.verification_prompt or ""
    if isinstance(judge, SceneJudge):
        judge = judge.seeing(state.scene, state.setup.vocabulary)
    judgement = judge.judge(slot.row.instruction or "", prompt, state.expected_answer, move.text)
    return move.but(verdict=judgement.verdict, reason=judgement.reason)
