"""What the page is waiting for, and the ways on. It never looks stuck."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from playground.agents.agent import AgentError
from playground.app.desk import Desk
from playground.app.replaying import replay_on_todays_code
from playground.app.words import efficiency_of
from playground.contract.errors import ScenarioError
from playground.engine.board import Board, WorkRow
from playground.engine.injection import REPLACED, STOPPED
from playground.engine.moves import CANCEL, GO_ON, NEXT, PASS, RESUME, SUSPEND, Adjust, Call, Move, Reply, Ruling


@dataclass(frozen=True)
class Choice:
    label: str
    act: Callable[[], None]
    effect: str | None = None
    """What it will do."""


@dataclass(frozen=True)
class Prompt:
    text: str
    choices: tuple[Choice, ...] = ()
    """The first is the default."""
    tone: Literal["plain", "good", "bad", "held"] = "plain"


def prompt_for(desk: Desk, *, hints: bool = True) -> Prompt | None:
    node = desk.shown
    board = node.board
    if node.state is None:
        reason = desk.saved.reasons.get(node.id) or desk.saved.problem or "This step is for viewing only."
        return Prompt(reason, (Choice("Replay on today's code", partial(replay_on_todays_code, desk)),), "held")
    if desk.offered:
        return _offer(desk, desk.offered)
    if desk.waiting:
        return Prompt(f"Waiting for {desk.waiting.who}…", (Choice("Stop waiting", desk.pause),))
    if board.outcome != "running" and not (node.state.setup.free_play and board.outcome == "succeeded"):
        return _ending(desk, board)
    if desk.busy or desk.reel.rolling:
        return Prompt(f"{_work(board.held)} is held.", tone="held") if board.held else None
    return _pause(desk, board) or (_hint(desk) if hints and board.active else None)


def _ending(desk: Desk, board: Board) -> Prompt:
    again = Choice("Start over", desk.start_over, "Back to the start. This branch is kept.")
    if board.outcome == "succeeded":
        notes = {row.note for row in board.stages}
        passed = "Every stage of the new plan passed." if REPLACED in notes else "Every stage passed."
        return Prompt(
            f"{'Stopped as the user asked.' if STOPPED in notes else passed} {efficiency_of(board)}", (again,), "good"
        )
    if board.outcome == "finished":
        return Prompt("The run is over, but it is no clean success: a stage was skipped or failed.", (again,), "held")
    choices = [Choice("Undo", desk.undo, "One step back. Another move from there makes a branch."), again]
    if isinstance(reply := desk.shown.move, Reply) and reply.verdict == "fail":
        choices.append(
            Choice("Accept the reply", partial(desk.override, "pass"), "Recorded as your override of the judge.")
        )
    choices.append(Choice("Go on anyway", partial(desk.make, GO_ON), "For debugging. The run is marked."))
    return Prompt(f"Stage {board.index + 1} failed. {board.stages[board.index].note}", tuple(choices), "bad")


def _pause(desk: Desk, board: Board) -> Prompt | None:
    def making(label: str, move: Move, effect: str | None = None) -> Choice:
        return Choice(label, partial(desk.make, move), effect)

    stage = board.active
    if board.hidden:
        return Prompt("An interruption is waiting: your next move will be held.", (making("Deliver it", PASS),), "held")
    if board.unsure:
        accept, reject = making("Accept", Ruling(verdict="pass")), making("Reject", Ruling(verdict="fail"))
        expected = f" Expected: {board.expected_answer}" if board.expected_answer else ""
        return Prompt(
            f"The judge is unsure of that reply. Rule on it, or reply again.{expected}", (accept, reject), "held"
        )
    wants_reply = stage is not None and stage.kind != "action"
    if work := board.held or board.running or next(iter(board.parked), None):
        rest = f", and {work.label} goes on" if work.label else ""
        cancel = making("Cancel", CANCEL, "Drops it" + (f" and the rest of {work.label}." if work.label else "."))
        resume = making("Resume", NEXT if work is board.running else RESUME, f"Runs it in this stage{rest}.")
        suspend = making("Suspend", SUSPEND, "Parks it, so that you can make other calls.")
        serve = Choice("Do this, then carry on", desk.serve, "The robot parks it, serves the user, and resumes.")
        if work is board.running:
            return Prompt(f"{_work(work)} is paused.", (resume, suspend, cancel), "held")
        if stage and (wants_reply or (stage.instruction and stage.interrupts)):
            choices = (serve, *([resume] * (not wants_reply)), cancel, *([suspend] * (work is board.held)))
        else:
            choices = (resume, cancel, *([suspend] * (work is board.held)))
        parked = "".join(f" Parked: {_work(each)}." for each in board.parked if each is not work)
        return Prompt(f"{_work(work)} is {'held' if board.held else 'parked'}.{parked}", choices, "held")
    if stage and wants_reply:
        return Prompt(
            "The user is waiting for a reply. Type it as the robot.", (Choice("Let the robot reply", desk.step_once),)
        )
    if stage and stage.origin == "injected" and stage.instruction and not stage.calls:
        return Prompt(
            "The user has asked for something new. Do it by hand, or leave it to the robot.",
            (Choice("Let the robot do it", desk.serve),),
        )
    detections = desk.shown.state.setup.detection_tools if desk.shown.state else []
    if stage and detections and board.goals and all(goal.verdict == 1 for goal in board.goals) and not stage.calls:
        check = making("Check now", Call(name=detections[0]))
        return Prompt("These goals already hold, but a stage is verified only after a call.", (check,))
    return None


def _offer(desk: Desk, call: Call) -> Prompt | None:
    board = desk.session.head.board
    if (work := board.held or board.running) is None:
        return None
    choices = [Choice("Suspend and run this", partial(desk.make, SUSPEND, call), f"Parks {work.call} for later.")]
    if board.held and call.name in desk.session.state.setup.tools:
        choices.append(
            Choice("Run it instead", partial(desk.make, Adjust(call=call)), f"Takes the place of {work.call}.")
        )
    choices.append(Choice("Never mind", desk.pause))
    return Prompt(f"You chose {call}, but {_work(work)} is in the way.", tuple(choices), "held")


def _hint(desk: Desk) -> Prompt:
    def work_out() -> Prompt:
        try:
            move = desk.session.autopilot.decide(desk.shown).move
        except (AgentError, ScenarioError) as error:
            return Prompt(str(error), (Choice("Undo", desk.undo), Choice("Start over", desk.start_over)), "held")
        words = " ".join([move.name, *map(str, move.arguments.values())]) if isinstance(move, Call) else str(move)
        return Prompt(f"Hint from the reference solver. Next: {words}")

    return desk.remembered("hint", desk.shown, work_out)


def _work(work: WorkRow) -> str:
    return f"{work.call}, the next call of {work.label}," if work.label else str(work.call)
