"""A branch told in plain words. Each step's lines depend on that step alone."""

from collections.abc import Iterable, Iterator
from typing import Literal

from playground.engine import events
from playground.engine.board import Board
from playground.engine.moves import GO_ON, Ruling
from playground.engine.run import Node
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
    "finished": ("The run reached its end, but a stage was skipped or a failure passed over.", "waiting"),
}


class Line(Record):
    step: int
    node: int
    """The id of the step's node."""
    speaker: str
    """`user`, `robot`, `tool` (a result), `work` (held work), `world`, `reset`,
    `fault`, `judge`, `stage`, `run`, or a remark's."""
    text: str
    """It says in words whatever `tone` adds."""
    tone: Tone = "plain"
    call: str | None = None
    """The call that a `tool` line answers."""


def conversation(nodes: Iterable[Node]) -> list[Line]:
    return [line for node in nodes for line in _lines(node)]


def _lines(node: Node) -> Iterator[Line]:
    def line(speaker: str, text: str, tone: Tone = "plain", call: str | None = None) -> Line:
        return Line(step=node.depth, node=node.id, speaker=speaker, text=text, tone=tone, call=call)

    for remark in node.note.remarks:
        yield line(remark.speaker, remark.text)
    if node.move == GO_ON:
        yield line("run", "The author goes on past the failure. The run is now marked.", "waiting")
    if isinstance(node.move, Ruling):
        yield line("judge", f"A person rules that the reply {'passes' if node.move.verdict == 'pass' else 'fails'}.")
    heard = {remark.text for remark in node.note.remarks if remark.speaker == "user"}
    for event in node.events:
        if isinstance(event, events.Instructed) and event.text in heard:
            continue
        if isinstance(event, events.Called):
            yield line("tool", result_of(event), "plain" if event.ok else "bad", str(event.call))
        else:
            yield from (line(*words) for words in _told(event, node.board))


def result_of(called: events.Called) -> str:
    if called.ok:
        return called.message or f"{called.call.name} is done."
    return f"Failed. {called.message}" + " (Not held against the robot.)" * called.forgiven


def _told(event: events.Event, board: Board) -> Iterator[_Words]:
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
            if any(row.id == event.injection for row in board.queued):
                yield "run", f"Coming up: {event.text}", "waiting"
            for budget in event.raises:
                yield "run", f"Stage {board.number_of(budget.stage)} may now take {budget.limit} calls.", "plain"
        case events.Withdrawn():
            yield "run", f"Withdrawn: {event.text}", "plain"
        case events.StageEnded():
            yield _stage_ended(event, board)
        case events.RunEnded() if event.outcome in _ENDINGS:
            yield "run", *_ENDINGS["finished" if board.marked and event.outcome == "succeeded" else event.outcome]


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
