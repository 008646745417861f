"""A run that is being played in a tab: stored at each step, shown at the arm's pace, and driven on by the robot."""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Literal, Self, TypeVar

from playground.agents.agent import AgentError
from playground.agents.autopilot import Autopilot
from playground.app.ahead import Mover, Outlook, WorkAhead
from playground.app.asking import Asker, Waiting
from playground.app.clicks import CallsOn, Repeats
from playground.app.playback import PlaybackQueue
from playground.app.services import Services
from playground.app.viewer import ViewerReport
from playground.catalog import Source
from playground.contract.errors import ScenarioError
from playground.engine.moves import Call, Control, JointCalls, Reply
from playground.engine.run import Node, Run
from playground.engine.turn import RefusedError, Step
from playground.play.dialogue import PlaySession
from playground.runs import Recorder, SavedRun
from playground.runs.comparing import Edit
from playground.runs.store import scenario_name
from playground.world.errors import SceneError

READING_TIME = 1.6
"""Seconds for which the robot, playing by itself, lets words stand before it goes on."""
POLLING_TIME = 0.4

_Value = TypeVar("_Value")


class LiveRun:
    """`PlayController` adds what a person can do to it."""

    def __init__(self, services: Services, saved: SavedRun, recorder: Recorder) -> None:
        self.services, self.recorder = services, recorder
        self.tab = secrets.token_hex(4)
        self.problem: Exception | None = None
        """Why the last action did nothing."""
        self.news: str | None = None
        """Something that the author should know, such as a replay's result."""
        self.offered: Call | JointCalls | None = None
        """A call that was chosen while other work was in the way."""
        self.calls_on: CallsOn | None = None
        """The calls to choose from, after a click that stands for no single one."""
        self.interrupting = False
        """Whether the Interrupt dialog is open. The robot waits meanwhile."""
        self.speaker: Literal["user", "robot"] = "user"
        self.highlight: tuple[str, ...] = ()
        self.catalog_version = services.catalog.version
        self.last_edit: Edit | None = None
        """What the latest replay on today's code changed, if anything."""
        self._lock, self._repeats = threading.RLock(), Repeats()
        self._driving = self._reading_pause_due = self._wanted_reply = False
        self._memo: dict[str, tuple[object, Any]] = {}
        self._ahead = WorkAhead()
        self.load(saved)

    @classmethod
    def starting(cls, services: Services, source: Source) -> Self:
        run = Run.starting_with(services.catalog.start(source))
        name = services.catalog.preset(source.preset).title if source.preset else scenario_name(source)
        return cls.holding(services, source, run, run.root, name)

    @classmethod
    def holding(
        cls, services: Services, source: Source, run: Run, head: Node, name: str, under: str | None = None
    ) -> Self:
        """For a run that is not in the store yet. One that is kept `under` an id, such as `CHECKS`, is a record."""
        recorder = services.store.create(source, run, name, under, services.catalog.specs(source))
        recorder.save(head, even_unplayed=under is not None)
        return cls(services, SavedRun(source, run, head, name), recorder)

    @classmethod
    def opening(cls, services: Services, run_id: str, step: str | None = None) -> Self:
        controller = cls(services, *services.store.open(run_id, services.catalog, step))
        controller._bookmark()
        return controller

    def load(self, saved: SavedRun) -> None:
        """Take up a run. If it replaces one, its nodes must begin with the same steps."""
        self.saved, self.recorder.run = saved, saved.run
        self._ahead.overran = False  # The code may have been mended.
        world, judge, agent = self.services.world, self.services.judge, self.services.agent
        self.session = PlaySession(
            saved.run,
            saved.head,
            world,
            judge,
            Autopilot(self._ahead.solve),
            on_step=self._on_step,
            agent=agent,
            interpreter=self.services.interpreter,
        )
        self.driver = self.session.driver
        self.playback, self._asker = PlaybackQueue(saved.head), Asker(self.session)
        self.tip = saved.tip
        """The end of the branch that Redo, the scrubber and Share follow."""
        self._turn_the_speaker()

    @property
    def shown(self) -> Node:
        return self.playback.shown

    @property
    def source(self) -> Source:
        return self.saved.source_of(self.session.head)

    @property
    def waiting(self) -> Waiting | None:
        return self._asker.waiting

    @property
    def waiting_for(self) -> str | None:
        """Whoever is behind the server that has yet to answer."""
        asked = self.waiting or self.session.consultation
        return asked.who if asked else None

    @property
    def busy(self) -> bool:
        """Whether the robot will go on by itself."""
        return self.driver.busy or self.waiting is not None

    @property
    def working(self) -> bool:
        """Whether the robot is busy, or the arm still has motions to show."""
        return self.busy or self.playback.rolling

    def at_head(self) -> SavedRun:
        return replace(self.saved, head=self.session.head, chosen=self.tip)

    def on_branch(self, depth: int) -> Node:
        return self.tip.back_at(depth)

    def remembered(self, name: str, key: object, work_out: Callable[[], _Value]) -> _Value:
        """What `work_out` gave when `key` was last the same."""
        if name not in self._memo or self._memo[name][0] != key:
            self._memo[name] = (key, work_out())
        return self._memo[name][1]  # type: ignore[no-any-return]

    @contextmanager
    def acting(self, action: object = None) -> Iterator[None]:
        """Around each thing that a person does. A refusal or an author's mistake becomes `problem`."""
        with self._lock:
            self._ahead.stop()
            self.problem = self.news = self.offered = self.calls_on = None
            self._driving = True
            with self._reporting():
                yield
            self._drive()
            self._repeats.note(action)

    def report(self, report: ViewerReport) -> None:
        """The browser has played up to a shot."""
        with self._lock:
            self.playback.played_up_to(report.shown)
            self._drive()

    def outlook(self, *, clicks: bool) -> Outlook | None:
        """What may be worked out ahead: the robot's next move if that follows at once, or else maybe `clicks`."""
        with self._lock:
            mover: Mover | None = "person" if clicks else None
            if self.interrupting or self.waiting_for:
                mover = None
            elif self.driver.busy:
                mover = "robot" if self._driving and not self._reading_pause_due else None
            return self._ahead.outlook(self.driver, mover)

    def _halt(self) -> None:
        self.driver.pause()
        self._asker.waiting = self.session.consultation = None

    def _drive(self) -> None:
        """Make the robot's own moves, one at a time: the next only once the browser has shown the last."""
        with self._reporting(halting=True):
            while self._driving and not (self.playback.rolling or self.interrupting):
                self.session.collect_reading()
                if self.waiting:
                    if not self._asker.collect():
                        self.playback.wait(POLLING_TIME)
                elif (who := self.session.next_up()) is None:
                    if self.session.consultation:
                        self.playback.wait(POLLING_TIME)
                    break
                elif self._reading_pause_due and self.driver.busy:
                    self._reading_pause_due = False
                    self.playback.wait(READING_TIME)
                elif isinstance(who, Control | Reply):
                    self.session.make(who, "robot")
                else:
                    self._asker.ask(who)
        self._turn_the_speaker()

    def _on_step(self, node: Node, step: Step) -> None:
        self._ahead.stop()
        self.tip = self.saved.run.branch_end(node, self.tip)
        self._save()
        clips = [motion.outcome.clip for motion in step.motions if motion.outcome.clip]
        self._reading_pause_due = not self.playback.add(node, clips)

    def _save(self) -> None:
        self.recorder.save(self.session.head, self.tip)
        self._bookmark()

    def _bookmark(self) -> None:
        if key := self.recorder.key_of(self.session.head, self.tip):
            self.services.bookmark(self.tab, key)

    @contextmanager
    def _reporting(self, *, halting: bool = False) -> Iterator[None]:
        try:
            yield
        except (RefusedError, ScenarioError, AgentError, SceneError) as error:
            self.problem = error
            if halting:
                self._halt()
                self._driving = False

    def _turn_the_speaker(self) -> None:
        """The bar speaks as the robot while a person who plays by hand is at a text-only stage."""
        boards = (self.shown.board, self.session.head.board)
        wanted = not self.busy and all(
            each.active and each.active.kind != "action" and not each.hidden for each in boards
        )
        if wanted != self._wanted_reply:
            self._wanted_reply, self.speaker = wanted, "robot" if wanted else "user"
