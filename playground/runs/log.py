"""The tool log: every call on a branch, with the world's events between them."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from typing import Literal

from playground.engine.events import Called, FaultsActivated, SceneChanged
from playground.engine.run import Node
from playground.world.record import Record

_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


class LogRow(Record):
    step: int
    node: int
    """The id of the step's node."""
    kind: Literal["call", "world event", "reset", "fault"]
    stage: int | None
    """The stage's number at that step, from 1."""
    call: str = ""
    ok: bool | None = None
    """None for what is not a call."""
    result: str
    counted: Literal["counted", "forgiven", "not counted"] = "not counted"
    seen: bool = False
    """Whether log verifiers see this call."""
    logged: str = ""
    """What they see of it, as JSON."""
    skill: str = ""


def tool_log(nodes: Iterable[Node]) -> list[LogRow]:
    """Each step's rows depend on that step alone."""
    return [row for node in nodes for row in _rows(node)]


def tool_log_csv(nodes: Iterable[Node]) -> bytes:
    """For spreadsheets: UTF-8 with a byte order mark, and no cell that would be taken for a formula."""
    columns = [name for name in LogRow.model_fields if name != "node"]
    writer = csv.writer(text := io.StringIO())
    writer.writerow(columns)
    writer.writerows([csv_cell(getattr(row, column)) for column in columns] for row in tool_log(nodes))
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _rows(node: Node) -> Iterator[LogRow]:
    for event in node.events:
        if not isinstance(event, Called | SceneChanged | FaultsActivated):
            continue
        row = LogRow(step=node.depth, node=node.id, kind="call", stage=node.board.number_of(event.stage), result="")
        match event:
            case Called():
                yield row.but(
                    call=str(event.call),
                    ok=event.ok,
                    result=event.message,
                    counted="not counted" if event.stage is None else "forgiven" if event.forgiven else "counted",
                    seen=event.log is not None,
                    logged=json.dumps(event.log.content, ensure_ascii=False) if event.log else "",
                    skill=event.work or "",
                )
            case SceneChanged():
                yield row.but(kind="reset" if event.cause == "reset" else "world event", result=event.text)
            case FaultsActivated():
                yield from (row.but(kind="fault", result=effect) for effect in event.effects)


def csv_cell(value: object) -> str:
    """A value as text that no spreadsheet takes for a formula."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = "" if value is None else str(value).replace("\0", "")
    return f"'{text}" if text.lstrip().startswith(_FORMULA_SIGNS) or text.startswith(("\t", "\r", "\n")) else text
