"""A branch as one HTML file that plays offline, for someone who has installed nothing. Its parts are in `static/`."""

import gzip
import json
import posixpath
import re
from base64 import b64encode
from html import escape
from string import Template
from typing import Any

from playground.contract.wording import counted
from playground.engine.board import Board
from playground.engine.events import SceneChanged
from playground.engine.run import Node
from playground.engine.state import StageRow
from playground.engine.turn import events_of
from playground.paths import STATIC
from playground.play.conversation import Line, Tone, conversation
from playground.play.progress import progress_of
from playground.runs import charts
from playground.runs.saved import clips_of
from playground.runs.thresholds import STATUS_SIGNS
from playground.world.frames import Framer
from playground.world.meshes import find_mesh, mesh_bundle
from playground.world.record import Record

_ENTRY = "share/player.js"
_IMPORT = re.compile(r'(\b(?:from|import) )"(\.\.?/[^"]+)"(?=;)')
_MESH = '<script type="text/plain" id="mesh-{}">{}</script>'
_CREDIT = "<details><summary>The origin and licence of the scene's models</summary><pre>{}</pre></details>"
_SPEAKERS = ("user", "robot")
_RESULTS = {"passed": "Passed", "failed": "Failed", "skipped": "Skipped", "active": "Under way", "waiting": "Not begun"}


def export_html(head: Node, title: str) -> str:
    """The branch that ends at `head`. Every motion is made again, but no scenario's code is needed."""
    from playground.world.meshes import panda  # NumPy stays out of the app's start

    path, board = head.path(), head.board
    outcome, tone = _outcome(board)
    framer = Framer()
    steps = packed_branch(head, title, framer)
    bundles = {name: bundle for name in framer.meshes if (bundle := mesh_bundle(name))}
    notices = dict.fromkeys(mesh.notice for mesh in map(find_mesh, bundles) if mesh and mesh.notice)
    texts = {
        "title": title,
        "outcome": outcome,
        "tone": tone,
        "summary": _summary(head),
        "last": str(head.depth),
        "counted": charts.counted_on(path),
        "notice": panda.LICENCE_NOTICE,
        "licence": panda.licence_text(),
    }
    page = Template(_read("share/page.html")).substitute(
        {name: escape(text) for name, text in texts.items()},
        style="".join(map(_read, ("viewer/viewer.css", "share/share.css", "share/video.css"))),
        conversation="".join(map(_line, conversation(path))),
        timeline=charts.timeline(path),
        progress=charts.progress(path),
        stages="".join(_stage(number, row) for number, row in enumerate(board.stages, 1)),
        robot=_base64(panda.robot_bundle()),
        steps=steps,
        meshes="".join(_MESH.format(name, _base64(bundle)) for name, bundle in bundles.items()),
        credits="".join(_CREDIT.format(escape(notice)) for notice in notices),
        modules=json.dumps({"imports": _modules()}),
    )
    return page.encode(errors="replace").decode()  # Typed text may hold half a surrogate pair.


def packed_branch(head: Node, title: str, framer: Framer | None = None) -> str:
    """The `Branch` of `steps.js`, as gzipped JSON in Base64. `framer` learns which meshes it needs."""
    framer = framer or Framer()
    branch = {"title": title, "steps": [_step(node, framer) for node in head.path()], "looks": framer.looks}
    return _base64(gzip.compress(json.dumps(branch, default=_as_json).encode(), 6, mtime=0))


def _outcome(board: Board) -> tuple[str, Tone]:
    if board.marked:
        ending = {"running": "Unfinished", "failed": "Failed"}.get(board.outcome, "Reached its end")
        return f"⚠ {ending}, and marked: {board.why_marked}", "waiting"
    if board.outcome == "failed":
        return f"✕ Failed at stage {board.index + 1}", "bad"
    return ("✓ Succeeded", "good") if board.outcome == "succeeded" else ("Unfinished", "plain")


def _summary(head: Node) -> str:
    rows, steps = head.board.stages, counted(head.depth, "step")
    passed = [f"{sum(row.status == 'passed' for row in rows)} of {len(rows)} stages passed"] if rows else []
    return " · ".join([steps, *passed, *(["kinematic motion"] if head.scene.kinematic else [])])


def _line(line: Line) -> str:
    lead = f"<b>{line.speaker}</b>" if line.speaker in _SPEAKERS else ""
    call = f"<code>{escape(line.call)}</code>" if line.call else ""
    attributes = f'class="{line.tone}" data-step="{line.step}" data-speaker="{escape(line.speaker)}"'
    return f"<li {attributes}>{lead}{call}{escape(line.text)}</li>"


def _stage(number: int, row: StageRow) -> str:
    result = f"<b>{STATUS_SIGNS[row.status]}&nbsp;{_RESULTS[row.status]}</b> {escape(row.note)}"
    calls = f"{row.calls}" + (f" ({row.forgiven} forgiven)" if row.forgiven else "")
    cells = (number, escape(row.description), result, calls, "–" if row.target is None else row.target, row.limit)
    tone = "plain" if row.status == "waiting" else row.status
    return f'<tr class="{tone}">{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'


def _as_json(record: Record) -> dict[str, Any]:
    return record.model_dump(exclude_defaults=True)


def _step(node: Node, framer: Framer) -> dict[str, Any]:
    """The `Step` of `steps.js`."""
    board, changes = node.board, events_of(SceneChanged, node.events)
    stage, progress = board.active, progress_of(board)
    number = f"Stage {board.index + 1} of {len(board.stages)}"
    return {
        "scene": framer.frame(node.scene),
        "clips": clips_of(node),
        "moved": framer.frame(node.moved) if changes else None,
        "changes": [{"cause": each.cause, "text": each.text, "scene": framer.frame(each.scene)} for each in changes],
        "speech": [(line.speaker, line.text) for line in conversation([node]) if line.speaker in _SPEAKERS],
        "marks": dict.fromkeys(board.hidden_cubes, "hidden") | dict.fromkeys(board.ungraspable_cubes, "ungraspable"),
        "status": f"{number}. Goal: {stage.description}" if stage else _at_rest(board),
        "progress": {"have": progress.have, "total": progress.total, "text": progress.count},
    }


def _at_rest(board: Board) -> str:
    return "Free play" if board.outcome == "running" and not board.marked else _outcome(board)[0]


def _modules() -> dict[str, str]:
    """An import map of the player and all that it imports. A `data:` module can import only by such a name."""
    found: dict[str, str] = {}

    def add(name: str) -> str:
        def by_name(match: re.Match[str]) -> str:
            return f'{match[1]}"{add(posixpath.normpath(posixpath.join(posixpath.dirname(name), match[2])))}"'

        if name not in found:
            found[name] = ""  # Modules may import each other.
            found[name] = f"data:text/javascript;base64,{_base64(_IMPORT.sub(by_name, _read(name)).encode())}"
        return name

    add(_ENTRY)
    return found


def _read(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def _base64(data: bytes) -> str:
    return b64encode(data).decode()
