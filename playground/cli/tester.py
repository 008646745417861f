"""The commands that `test-tools` reads, one a line."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from playground.agents.agent import AgentError
from playground.catalog import Catalog, Source
from playground.contract.errors import ScenarioError
from playground.engine.events import Called, Instructed, WorkChanged
from playground.engine.moves import CANCEL, NEXT, PASS, RESUME, SUSPEND, Adjust, Reply, Ruling
from playground.engine.run import Node, Remark, Run
from playground.engine.syntax import looks_like_call, parse_call, parse_calls
from playground.engine.turn import RefusedError, events_of
from playground.language.interpreting import Interpreter
from playground.play.dialogue import PlaySession
from playground.play.memory import rules_at
from playground.world.physics import PHYSICS

HELP = """\
take(name="red_cube_1")   call a tool or a skill     say TEXT           reply as the robot
any other sentence        a typed instruction        verdict pass|fail  rule on the last reply
inject TEXT               interrupt with a request   solve              let the autopilot finish
pass, resume, cancel, suspend, adjust CALL           undo, reset, save FILE, help, EXIT"""

_CONTROLS = {"pass": PASS, "resume": RESUME, "cancel": CANCEL, "suspend": SUSPEND}
_NEEDS_MORE = {"say": "say TEXT", "adjust": "adjust CALL", "inject": "inject TEXT", "save": "save FILE"}


@dataclass
class CommandResult:
    """What one command did."""

    nodes: list[Node] = field(default_factory=list)
    """The steps that it made."""
    notes: list[str] = field(default_factory=list)
    problem: str | None = None
    """A refusal or an error."""


class Tester:
    def __init__(self, catalog: Catalog, source: Source, interpreter: Interpreter | None = None) -> None:
        self.catalog, self.source = catalog, source
        run = Run.starting_with(catalog.start(source))
        self.session = PlaySession(
            run,
            run.root,
            PHYSICS,
            on_step=lambda node, _: self.report.nodes.append(node),
            on_remark=self._note,
            by_hand=True,
            interpreter=interpreter,
        )
        self.report = CommandResult([run.root])
        self._undo: list[Node] = []

    def execute(self, line: str) -> None:
        """Carry out one command, and leave what it did in `report`."""
        before, self.report = self.session.head, CommandResult()
        try:
            self._dispatch(line.strip())
            while self.report.nodes and self.session.head.board.running:
                self.session.make(NEXT)
        except (RefusedError, ScenarioError, AgentError) as error:
            self.report.problem = str(error)
        if self.report.nodes and self.session.head.parent:
            self._undo.append(before)

    def summary(self) -> dict[str, Any]:
        """The state after the last command, as `--json` prints it."""
        head, report = self.session.head, self.report
        board, events = head.board, [event for node in report.nodes for event in node.events]
        results = [
            {"ok": event.ok, "message": event.message}
            for event in events
            if isinstance(event, Called) or (isinstance(event, WorkChanged) and not event.ok)
        ]
        instructions = [event.text for event in events_of(Instructed, events)]
        stage_keys = {"name", "status", "efficiency", "calls", "forgiven", "target", "limit", "note"}
        return {
            "outcome": board.outcome,
            "stage": board.index,
            "instruction": instructions[-1] if instructions else None,
            "result": {"ok": False, "message": report.problem} if report.problem else results[-1] if results else None,
            "held": str(board.held) if board.held else None,
            "parked": [str(work) for work in board.parked],
            "stages": [row.model_dump(include=stage_keys) for row in board.stages],
            "objects": head.scene.objects,
            "states": head.scene.states,
            "rules": [rule.text for rule in rules_at(head)],
            "unsure": board.unsure,
            "faults": list(board.faults),
            "notes": report.notes,
        }

    def _dispatch(self, line: str) -> None:
        session = self.session
        first, rest = [*line.split(maxsplit=1), "", ""][:2]
        word = first.lower()
        if looks_like_call(line):
            session.make(parse_calls(line, session.state.setup))
        elif word in _NEEDS_MORE and not rest:
            raise RefusedError(f"Write {_NEEDS_MORE[word]}.")
        elif word in _CONTROLS and not rest:
            session.make(_CONTROLS[word])
        elif word == "say":
            session.make(Reply(text=rest))
        elif word == "adjust":
            session.make(Adjust(call=parse_call(rest, session.state.setup)))
        elif word == "inject":
            self._inject(rest)
        elif word == "verdict":
            self._rule(rest.lower())
        elif word == "save":
            self._save(Path(os.path.expanduser(rest)))  # noqa: PTH111  (Path.expanduser raises on ~typo)
        elif word == "help" and not rest:
            self.report.notes.append(HELP)
        elif word in ("solve", "undo", "reset") and not rest:
            {"solve": self._solve, "undo": self._take_back, "reset": self._reset}[word]()
        elif line and not line.startswith("#") and line.upper() != "EXIT":
            self._instruct(line)

    def _instruct(self, text: str) -> None:
        """A typed instruction is carried out within the current stages. With none left, it is a new request."""
        session = self.session
        if back := session.obey(text):
            {"undo": self._take_back, "start_over": self._reset}[back]()
        while session.next_up() is session.autopilot and session.driver.serving:
            session.follow(session.autopilot)
        session.driver.pause()

    def _inject(self, text: str) -> None:
        if preview := self.session.interject(text):
            self.report.notes += [f"A budget is raised: {each}." for each in preview.raises]
            self.report.notes += [f"Warning: {preview.why_unfinishable}"] if preview.why_unfinishable else []

    def _note(self, remark: Remark) -> None:
        if remark.speaker == "robot":
            self.report.notes.append(remark.text)

    def _rule(self, verdict: str) -> None:
        if verdict not in ("pass", "fail"):
            raise RefusedError("Write verdict pass or verdict fail.")
        if self.session.head.board.unsure or not isinstance(self.session.head.move, Reply):
            self.session.make(Ruling.model_validate({"verdict": verdict}))
        else:
            self.session.override(verdict)

    def _solve(self) -> None:
        session = self.session
        session.follow(session.autopilot)
        while session.head.board.active:
            session.follow(session.autopilot)

    def _take_back(self) -> None:
        if not self._undo:
            raise RefusedError("There is nothing to undo.")
        self.session.go_to(self._undo.pop())

    def _reset(self) -> None:
        self.session.go_to(self.session.run.root)
        self._undo.clear()
        self.report.nodes.append(self.session.head)

    def _save(self, path: Path) -> None:
        from playground.runs import dump_run, write_file

        data = dump_run(
            self.source,
            self.session.run,
            self.session.head,
            path.stem.removesuffix(".run"),
            self.catalog.specs(self.source),
        )
        write_file(path, data)
        self.report.notes.append(f"Saved to {path}.")
