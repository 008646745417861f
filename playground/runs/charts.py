"""A branch's timeline and progress as inline SVG. Steps run across in per cent, so a chart fits any width."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from playground.engine.board import Board
from playground.engine.events import Called, Event, FaultsActivated, Instructed, Said, SceneChanged, WorkChanged
from playground.engine.run import Node
from playground.engine.state import StageRow
from playground.runs.thresholds import STATUS_SIGNS, thresholds

_LANES = {"Stages": 15, "User": 46, "Robot": 70, "World": 94}
"""Each lane's middle, in pixels from the top."""
_TOP, _BOTTOM = 10, 100
"""Of the plotted area, in pixels. The step numbers go below it."""


def timeline(path: Sequence[Node]) -> str:
    parts = [_label(name, y) + _rule(y) for name, y in _LANES.items()]
    for number, row in enumerate(path[-1].board.stages, 1):
        parts += [_stage_bar(path, number, row, *span) for span in _spans(path, row)]
    for node in path:
        for lane, sign, tone, text in filter(None, map(_mark, node.events)):
            parts.append(
                f'<text class="sign {tone}" x="{_x(path, node.depth)}" y="{_LANES[lane]}">'
                f"{sign}<title>{escape(text)}</title></text>"
            )
    return _chart("The stages and events, by step", path, parts)


def progress(path: Sequence[Node]) -> str:
    """The running count as a solid line, and the active stage's threshold as a dashed one."""
    have = [node.board.tally.have for node in path]
    need = [_threshold(node.board) for node in path]
    peaks = {node.depth: peak for node in path if (peak := node.board.tally.before_change) is not None}
    most = max(1, *have, *peaks.values(), *(each or 0 for each in need))

    def height(count: int) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * max(count, 0) / most, 1)

    parts = [_label(str(count), height(count)) + _rule(height(count)) for count in _ticks(most, 5)]
    parts += _staircase(path, "need", [None if count is None else height(count) for count in need])
    parts += _staircase(path, "have", [height(count) for count in have])
    for step, peak in peaks.items():  # The robot got this far before an event or a reset changed the count.
        x = _x(path, step)
        parts.append(f'<line class="have" x1="{x}" x2="{x}" y1="{height(peak)}" y2="{height(have[step])}"/>')
        parts.append(f'<circle class="end" cx="{x}" cy="{height(peak)}" r="3"/>')
    parts.append(f'<circle class="end" cx="{_x(path, len(path) - 1)}" cy="{height(have[-1])}" r="4"/>')
    return _chart(f"{counted_on(path)}: from {have[0]} to {have[-1]}", path, parts)


def counted_on(path: Sequence[Node]) -> str:
    """What the progress chart of a branch counts."""
    goals = {node.board.tally.label for node in path if node.board.tally.interaction is not None}
    return "What each stage's goal counts" if len(goals) > 1 else path[-1].board.tally.label


def _threshold(board: Board) -> int | None:
    """What the count must reach next. While a request comes in between, that is the interrupted work's threshold."""
    needs = sorted(thresholds(board).items(), key=lambda item: item[1])
    ahead = [need for need, index in needs if board.stages[index].status != "passed"]
    return ahead[0] if ahead else needs[-1][0] if needs else None


def _staircase(path: Sequence[Node], kind: str, heights: Sequence[float | None]) -> Iterator[str]:
    """It breaks where another interaction or another goal begins, since that counts other things."""
    step, last, counted = 0, None, None
    counts = [(node.board.tally.interaction, node.board.tally.label) for node in path]
    for (y, counting), same in groupby(zip(heights, counts, strict=True)):
        left, step = _x(path, step), step + len(list(same))
        if y is not None:
            yield f'<line class="{kind}" x1="{left}" x2="{_x(path, min(step, len(path) - 1))}" y1="{y}" y2="{y}"/>'
            if last is not None and counting == counted:
                yield f'<line class="{kind}" x1="{left}" x2="{left}" y1="{last}" y2="{y}"/>'
        last, counted = y, counting


def _spans(path: Sequence[Node], row: StageRow) -> Iterator[tuple[int, int]]:
    """The steps between which a stage was active: twice, if a request was put ahead of it after it had begun."""
    for is_active, nodes in groupby(path, lambda node: (stage := node.board.active) and stage.id == row.id):
        if is_active:
            depths = [node.depth for node in nodes]
            yield depths[0], min(depths[-1] + 1, len(path) - 1)


def _stage_bar(path: Sequence[Node], number: int, row: StageRow, first: int, last: int) -> str:
    return (
        f'<svg class="stage {row.status}" x="{_x(path, first)}" y="2" width="{_x(path, last - first)}" height="26">'
        f"<title>Stage {number}, {row.status}: {escape(row.description)}</title>"
        f'<rect width="100%" height="26" rx="6"/><text x="50%" y="13">{number} {STATUS_SIGNS[row.status]}</text></svg>'
    )


def _mark(event: Event) -> tuple[str, str, str, str] | None:
    """An event's lane, sign, tone and words."""
    match event:
        case Instructed():
            return "User", "⚡" if event.interruption else "■", "user", event.text
        case Called():
            return "Robot", *(("●", "plain") if event.ok else ("✕", "bad")), f"{event.call}: {event.message}"
        case Said():
            return "Robot", "■", "user", event.text
        case WorkChanged(change="held"):
            return "Robot", "‖", "waiting", f"Held: {event.call}"
        case SceneChanged():
            return "World", "↺" if event.cause == "reset" else "◆", "world", event.text
        case FaultsActivated():
            return "World", "⚠", "waiting", "; ".join(event.effects)
    return None


def _chart(description: str, path: Sequence[Node], parts: Sequence[str]) -> str:
    axis = "".join(
        f'<text class="tick" x="{_x(path, step)}" y="118">{step}</text>' for step in _ticks(len(path) - 1, 15)
    )
    return (
        f'<svg class="chart" role="img" aria-label="{escape(description)}" width="100%" height="128">'
        f'<line class="playhead" x1="0" x2="0" y1="0" y2="108"/>{"".join(parts)}{_label("Step", 118)}{axis}</svg>'
    )


def _ticks(last: int, at_most: int) -> range:
    """Round numbers from 0 to `last`."""
    sizes = (digit * 10**power for power in range(len(str(last)) + 1) for digit in (1, 2, 5))
    return range(0, last + 1, next(size for size in sizes if last <= size * at_most))


def _x(path: Sequence[Node], step: int) -> str:
    return f"{100 * step / max(len(path) - 1, 1):.3f}%"


def _label(text: str, y: float) -> str:
    return f'<text class="label" x="-14" y="{y}">{text}</text>'


def _rule(y: float) -> str:
    return f'<line class="rule" x1="0" x2="100%" y1="{y}" y2="{y}"/>'
