"""What the robot does by itself on the page, and what it makes of the user's words.

Nothing typed as the user can fail the run: it is tried in the ideal world first.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal

from playground.agents.agent import Agent, AgentError
from playground.agents.autopilot import Autopilot
from playground.engine.authors import captured_prints
from playground.engine.board import Board
from playground.engine.events import Called, WorkChanged
from playground.engine.moves import CANCEL, NEXT, PASS, Call, Control, Move, Plan, Reply
from playground.engine.run import Node
from playground.engine.state import State
from playground.engine.step import step
from playground.engine.turn import RefusedError, events_of
from playground.language import Command, Context, Pending, Question, Request, Unclear, examples, understand
from playground.play import interruptions
from playground.play.interruptions import Preview
from playground.play.requests import already_holds, calls_for
from playground.play.session import Session
from playground.solver import solve
from playground.world.ideal import IDEAL


@dataclass
class Driver:
    session: Session
    agent: Agent
    """Who plays when the robot is left to itself."""
    playing: bool = False
    until: int | None = None
    """The id of a stage at which playing stops."""
    serving: set[int] = field(default_factory=set)
    """The ids of stages that the robot sees through, playing or not."""
    following: Literal["no", "blindly", "carefully"] = "no"
    """Whether a skill or plan runs on. A person's skill runs as written, until an interruption may have outdated it."""
    context: Context = field(default_factory=Context)
    pending: Pending | None = None
    """The line that the robot has just asked the user about."""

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
        unfinished = {slot.row.id for slot in state.slots[state.index :] if slot.row.status in ("waiting", "active")}
        self.serving &= unfinished if state.active else set()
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
        board = self.session.head.board
        if active := board.active:
            rest = board.stages[board.index + 1 :]
            continued = takewhile(lambda row: row.instruction is None and row.request == active.request, rest)
            self.serving |= {active.id, *(row.id for row in continued)}
            self.following = "carefully"

    def inject(self, preview: Preview, *, robot_serves: bool) -> None:
        """Make an injection. If `robot_serves`, the robot parks its work, serves the request and carries on."""
        self.session.make(preview.move)
        if robot_serves and preview.move.after is None:
            self.serving |= {row.id for row in preview.added}
        if robot_serves and self.following == "blindly":
            self.following = "carefully"
        if not robot_serves and self.playing and preview.added:
            self.until = preview.added[0].id

    def hear(self, text: str) -> Literal["undo", "start_over"] | None:
        """Act on a line typed as the user. Going back is left to the caller."""
        session, state = self.session, self.session.state
        meaning = understand(text, state.scene, state.setup.vocabulary, self.context, self.pending)
        self.pending = meaning.pending if isinstance(meaning, Unclear) else None
        if isinstance(meaning, Command) and meaning.action in ("undo", "start_over"):
            return meaning.action
        session.remark("user", text)
        match meaning:
            case Unclear():
                session.remark("robot", meaning.message)
            case Question():
                session.remark("robot", meaning.question.answer(state.scene))
            case Command():
                self._obey(meaning, state)
            case Request():
                try:
                    self._take_on(meaning, meaning.worded(text), state)
                    self.context = meaning.context
                except RefusedError as refusal:
                    session.remark("robot", str(refusal))
        return None

    def before_last_request(self) -> Node:
        """Where "undo that" goes: to before a person's last move or request, or else one step back."""
        head = self.session.head
        asked = next(node for node in head.ancestry() if node.note.by == "person")
        return asked.parent or head.parent or head

    def _follow(self, state: State) -> Agent | Control | Reply | None:
        if self.following == "blindly" or state.active is None:
            return NEXT if state.running and self.following != "no" else None
        if self.following == "no":
            return None
        row = state.active.row
        if state.held and row.instruction is not None and not row.calls:
            self.serve_active()
            return self.agent
        if not (state.running or state.held or state.parked or row.origin == "completion"):
            return None
        try:
            move = self.session.autopilot.next_move(state)
        except AgentError:
            return None
        return move if isinstance(move, Control) or (isinstance(move, Reply) and row.origin == "completion") else None

    def _obey(self, command: Command, state: State) -> None:
        if command.action == "help":
            self.session.remark("robot", offer(state))
        elif command.action == "status":
            self.session.remark("robot", progress_report(self.session.head.board))
        elif command.action == "carry_on":
            self.session.remark("robot", "Carrying on." if state.active else "There is nothing left to do.")
            self.play()
        else:
            self.pause()
            self.session.remark("robot", "Stopped." if command.action != "wait" else 'Waiting. Say "carry on".')
            if command.action != "wait" and (state.running or state.held):
                self.session.make(CANCEL)

    def _take_on(self, request: Request, text: str, state: State) -> None:
        session = self.session
        if state.outcome == "failed":
            raise RefusedError("This branch has failed. Undo a step, or start over.")
        idle = not (self.busy or state.running or state.held or state.hidden) and self.agent is session.autopilot
        if idle and state.active and (plan := _serving_plan(request, text, state)):
            session.remark("robot", f"Understood: {request.summary}")
            session.make(plan)
            self.following = "carefully"
            return
        if idle and already_holds(request, state.scene) and not request.replaces:
            session.remark("robot", f"That is already so: {request.summary}")
            return
        draft = interruptions.request(state, request, text, replaces=request.replaces)
        preview = interruptions.preview(state, draft)
        if preview.why_unfinishable:
            raise RefusedError(f"I will leave that, since it would spoil the run. {preview.why_unfinishable}")
        waits = preview.board.stage is not None and preview.board.stage.id != preview.added[0].id
        session.remark("robot", f"Understood: {request.summary}" + " I will finish this checkpoint first." * waits)
        self.inject(preview, robot_serves=True)


def offer(state: State) -> str:
    """The answer to "what can you do?"."""
    sentences = ", ".join(f'"{sentence}"' for sentence in examples(state.scene, state.setup.vocabulary))
    return f'Try {sentences}. I also follow "wait", "stop", "carry on" and "undo that".'


def progress_report(board: Board) -> str:
    """The answer to "what is left to do?"."""
    if board.active is None:
        return "That went wrong, and I have stopped." if board.outcome == "failed" else "Nothing is left to do."
    lacking = "; ".join(goal.missing for goal in board.goals if goal.missing) if not board.hidden else ""
    return f"I am at checkpoint {board.index + 1} of {len(board.stages)}{f' ({lacking})' if lacking else ''}."


def _played(plan: Plan, state: State) -> tuple[State, list[Called]] | None:
    """The state once the plan has ended in the ideal world, and the calls up to then. None if it does not get there.

    The autopilot deals with whatever interrupts it, as it will on the page.
    """
    autopilot, calls = Autopilot(), []
    move: Move = plan
    with captured_prints(), suppress(AgentError):
        while True:
            result = step(state, move, IDEAL, planning=True)
            state, changes = result.state, {event.change for event in events_of(WorkChanged, result.events)}
            calls += events_of(Called, result.events)
            if "cancelled" in changes or state.outcome == "failed" or not all(call.ok for call in calls):
                break
            if "finished" in changes:
                return state, calls
            move = autopilot.next_move(state)
            move = move.but(verdict="pass") if isinstance(move, Reply) else move
    return None


def _serving_plan(request: Request, text: str, state: State) -> Plan | None:
    """The request's calls, if each of them brings the current stages one call nearer to their end."""
    try:
        calls = calls_for(request, text, state) or [Call(name=name) for name in state.setup.detection_tools[:1]]
    except RefusedError:
        return None
    if not calls:
        return None
    plan = Plan(calls=tuple(calls), text=text)
    if (played := _played(plan, state)) is None:
        return None
    after, made = played
    before, rest = solve(state), solve(after)
    return plan if rest.reach >= before.reach and len(made) + len(rest.calls) <= len(before.calls) else None
