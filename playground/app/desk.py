"""One tab's run, and all that the page does to it. It never calls Streamlit, so no rerun cuts a change in half."""

import secrets
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar

from playground.agents.agent import Agent, AgentError, Decision
from playground.agents.driver import Driver
from playground.agents.interruptions import Preview
from playground.agents.judge import OfflineJudge
from playground.agents.session import Session, judged, needs_judging
from playground.agents.solver import call_for
from playground.app.reel import Reel
from playground.app.services import Services
from playground.app.viewer import Click, Report
from playground.catalog import Source
from playground.contract.errors import ScenarioError
from playground.engine.moves import Call, Move, Reply
from playground.engine.run import Node, Run
from playground.engine.syntax import looks_like_call, parse_call
from playground.engine.turn import RefusedError, Step
from playground.runs import Recorder, SavedRun, clips_of
from playground.runs.store import scenario_name
from playground.world.physics import PHYSICS
from playground.world.primitives import Primitive, check_possible
from playground.world.scene import TABLE, SceneError

READING_TIME = 1.1
"""Seconds for which the robot, playing by itself, lets a step without motion stand."""
POLLING_TIME = 0.4
DOUBLE_CLICK_TIME = 0.45

_Value = TypeVar("_Value")


@dataclass(frozen=True)
class Waiting:
    """A move that a server is still working out."""

    who: str
    by: str
    at: Node
    decision: Future[Decision]


class Desk:
    def __init__(self, services: Services, saved: SavedRun, recorder: Recorder) -> None:
        self.services, self.recorder = services, recorder
        self.tab = secrets.token_hex(4)
        self.lock = threading.RLock()
        self.problem: Exception | None = None
        """Why the last action did nothing."""
        self.news: str | None = None
        """Something that the author should know, such as a replay's result."""
        self.offered: Call | None = None
        """A call that was chosen while other work was in the way."""
        self.waiting: Waiting | None = None
        self.interrupting = False
        """Whether the Interrupt dialog is open. The robot waits meanwhile."""
        self.speaker: Literal["user", "robot"] = "user"
        self.highlight: tuple[str, ...] = ()
        self.catalog_version = services.catalog.version
        self._last_action: tuple[object, float] = (None, 0.0)
        self._driving = self._owes_a_pause = self._wanted_reply = False
        self._memo: dict[str, tuple[object, Any]] = {}
        self.load(saved)

    @classmethod
    def starting(cls, services: Services, source: Source) -> "Desk":
        run = Run.starting_with(services.catalog.start(source))
        name = services.catalog.preset(source.preset).title if source.preset else scenario_name(source)
        return cls.holding(services, source, run, run.root, name)

    @classmethod
    def holding(cls, services: Services, source: Source, run: Run, head: Node, name: str) -> "Desk":
        """For a run that is not in the store yet."""
        recorder = services.store.create(source, run, name, specs=services.catalog.specs(source))
        recorder.save(head)
        return cls(services, SavedRun(source, run, head, name), recorder)

    @classmethod
    def opening(cls, services: Services, run_id: str, step: str | None = None) -> "Desk":
        return cls(services, *services.store.open(run_id, services.catalog, step))

    def load(self, saved: SavedRun) -> None:
        """Take up a run. If it replaces one, its nodes must begin with the same steps."""
        self.saved, self.recorder.run = saved, saved.run
        self.session = Session(saved.run, saved.head, PHYSICS, self.services.judge, on_step=self._on_step)
        self.driver = Driver(self.session, self.services.agent or self.session.autopilot)
        self.reel = Reel(saved.head)
        self.tip = _newest_leaf(saved.run, saved.head)
        """The end of the branch that Redo and the scrubber follow."""
        self._turn_the_speaker()

    @property
    def shown(self) -> Node:
        return self.reel.shown

    @property
    def source(self) -> Source:
        return self.saved.source_of(self.session.head)

    @property
    def busy(self) -> bool:
        """Whether the robot will go on by itself."""
        return self.driver.busy or self.waiting is not None

    def at_head(self) -> SavedRun:
        return replace(self.saved, head=self.session.head)

    def remembered(self, name: str, key: object, work_out: Callable[[], _Value]) -> _Value:
        """What `work_out` gave when `key` was last the same."""
        if name not in self._memo or self._memo[name][0] != key:
            self._memo[name] = (key, work_out())
        return self._memo[name][1]  # type: ignore[no-any-return]

    @contextmanager
    def acting(self) -> Iterator[None]:
        """Around each thing that a person does. A refusal or an author's mistake becomes `problem`."""
        with self.lock:
            self.problem = self.news = self.offered = None
            with self._reporting():
                self._driving = True
                yield
            self._drive()

    # What a person can do

    def make(self, *moves: Move) -> None:
        """Make moves by hand."""
        if self._is_repeat(moves):
            return
        with self.acting():
            for move in moves:
                self._by_hand(move)

    def choose(self, call: Call) -> None:
        """Make a call, or offer to put other work aside for it."""
        board = self.session.head.board
        if (board.held or board.running) and self.session.head.state and call.name in self._callable_names():
            with self.acting():
                self.driver.pause()
                self.offered = call
        else:
            self.make(call)

    def enter(self, text: str) -> None:
        """A line from the command bar. A tool call is always the robot's."""
        call = None
        with self.acting():
            if looks_like_call(text):
                call = parse_call(text, self.session.state.setup)
            elif self.speaker == "robot":
                self._by_hand(Reply(text=text))
            elif self.driver.hear(text) == "undo":
                self._take_back_request()
        if call:
            self._last_action = (None, 0.0)
            self.choose(call)

    def say(self, text: str) -> None:
        """A line as the user, whoever the bar was speaking as."""
        self.speaker = "user"
        self.enter(text)

    def say_example(self, text: str) -> None:
        if not self._is_repeat(text):
            self.say(text)

    def serve(self) -> None:
        """Let the robot do what the user has just asked, and then go back to its work."""
        with self.acting():
            self.driver.serve_active()

    def set_interrupting(self, is_open: bool) -> None:
        with self.lock:
            self.interrupting = is_open
            self._drive()

    def inject(self, preview: Preview, *, robot_serves: bool) -> None:
        if self.interrupting:  # A second click finds the dialog closed.
            with self.acting():
                self.interrupting = False
                self.driver.inject(preview, robot_serves=robot_serves)

    def override(self, verdict: str) -> None:
        with self.acting():
            self.session.override(verdict)

    def click(self, click: Click) -> None:
        if self._is_repeat((click.kind, click.name)):
            return
        call = None
        with self.acting():
            call = self._call_for(click)
        if call:
            self.choose(call)
            self._last_action = ((click.kind, click.name), time.monotonic())

    def step_once(self) -> None:
        with self.acting():
            self.driver.pause()
            if self.waiting is None:
                self._ask(self.driver.agent)

    def play(self, until: int | None = None) -> None:
        self._last_action = ("play", time.monotonic())
        with self.acting():
            self.driver.play(until)

    def pause(self) -> None:
        if not self._is_repeat("play"):  # Pause takes the place of Play, and would get a double click's second half.
            with self.acting():
                self.driver.pause()
                self.waiting = None

    def go_to(self, node: Node, *, replay: bool = False) -> None:
        """Show another step, and play on from there."""
        with self.acting():
            self.driver.pause()
            self.session.head, self.waiting, self._driving = node, None, False
            self.session.remarks.clear()
            if node.depth > self.tip.depth or self.on_branch(node.depth) is not node:
                self.tip = _newest_leaf(self.saved.run, node)
            self.reel.cut_to(node)
            if replay:
                self.reel.add(node, clips_of(node))
            self._save()

    def go_to_id(self, node_id: str, *, replay: bool = False) -> None:
        """As `go_to`, for an id that the browser sent."""
        nodes = self.saved.run.nodes
        if node_id.isascii() and node_id.isdecimal() and int(node_id[:12]) < len(nodes):
            self.go_to(nodes[int(node_id[:12])], replay=replay)

    def undo(self) -> None:
        self.go_to(self.session.head.parent or self.session.head)

    def redo(self) -> None:
        self.go_to(self.on_branch(self.session.head.depth + 1), replay=True)

    def start_over(self) -> None:
        self.go_to(self.on_branch(0))

    def on_branch(self, depth: int) -> Node:
        return next(node for node in self.tip.ancestry() if node.depth <= max(0, depth))

    def report(self, report: Report) -> None:
        """The browser has played up to a shot."""
        with self.lock:
            self.reel.played_up_to(report.shown)
            self._drive()

    # How the robot goes on

    def _drive(self) -> None:
        with self._reporting(halting=True):
            while self._driving and not (self.reel.rolling or self.interrupting):
                if self.waiting:
                    self._collect(self.waiting)
                elif (who := self.driver.next_up()) is None:
                    break
                elif self._owes_a_pause and self.driver.busy:
                    self._owes_a_pause = False
                    self.reel.wait(READING_TIME)
                elif hasattr(who, "decide"):
                    self._ask(who)  # type: ignore[arg-type]
                else:
                    self.session.make(who, "robot")
        self._turn_the_speaker()

    def _ask(self, agent: Agent) -> None:
        head = self.session.head
        if agent is not self.session.autopilot:
            return self._wait_for(agent.name, agent.name, lambda: agent.decide(head))
        return self._decided(agent.decide(head), agent.name)

    def _by_hand(self, move: Move) -> None:
        self.waiting = None
        if self._needs_remote_judge(move):
            self.driver.pause()
            self._decided(Decision(move), "person")
        else:
            self.driver.by_hand(move)

    def _decided(self, decision: Decision, by: str) -> None:
        state, judge = self.session.state, self.session.judge
        if self._needs_remote_judge(decision.move):
            self._wait_for("the judge", by, lambda: replace(decision, move=judged(decision.move, state, judge)))
        else:
            self.session.make(decision.move, by, decision.data)

    def _needs_remote_judge(self, move: Move) -> bool:
        return not isinstance(self.session.judge, OfflineJudge) and needs_judging(move, self.session.state)

    def _wait_for(self, who: str, by: str, decide: Callable[[], Decision]) -> None:
        """Ask a server from another thread, so that the page stays usable."""
        future: Future[Decision] = Future()

        def work() -> None:
            try:
                future.set_result(decide())
            except BaseException as error:
                future.set_exception(error)

        self.waiting = Waiting(who, by, self.session.head, future)
        threading.Thread(target=work, daemon=True).start()

    def _collect(self, waiting: Waiting) -> None:
        if waiting.at is not self.session.head:
            self.waiting = None
        elif waiting.decision.done():
            self.waiting = None
            self._decided(waiting.decision.result(), waiting.by)
        else:
            self.reel.wait(POLLING_TIME)

    def _on_step(self, node: Node, step: Step) -> None:
        self.tip = _newest_leaf(self.saved.run, node)
        self._save()
        clips = [motion.outcome.clip for motion in step.motions if motion.outcome.clip]
        self._owes_a_pause = not self.reel.add(node, clips)

    def _save(self) -> None:
        self.recorder.save(self.session.head)
        if key := self.recorder.key_of(self.session.head):
            self.services.bookmark(self.tab, key)

    @contextmanager
    def _reporting(self, *, halting: bool = False) -> Iterator[None]:
        try:
            yield
        except (RefusedError, ScenarioError, AgentError, SceneError) as error:
            self.problem = error
            if halting:
                self.waiting = None
                self.driver.pause()

    def _turn_the_speaker(self) -> None:
        """The bar speaks as the robot while a person who plays by hand is at a text-only stage."""
        board = self.shown.board
        wanted = board.active is not None and board.active.kind != "action" and not (board.hidden or self.busy)
        if wanted != self._wanted_reply:
            self._wanted_reply, self.speaker = wanted, "robot" if wanted else "user"

    def _is_repeat(self, action: object) -> bool:
        (last, then), now = self._last_action, time.monotonic()
        self._last_action = (action, now)
        return action == last and now - then < DOUBLE_CLICK_TIME

    def _take_back_request(self) -> None:
        """ "Undo that": go back to before the user's last request, or else one step."""
        head = self.session.head
        asked = next((node for node in head.ancestry() if node.note.by == "person"), head)
        self.go_to(asked.parent or head.parent or head)

    def _call_for(self, click: Click) -> Call:
        state = self.session.state
        scene = state.scene
        if click.kind == "button":
            wanted = Primitive(action="press", target=click.name)
        elif click.kind == "cube":
            wanted = Primitive(action="pick", target=click.name)
        else:
            wanted = Primitive(action="place", target=TABLE if click.kind == "table" else click.name)
        try:
            check_possible(scene, wanted)
        except SceneError as error:
            raise RefusedError(f"No call was made: {error}") from None
        if call := call_for(state, wanted):
            return call
        raise RefusedError(f"None of this scenario's tools does just that to {wanted.target}. Choose a tool below.")

    def _callable_names(self) -> set[str]:
        setup = self.session.state.setup
        return {*setup.tools, *setup.skills}


def _newest_leaf(run: Run, node: Node) -> Node:
    while children := run.children(node):
        node = children[-1]
    return node
