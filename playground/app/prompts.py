"""What the page is waiting for, and the ways on. It never looks stuck."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

from playground.agents.agent import AgentError
from playground.app.controller import PlayController
from playground.app.markup import plain
from playground.app.replaying import replay_on_todays_code
from playground.app.words import efficiency_of
from playground.contract.errors import ScenarioError
from playground.engine.board import Board, WorkRow
from playground.engine.moves import (
    CANCEL,
    GO_ON,
    NEXT,
    PASS,
    RESUME,
    SUSPEND,
    Adjust,
    Call,
    JointCalls,
    Move,
    Reply,
    Ruling,
)


@dataclass(frozen=True)
class PromptButton:
    label: str
    act: Callable[[], None]
    effect: str | None = None
    """What it will do."""


@dataclass(frozen=True)
class Prompt:
    text: str
    choices: tuple[PromptButton, ...] = ()
    """The first is the default."""
    tone: Literal["plain", "good", "bad", "held"] = "plain"


def prompt_for(controller: PlayController, *, hints: bool = True) -> Prompt | None:
    node = controller.shown
    board = node.board
    if node.state is None:
        reason = controller.saved.reasons.get(node.id) or controller.saved.problem or "This step is for viewing only."
        return Prompt(
            reason, (PromptButton("Replay on today's code", partial(replay_on_todays_code, controller)),), "held"
        )
    if controller.offered:
        return _offer(controller, controller.offered)
    if found := controller.calls_on:
        calls = tuple(PromptButton(plain(call), partial(controller.choose, call)) for call in found.calls)
        return Prompt(f"Calls that concern {found.name}:", calls)
    if controller.waiting_for:
        return Prompt(f"Waiting for {controller.waiting_for}…", (PromptButton("Stop waiting", controller.pause),))
    if offer := controller.session.offer:
        answers = tuple(PromptButton(word, partial(controller.say, word)) for word in ("Yes", "No"))
        return Prompt(f"Is this what you meant? {offer.summary}", answers, "held")
    if board.outcome != "running" and not (node.state.setup.free_play and board.outcome == "succeeded"):
        return _ending(controller, board)
    if controller.busy or controller.playback.rolling:
        return Prompt(f"{_work(board.held)} is held.", tone="held") if board.held else None
    return _pause(controller, board) or (_hint(controller) if hints and board.active else None)


def _ending(controller: PlayController, board: Board) -> Prompt:
    again = PromptButton("Start over", controller.start_over, "Back to the start. This branch is kept.")
    if board.outcome == "succeeded":
        causes = {row.cause for row in board.stages}
        passed = "Every stage of the new plan passed." if causes & {"replaced", "withdrawn"} else "Every stage passed."
        verdict = "Stopped as the user asked." if "stopped" in causes else passed
        return Prompt(f"{verdict} {efficiency_of(board)}", (again,), "good")
    if board.outcome == "finished":
        return Prompt(f"The run is over, but it is no clean success: {board.why_marked}.", (again,), "held")
    choices = [PromptButton("Undo", controller.undo, "One step back. Another move from there makes a branch."), again]
    if isinstance(reply := controller.shown.move, Reply) and reply.verdict == "fail":
        choices.append(
            PromptButton(
                "Accept the reply", partial(controller.override, "pass"), "Recorded as your override of the judge."
            )
        )
    choices.append(PromptButton("Go on anyway", partial(controller.make, GO_ON), "For debugging. The run is marked."))
    return Prompt(f"Stage {board.index + 1} failed. {board.stages[board.index].note}", tuple(choices), "bad")


def _pause(controller: PlayController, board: Board) -> Prompt | None:
    def making(label: str, move: Move, effect: str | None = None) -> PromptButton:
        return PromptButton(label, partial(controller.make, move), effect)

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
        serve = PromptButton(
            "Do this, then carry on", controller.serve, "The robot parks it, serves the user, and resumes."
        )
        if work is board.running:
            return Prompt(f"{_work(work)} is paused.", (resume, suspend, cancel), "held")
        parking = [suspend] if work is board.held else []
        if stage and (wants_reply or (stage.instruction and stage.interrupts)):
            choices = (serve, *([] if wants_reply else [resume]), cancel, *parking)
        else:
            choices = (resume, cancel, *parking)
        parked = "".join(f" Parked: {_work(each)}." for each in board.parked if each is not work)
        return Prompt(f"{_work(work)} is {'held' if board.held else 'parked'}.{parked}", choices, "held")
    if stage and wants_reply:
        return Prompt(
            "The user is waiting for a reply. Type it as the robot.",
            (PromptButton("Let the robot reply", controller.step_once),),
        )
    if stage and stage.origin == "injected" and stage.instruction and not stage.calls:
        return Prompt(
            "The user has asked for something new. Do it by hand, or leave it to the robot.",
            (PromptButton("Let the robot do it", controller.serve),),
        )
    detections = controller.shown.state.setup.detection_tools if controller.shown.state else []
    if stage and detections and board.goals and all(goal.verdict == 1 for goal in board.goals) and not stage.calls:
        check = making("Check now", Call(name=detections[0]))
        return Prompt("These goals already hold, but a stage is verified only after a call.", (check,))
    return None


def _offer(controller: PlayController, call: Call | JointCalls) -> Prompt | None:
    board = controller.session.head.board
    if (work := board.held or board.running) is None:
        return None
    choices = [
        PromptButton("Suspend and run this", partial(controller.make, SUSPEND, call), f"Parks {work} for later.")
    ]
    if board.held and isinstance(call, Call) and call.name in controller.session.state.setup.tools:
        choices.append(
            PromptButton("Run it instead", partial(controller.make, Adjust(call=call)), f"Takes the place of {work}.")
        )
    choices.append(PromptButton("Never mind", controller.pause))
    return Prompt(f"You chose {call}, but {_work(work)} is in the way.", tuple(choices), "held")


def _hint(controller: PlayController) -> Prompt:
    def work_out() -> Prompt:
        try:
            move = controller.session.autopilot.decide(controller.shown).move
        except (AgentError, ScenarioError) as error:
            return Prompt(
                str(error),
                (PromptButton("Undo", controller.undo), PromptButton("Start over", controller.start_over)),
                "held",
            )
        words = str(move)
        if isinstance(move, Call) and move.robot is None:
            words = " ".join([move.name, *map(str, move.arguments.values())])
        return Prompt(f"Hint from the reference solver. Next: {words}")

    return controller.remembered("hint", controller.shown, work_out)


def _work(work: WorkRow) -> str:
    return f"{work}, the next call of {work.label}," if work.label else str(work)
