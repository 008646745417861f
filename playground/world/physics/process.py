"""Physics in a process of its own. A step holds Python's global lock, which a server needs for all of its tabs."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import replace

from playground.world.errors import SceneError
from playground.world.physics.world import PHYSICS
from playground.world.primitives import MotionResult, Primitive
from playground.world.scene import Scene

_COMMAND = (sys.executable, "-P", "-m", __name__)  # -P keeps the working folder's modules out


class PhysicsProcess:
    """Gives the same outcomes as `PHYSICS`, to any thread. The worker ends when its owner does, however that ends."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._worker: subprocess.Popen[bytes] | None = None

    def perform(self, scene: Scene, primitive: Primitive) -> MotionResult:
        if scene.kinematic:  # It needs no simulation, and is over sooner than the worker could be asked.
            return PHYSICS.perform(scene, primitive)
        try:
            answer = self._ask((scene, primitive))
        except (OSError, EOFError, pickle.UnpicklingError):  # The next motion starts another worker.
            return PHYSICS.perform(scene, primitive)
        if isinstance(answer, SceneError):
            raise answer
        return replace(answer, scene=_sharing(answer.scene, scene))

    def warm_up(self) -> None:
        """Start the worker now, so that the first motion is as quick as the rest."""
        with self._lock, suppress(OSError):
            self._started()

    def close(self) -> None:
        with self._lock:
            self._stop()

    def _ask(self, question: tuple[Scene, Primitive]) -> MotionResult | SceneError:
        with self._lock:
            try:
                worker = self._started()
                assert worker.stdin and worker.stdout
                worker.stdin.write(pickle.dumps(question))
                worker.stdin.flush()
                answer: MotionResult | SceneError = pickle.load(worker.stdout)
                return answer
            except BaseException:  # Or the next caller would get this one's answer.
                self._stop()
                raise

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
    """Answer each question on standard input, until that closes."""
    answers = os.dup(1)
    os.dup2(2, 1)  # PyBullet's C code prints its warnings to standard output.
    PHYSICS.warm_up()
    with suppress(EOFError, BrokenPipeError), os.fdopen(answers, "wb") as out:
        while True:
            scene, primitive = pickle.load(sys.stdin.buffer)
            try:
                pickle.dump(PHYSICS.perform(scene, primitive), out)
            except SceneError as error:
                pickle.dump(error, out)
            out.flush()


if __name__ == "__main__":
    _work()
