"""A branch told in plain words. A step's lines never depend on a later step."""

from collections.abc import Iterable, Iterator
from typing import Literal

from playground.engine import events
from playground.engine.board import Board
from playground.engine.moves import GO_ON, Inject, Ruling
from playground.engine.run import Node
from playground.engine.state import StageRow
from playground.play.progress import opener_of, quoted
from playground.world.record import Record

Tone = Literal["plain", "good", "bad", "waiting"]
_Words = tuple[str, str, Tone]

_WORK: dict[str, tuple[str, Tone]] = {
    "started": ("The robot starts on {work}.", "plain"),
    "held": ("The robot puts {work} on hold.", "waiting"),
    "parked": ("The robot sets aside {work}, to come back to it.", "waiting"),
    "resumed": ("The robot goes back to {work}.", "plain"),
    "adjusted": ("The robot makes {call} in place of the held call.", "plain"),
    "cancelled": ("The robot drops {work}.", "plain"),
    "finished": ("The robot reaches the end of {work}.", "plain"),
}
_ENDINGS: dict[str, tuple[str, Tone]] = {
    "succeeded": ("The run succeeded.", "good"),
    "failed": ("The run failed.", "bad"),
    "finished": ("The run reached its end, but {why_marked}.", "waiting"),
}


class Line(Record):
    step: int
    node: int
    """The id of the step's node."""
    speaker: str
    """`user`, `robot`, `tool` (a result), `work` (held work), `turn` (to other work), `world`, `reset`,
    `fault`, `judge`, `stage`, `run`, or a remark's."""
    text: str
    """It says in words whatever `tone` adds."""
    tone: Tone = "plain"
    call: str | None = None
    """The call that a `tool` line answers."""


def conversation(nodes: Iterable[Node], *, remarks: bool = True) -> list[Line]:
    """Without `remarks`, it leaves out the talk between moves."""
    return [line for node in nodes for line in _lines(node, remarks)]


def _lines(node: Node, remarks: bool) -> Iterator[Line]:
    def line(speaker: str, text: str, tone: Tone = "plain", call: str | None = None) -> Line:
        return Line(step=node.depth, node=node.id, speaker=speaker, text=text, tone=tone, call=call)

    for remark in node.note.remarks if remarks else ():
        yield line(remark.speaker, remark.text)
    if node.move == GO_ON:
        yield line("run", "The author goes on past the failure. The run is now marked.", "waiting")
    if isinstance(node.move, Ruling):
        yield line("judge", f"A person rules that the reply {'passes' if node.move.verdict == 'pass' else 'fails'}.")
    for event in node.events:
        if isinstance(event, events.Called):
            yield line("tool", result_of(event), "plain" if event.ok else "bad", str(event.call))
        elif isinstance(event, events.Instructed) and (typed := _typed_at(event.stage, node)):
            if typed[0] is not node:
                yield line("turn", f'The robot turns to "{typed[1]}"')
        else:
            yield from (line(*words) for words in _told(event, node))
    if earlier := _returned_to(node):
        yield line("turn", f"Back to the earlier work: {quoted(earlier.instruction or '')}")


def _typed_at(stage: int, node: Node) -> tuple[Node, str] | None:
    """The step at which the user typed the request that a stage belongs to, and their words, which are shown there."""
    request = next((row.request for row in node.board.stages if row.id == stage), None)
    for each in node.ancestry() if request is not None else ():
        made = any(isinstance(event, events.Injected) and event.injection == request for event in each.events)
        if made and isinstance(each.move, Inject) and each.move.revises is None:
            return (each, each.move.text) if _was_typed(each.move, each) else None
    return None


def _was_typed(move: Inject, node: Node) -> bool:
    return any((remark.speaker, remark.text) == ("user", move.text) for remark in node.note.remarks)


def _returned_to(node: Node) -> StageRow | None:
    """The stage whose instruction the robot takes up again in this step, with a request out of the way."""
    board, now = node.board, node.board.active
    left = node.parent.board.active if node.parent else None
    if left is None or now is None or now.id == left.id or now.instruction or now.kind != "action":
        return None
    earlier = [row for row in board.stages[: board.index] if row.kind == "action" or row.id == left.id]
    if left.origin == "authored" and left.kind != "action":  # A question came between, and is no work to go back from.
        earlier = earlier[:-1]
    last = next((row for row in reversed(earlier) if row.cause not in ("replaced", "stopped")), None)
    from_a_request = last is not None and last.request not in (None, now.request) and last.kind != "question"
    return opener_of(board.stages, now) if from_a_request else None


def result_of(called: events.Called) -> str:
    robot = f"{called.call.robot}: " if called.call.robot else ""
    if called.ok:
        return robot + (called.message or f"{called.call.name} is done.")
    return f"{robot}Failed. {called.message}{' (Not held against the robot.)' if called.forgiven else ''}"


def _told(event: events.Event, node: Node) -> Iterator[_Words]:
    board, move = node.board, node.move
    match event:
        case events.Instructed():
            yield "user", event.text, "plain"
        case events.Said():
            yield "robot", event.text, "plain"
            if event.verdict == "unsure":
                yield "judge", f"The judge is unsure of this reply. {event.reason}".strip(), "waiting"
        case events.WorkChanged():
            yield _work(event)
        case events.SceneChanged():
            yield "reset" if event.cause == "reset" else "world", event.text, "plain"
        case events.FaultsActivated():
            yield from (("fault", f"A fault: {effect}", "waiting") for effect in event.effects)
        case events.Injected():
            known = isinstance(move, Inject) and (move.revises is not None or _was_typed(move, node))
            if not known and any(row.id == event.injection for row in board.queued):
                yield "run", f"Coming up: {event.text}", "waiting"
            for budget in event.raises:
                yield "run", f"Stage {board.number_of(budget.stage)} may now take {budget.limit} calls.", "plain"
            if event.what == "rule" and not known:
                yield "user", event.text, "plain"
        case events.Withdrawn():
            yield "run", f"Withdrawn: {event.text}", "plain"
        case events.StageEnded():
            yield _stage_ended(event, board)
        case events.RunEnded() if event.outcome in _ENDINGS:
            text, tone = _ENDINGS["finished" if board.marked and event.outcome == "succeeded" else event.outcome]
            yield "run", text.format(why_marked=board.why_marked), tone


def _work(event: events.WorkChanged) -> _Words:
    template, tone = _WORK[event.change] if event.ok else ("The robot gives up on {work}.", "bad")
    text = template.format(work=event.label or event.call, call=event.call)
    if event.change == "held" and event.label:
        text = f"The robot puts {event.label} on hold, just before {event.call}."
    return "work", f"{text} {event.message}".strip(), tone


def _stage_ended(event: events.StageEnded, board: Board) -> _Words:
    stage = f"Stage {board.number_of(event.stage)}"
    if event.status == "failed":
        return "stage", f"{stage} failed. {event.note}", "bad"
    remark = event.note or ("with more calls than its target" if event.efficiency == "ACCEPTABLE" else "")
    text = f"{stage} {'passed' if event.status == 'passed' else 'is left out'}{f' ({remark})' if remark else ''}."
    return "stage", text, "good" if event.status == "passed" else "waiting"
