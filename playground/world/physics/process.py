"""Physics in a process of its own. A step holds Python's global lock, which a server needs for all of its tabs."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from queue import SimpleQueue
from typing import Any

from playground.world.errors import GaveWayError, SceneError
from playground.world.physics.world import PHYSICS
from playground.world.primitives import MotionResult, Primitive
from playground.world.scene import Scene

_COMMAND = (sys.executable, "-P", "-m", __name__)  # -P keeps the working folder's modules out
MAX_READY = 32
"""How many motions that were made early are kept. The oldest goes first."""

_Key = tuple[int, Primitive]
"""By the scene's identity, since scenes that compare equal may still differ, as 0.0 does from -0.0."""
_GIVE_WAY, _END = "give way", "end"
_WORKER_LOST = (OSError, EOFError, pickle.UnpicklingError)


class PhysicsProcess:
    """Gives the same outcomes as `PHYSICS`, to any thread. The worker ends when its owner does, however that ends."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        """Held from a question to its answer."""
        self._lock = threading.Lock()
        """For the worker's input, and the three fields below."""
        self._ready: dict[_Key, tuple[Scene, MotionResult]] = {}
        self._early: _Key | None = None
        self._callers = 0
        self._worker: subprocess.Popen[bytes] | None = None

    def perform(self, scene: Scene, primitive: Primitive) -> MotionResult:
        if scene.kinematic:  # It needs no simulation, and is over sooner than the worker could be asked.
            return PHYSICS.perform(scene, primitive)
        key = (id(scene), primitive)
        if ready := self._take_ready(key):
            return ready
        try:
            with self._ahead_of_early_work(key), self._turn:
                return self._take_ready(key) or self._ask(scene, primitive)
        except _WORKER_LOST:  # The next motion starts another worker.
            return PHYSICS.perform(scene, primitive)

    def perform_early(self, scene: Scene, primitive: Primitive) -> MotionResult:
        """Make a motion ready for `perform`. Raises GaveWayError if that is called for another one meanwhile."""
        key = (id(scene), primitive)
        with self._lock:
            if key in self._ready:
                return self._ready[key][1]
        if not self._turn.acquire(blocking=False):
            raise GaveWayError
        try:
            result = self._ask(scene, primitive, early=key)
            with self._lock:
                self._ready[key] = (scene, result)
                if len(self._ready) > MAX_READY:
                    del self._ready[next(iter(self._ready))]
            return result
        except _WORKER_LOST:
            raise GaveWayError from None
        finally:
            with self._lock:
                self._early = None
            self._turn.release()

    def warm_up(self) -> None:
        """Start the worker now, so that the first motion is as quick as the rest."""
        with self._turn, suppress(OSError):
            self._started()

    def close(self) -> None:
        with self._turn:
            self._stop()

    def _take_ready(self, key: _Key) -> MotionResult | None:
        with self._lock:
            return self._ready.pop(key)[1] if key in self._ready else None

    @contextmanager
    def _ahead_of_early_work(self, key: _Key) -> Iterator[None]:
        """Have the worker drop an early motion, unless it is the one wanted, and start no other."""
        with self._lock:
            self._callers += 1
            if self._early not in (None, key):
                with suppress(OSError):  # Whoever waits for the answer finds out.
                    self._send(_GIVE_WAY)
        try:
            yield
        finally:
            with self._lock:
                self._callers -= 1

    def _ask(self, scene: Scene, primitive: Primitive, early: _Key | None = None) -> MotionResult:
        answer: MotionResult | SceneError | GaveWayError = GaveWayError()
        try:
            with self._lock:
                if asking := not (early and self._callers):
                    self._send((scene, primitive))
                    self._early = early
            if asking:
                assert self._worker and self._worker.stdout
                answer = pickle.load(self._worker.stdout)
        except BaseException:  # Or the next caller would get this one's answer.
            with self._lock:
                self._early = None
                self._stop()
            raise
        if isinstance(answer, Exception):
            raise answer
        return replace(answer, scene=_sharing(answer.scene, scene))

    def _send(self, message: object) -> None:
        stdin = self._started().stdin
        assert stdin
        stdin.write(pickle.dumps(message))
        stdin.flush()

    def _started(self) -> subprocess.Popen[bytes]:
        if self._worker is None:
            pipe = subprocess.PIPE  # In a session of its own, the terminal's Ctrl-C does not reach it.
            self._worker = subprocess.Popen(_COMMAND, stdin=pipe, stdout=pipe, start_new_session=True)
        return self._worker

    def _stop(self) -> None:
        if worker := self._worker:
            self._worker = None
            worker.kill()
            with suppress(OSError, ValueError):
                worker.communicate()


def _sharing(after: Scene, before: Scene) -> Scene:
    """`after`, made of `before`'s own objects wherever they are equal, so that a run's scenes share them."""
    parts = {
        name: tuple(
            old if old == new else new for old, new in zip(getattr(before, name), getattr(after, name), strict=True)
        )
        for name in ("items", "places", "buttons")
    }
    return before if after == before else after.but(**parts, kinds=before.kinds)


def _work() -> None:
    """Answer each question on standard input, until that closes. Any message that arrives in a motion ends it."""
    answers = os.dup(1)
    os.dup2(2, 1)  # PyBullet's C code prints its warnings to standard output.
    PHYSICS.warm_up()
    inbox: SimpleQueue[Any] = SimpleQueue()

    def listen() -> None:
        try:
            with suppress(EOFError), os.fdopen(os.dup(0), "rb") as messages:
                while True:
                    inbox.put(pickle.load(messages))
        finally:
            inbox.put(_END)

    def checkpoint() -> None:
        if not inbox.empty():
            raise GaveWayError

    sys.setswitchinterval(0.001)  # so that the listener is soon heard
    threading.Thread(target=listen, daemon=True).start()
    with suppress(BrokenPipeError), os.fdopen(answers, "wb") as out:
        for message in iter(inbox.get, _END):
            if message == _GIVE_WAY:
                continue
            scene, primitive = message
            try:
                pickle.dump(PHYSICS.perform(scene, primitive, checkpoint), out)
            except (SceneError, GaveWayError) as error:
                pickle.dump(error, out)
            out.flush()


if __name__ == "__main__":
    _work()
