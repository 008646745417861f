"""Who makes the next move: the person, or the robot by itself."""

from dataclasses import dataclass, field
from typing import Literal

from playground.agents.agent import Agent, AgentError
from playground.engine.moves import NEXT, PASS, Control, Move, Reply
from playground.engine.state import State
from playground.play.interruptions import Preview
from playground.play.session import Session


@dataclass
class Driver:
    session: Session
    agent: Agent
    """Who plays when the robot is left to itself."""
    playing: bool = False
    until: int | None = None
    """The id of a stage at which playing stops."""
    serving: set[int] = field(default_factory=set)
    """The ids of the stages and requests that the robot sees through, playing or not."""
    following: Literal["no", "blindly", "carefully"] = "no"
    """Whether a skill or plan runs on. A person's skill runs as written, until an interruption may have outdated it."""

    @property
    def busy(self) -> bool:
        return self.playing or bool(self.serving) or self.following != "no"

    def play(self, until: int | None = None) -> None:
        self.playing, self.until = True, until

    def pause(self) -> None:
        self.playing, self.until, self.serving, self.following = False, None, set(), "no"

    def by_hand(self, move: Move) -> None:
        """Make a person's move. It takes over from whoever was playing, and any work that it starts runs on."""
        self.session.make(move)
        self.pause()
        if self.session.head.board.running:
            self.following = "blindly"

    def next_up(self) -> Agent | Control | Reply | None:
        """Whom to ask for the next move, or the move itself, or None if the robot now waits for the person."""
        state = self.session.head.state
        if state is None:
            self.pause()
            return None
        rows = [slot.row for slot in state.slots[state.index :] if slot.row.unfinished and state.active]
        unfinished = {row.id for row in rows}
        self.serving &= unfinished | {row.request for row in rows}
        arrived = state.active is not None and state.active.row.id == self.until and not state.hidden
        if state.active is None or arrived or (self.until is not None and self.until not in unfinished):
            self.playing, self.until = False, None
        if self.playing or self.serving:
            return self.agent
        move = self._follow(state)
        if move is None:
            self.following = "no"
        delivers = state.hidden and state.active is not None and state.active.row.origin == "injected"
        return move or (PASS if delivers and not state.running else None)

    def serve_active(self) -> None:
        """Have the robot do what was just asked, and then carry on with the work that it had in hand."""
        if rows := self.session.head.board.serving:
            self.serving |= {row.id if row.request is None else row.request for row in rows}
            self.following = "carefully"

    def injected(self, preview: Preview, *, robot_serves: bool) -> None:
        """After an injection. If `robot_serves`, the robot parks its work, serves the request and carries on."""
        if robot_serves:
            self.serving |= {row.request for row in preview.added if row.request is not None}
        if robot_serves and self.following == "blindly":
            self.following = "carefully"
        if not robot_serves and self.playing and preview.added:
            self.until = preview.added[0].id

    def _follow(self, state: State) -> Agent | Control | Reply | None:
        if self.following == "blindly" or state.active is None:
            return NEXT if state.running and self.following != "no" else None
        if self.following == "no":
            return None
        row = state.active.row
        if state.held and row.instruction is not None and not row.calls:
            self.serve_active()
            return self.agent
        if not (state.work or row.origin == "completion"):
            return None
        try:
            move = self.session.autopilot.next_move(state)
        except AgentError:
            return None
        return move if isinstance(move, Control) or (isinstance(move, Reply) and row.origin == "completion") else None
