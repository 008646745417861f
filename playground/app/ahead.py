"""Working out the likely next motion while the arm moves or the person thinks. See `static/viewer/ahead.js`.

The browser asks for it over HTTP, and starts it as soon as its move is called for. The real step is then made as
ever, and finds the physics done. A step that is tried early ends at its first motion, and its prints and errors are
dropped.
"""

import secrets
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import Literal, NoReturn
from weakref import WeakValueDictionary

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route

from playground.agents.agent import AgentError
from playground.app.clicks import call_of_click
from playground.contract.errors import ScenarioError
from playground.engine.authors import TimeLimitError, captured_prints
from playground.engine.moves import Call, Control, Move
from playground.engine.state import State
from playground.engine.step import step
from playground.engine.time_limit import unseen
from playground.engine.turn import RefusedError
from playground.play.driver import Driver
from playground.play.session import Session
from playground.solver import Effort, Solution, solve_next
from playground.solver.lookahead import bound_for, solve_within
from playground.solver.lower_bounds import follows_the_rules
from playground.world.errors import GaveWayError, SceneError
from playground.world.ideal import IDEAL
from playground.world.primitives import Clip, MotionResult, Primitive
from playground.world.record import Record
from playground.world.scene import Scene

PATIENCE = 1.0
"""Seconds that a request waits for its turn. One is worked on at a time, so all tabs together take little."""

Mover = Literal["robot", "person"]
PerformEarly = Callable[[Scene, Primitive], MotionResult]

_outlooks: WeakValueDictionary[str, "Outlook"] = WeakValueDictionary()
_turn = threading.Lock()


class LikelyMotion(Record):
    click: str | None
    """The thing whose click starts it, or None if the robot starts it when the last motion ends."""
    clip: Clip


class WorkAhead:
    """One tab's outlook, for as long as it holds, and its latest search, so that one made early is not made again."""

    def __init__(self) -> None:
        self.overran = False
        """Whether an author's code has overrun in early work. No more is done then, as each try would take long."""
        self._outlook: Outlook | None = None
        self._lock = threading.Lock()
        self._latest: tuple[State, Future[Solution]] | None = None

    def solve(self, state: State, search: Callable[[State], Solution] = solve_next) -> Solution:
        """It waits for another thread's search only if that is the very one wanted."""
        mine: Future[Solution] = Future()
        with self._lock:
            if self._latest is None or self._latest[0] is not state or _has_failed(self._latest[1]):
                self._latest = (state, mine)
            found = self._latest[1]
        if found is not mine:
            with suppress(GaveWayError):
                return found.result()
        try:
            mine.set_result(search(state))
        except BaseException as error:
            mine.set_exception(error)
        return mine.result()

    def outlook(self, driver: Driver, mover: Mover | None) -> "Outlook | None":
        """None with no `mover`, or where the scenario has a simulator of its own: two threads cannot share that."""
        head, known = driver.session.head, self._outlook
        if known is None or known.state is not head.state or known.mover != mover:
            self.stop()
            if mover and head.state and not self.overran and follows_the_rules(head.scene):
                self._outlook = Outlook(driver, mover, self)
        return self._outlook

    def stop(self) -> None:
        """Something real is happening."""
        if outlook := self._outlook:
            self._outlook = None
            outlook.close()
        with self._lock:
            if self._latest and not self._latest[1].done():
                self._latest = None


def _has_failed(search: Future[Solution]) -> bool:
    return search.done() and search.exception() is not None


class Outlook:
    """What may come after the step at the head. It works on copies, so any thread may ask it."""

    def __init__(self, driver: Driver, mover: Mover, work: WorkAhead) -> None:
        real = driver.session
        self.key, self.state, self.mover = secrets.token_hex(8), real.state, mover
        self._work, self._open, self._effort = work, True, Effort(0)
        self._autopilot = real.autopilot.fork(lambda state: work.solve(state, self._search))
        self._driver = replace(
            driver,
            session=Session(real.run, real.head, IDEAL, autopilot=self._autopilot),
            agent=self._autopilot if driver.agent is real.autopilot else driver.agent,
            serving=set(driver.serving),
        )
        _outlooks[self.key] = self

    def close(self) -> None:
        """Give up any search in hand, and take on no more work."""
        self._open = False
        self._effort.deadline = -inf

    def likely_motion(self, pointed: str | None, perform: PerformEarly) -> LikelyMotion | None:
        """That of the robot's own next move, or else of a click on the `pointed` thing or on the hinted one."""
        with captured_prints(), unseen(), suppress(GaveWayError, RefusedError, ScenarioError, AgentError, SceneError):
            try:
                return self._likely_motion(pointed, perform)
            except TimeLimitError:
                self._work.overran = True
        return None

    def _likely_motion(self, pointed: str | None, perform: PerformEarly) -> LikelyMotion | None:
        self._check_open()
        click = None if self.mover == "robot" else pointed or self._hinted()
        motion = self._first_motion(self._robots_move() if self.mover == "robot" else self._call_of(click))
        self._check_open()
        clip = perform(*motion).clip if motion else None
        return LikelyMotion(click=click, clip=clip) if clip else None

    def _robots_move(self) -> Move | None:
        """An agent behind a server is never asked early."""
        who = self._driver.next_up()
        if who is self._autopilot:
            return self._autopilot.next_move(self.state)
        return who if isinstance(who, Control) else None

    def _hinted(self) -> str | None:
        motion = self._first_motion(self._autopilot.next_move(self.state))
        return motion[1].target if motion else None

    def _call_of(self, click: str | None) -> Call | None:
        """With work in the way, a click only offers its call."""
        return call_of_click(self.state, click) if click and not (self.state.held or self.state.running) else None

    def _first_motion(self, move: Move | None) -> tuple[Scene, Primitive] | None:
        self._check_open()
        world = _StoppingWorld()
        if isinstance(move, Call | Control):
            with suppress(_Stopped):
                step(self.state, move, world)
        return world.asked

    def _search(self, state: State) -> Solution:
        """As `solve_next`, but `close` ends it."""
        self._effort = Effort(bound_for(state))
        self._check_open()
        solution = solve_within(state, self._effort)
        self._check_open()
        return solution

    def _check_open(self) -> None:
        if self._work.overran or not self._open:
            raise GaveWayError


class _Stopped(BaseException):
    """Passes a tool's `except Exception`."""


class _StoppingWorld:
    """Notes the first motion that is asked of it, and ends the step there."""

    asked: tuple[Scene, Primitive] | None = None

    def perform(self, scene: Scene, primitive: Primitive) -> NoReturn:
        self.asked = self.asked or (scene, primitive)
        raise _Stopped


def routes(perform: PerformEarly) -> list[BaseRoute]:
    """For `st.App(routes=...)`: an outlook's likely motion, or null."""

    def likely_motion(request: Request) -> Response:
        outlook, found = _outlooks.get(request.path_params["key"]), None
        if outlook and _turn.acquire(timeout=PATIENCE):
            try:
                found = outlook.likely_motion(request.query_params.get("pointed"), perform)
            finally:
                _turn.release()
        text = found.model_dump_json(exclude_defaults=True) if found else "null"
        return Response(text, media_type="application/json", headers={"Cache-Control": "no-store"})

    return [Route("/ahead/{key}", likely_motion)]
