"""The commands that `test-tools` reads, one a line."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from playground.agents.agent import AgentError
from playground.catalog import Catalog, Source
from playground.contract.errors import ScenarioError
from playground.engine.events import Called, Instructed, WorkChanged
from playground.engine.moves import CANCEL, NEXT, PASS, RESUME, SUSPEND, Adjust, Call, Inject, Plan, Reply, Ruling
from playground.engine.run import Node, Run
from playground.engine.syntax import looks_like_call, parse_call
from playground.engine.turn import RefusedError, events_of
from playground.language import Command, Context, Meaning, Pending, Question, Request, Unclear, understand
from playground.play import interruptions
from playground.play.driver import offer, progress_report
from playground.play.requests import calls_for
from playground.play.session import Session
from playground.solver import solve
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
    def __init__(self, catalog: Catalog, source: Source) -> None:
        self.catalog, self.source = catalog, source
        run = Run.starting_with(catalog.start(source))
        self.session = Session(run, run.root, PHYSICS, on_step=lambda node, _: self.report.nodes.append(node))
        self.report = CommandResult([run.root])
        self._context = Context()
        self._pending: Pending | None = None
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
            "held": str(board.held.call) if board.held else None,
            "parked": [str(work.call) for work in board.parked],
            "stages": [row.model_dump(include=stage_keys) for row in board.stages],
            "objects": head.scene.objects,
            "unsure": board.unsure,
            "faults": list(board.faults),
            "notes": report.notes,
        }

    def _dispatch(self, line: str) -> None:
        session = self.session
        first, _, rest = line.replace("\t", " ").partition(" ")
        word, rest = first.lower(), rest.strip()
        if looks_like_call(line):
            session.make(parse_call(line, session.state.setup))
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

    def _understand(self, text: str) -> Meaning:
        state = self.session.state
        meaning = understand(text, state.scene, state.setup.vocabulary, self._context, self._pending)
        self._pending = meaning.pending if isinstance(meaning, Unclear) else None
        if isinstance(meaning, Unclear):
            raise RefusedError(meaning.message)
        if isinstance(meaning, Request):
            self._context = meaning.context
            self.report.notes.append(f"Understood: {meaning.summary}")
        return meaning

    def _instruct(self, text: str) -> None:
        """A typed instruction is carried out within the current stages. With none left, it is a new request."""
        session, meaning = self.session, self._understand(text)
        if isinstance(meaning, Request):
            self._carry_out(meaning, meaning.worded(text))
        elif isinstance(meaning, Question):
            self.report.notes.append(meaning.question.answer(session.state.scene))
        elif isinstance(meaning, Command):
            self._obey(meaning)

    def _carry_out(self, request: Request, text: str) -> None:
        state = self.session.state
        calls = calls_for(request, text, state)
        if not calls:
            self.report.notes.append("That is already so.")
            calls = [Call(name=name) for name in state.setup.detection_tools[:1] if state.active]
        if calls and state.active is None:
            self._make_injection(interruptions.request(state, request, text))
            calls = solve(self.session.state).calls
        if calls:
            self.session.make(Plan(calls=tuple(calls), text=text))

    def _obey(self, command: Command) -> None:
        board = self.session.head.board
        if command.action == "undo":
            self._take_back()
        elif command.action == "start_over":
            self._reset()
        elif command.action == "status":
            self.report.notes.append(progress_report(board))
        elif command.action == "help":
            self.report.notes.append(offer(self.session.state))
        elif command.action == "carry_on":
            self.session.make(RESUME)
        elif command.action in ("stop", "withdraw") and (board.held or board.parked):
            self.session.make(CANCEL)
        else:
            self.report.notes.append("The robot is waiting for your next command.")

    def _inject(self, text: str) -> None:
        state, meaning = self.session.state, self._understand(text)
        if isinstance(meaning, Request):
            self._make_injection(interruptions.request(state, meaning, meaning.worded(text), replaces=meaning.replaces))
        elif isinstance(meaning, Question):
            self._make_injection(interruptions.question(state, meaning.question))
        elif isinstance(meaning, Command) and meaning.action == "stop":
            self._make_injection(interruptions.stop(text))
        else:
            raise RefusedError('Inject a request, a question about the scene, or "stop".')

    def _make_injection(self, draft: Inject) -> None:
        preview = interruptions.preview(self.session.state, draft)
        self.session.make(preview.move)
        self.report.notes += [f"A budget is raised: {each}." for each in preview.raises]
        self.report.notes += [f"Warning: {preview.why_unfinishable}"] if preview.why_unfinishable else []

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
        self.session.head = self._undo.pop()

    def _reset(self) -> None:
        self.session.head = self.session.run.root
        self._undo.clear()
        self._context, self._pending = Context(), None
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
