"""Stopping authors' code that does not return.

A thread only marks where it may call such code, which costs next to nothing. One watchdog thread looks at the marked
threads' stacks, adds up the time of each author's call that it finds there, and raises `Stop` in a thread whose call
is over the limit.
"""

import ctypes
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from math import inf
from types import CodeType, FrameType
from typing import Any, NoReturn
from weakref import WeakSet

from playground.engine.locations import Location, authors_location, is_authors, is_library, is_ours

DEFAULT_SECONDS = 5.0
seconds = DEFAULT_SECONDS
"""How long one call of an author's may take, in this process. 0 is no limit."""
REPEAT_SHARE = 0.2
"""Of the limit, for a function that was stopped less than two limits ago. A replay or an evaluation calls it often."""

TICK = 0.05
"""Seconds between two looks at a thread."""
IDLE_SHARE = 0.1
"""The process is idle in a tick that ends on time, and of which it used less than this."""
GRACE_TICKS = 6
"""How long stopped code has for its `finally` blocks."""
STUCK_TICKS = 40
"""After this long, code that has not stopped is reported on standard error."""
UNTIMED_MODULES = ("bdb", "playground.world.meshes")
"""The debugger, in which a person takes the time, and our reading of a mesh file."""

_stopped_at: dict[int, tuple[CodeType, float]] = {}
"""By identity, as the function of a mended file may equal the old one."""
_real_sleep = time.sleep
_raise_in_thread = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.c_ulong, ctypes.py_object)(
    ("PyThreadState_SetAsyncExc", ctypes.pythonapi)
)


class Stop(BaseException):
    """Raised inside an author's call that is over the limit. `except Exception` lets it through."""


class _ForcedStop(Stop):
    """For code that has caught a `Stop` and gone on: it is raised again at the next line of each call that is left.

    Python drops a trace function that raises, so the trap is set anew whenever one of these is swallowed.
    """

    def __init__(self) -> None:
        self._set_trap()

    def __del__(self) -> None:
        self._set_trap()

    @staticmethod
    def _set_trap() -> None:
        watch = this_thread.watch
        if watch.overdue:
            if sys.gettrace() not in (None, _trace_no_new_call):
                watch.displaced_trace = sys.gettrace()
            sys.settrace(_trace_no_new_call)
            for frame in watch.stack(sys._getframe(1)):  # With this frame, a cycle would put off `__del__`.
                if is_authors(frame.f_code.co_filename):
                    frame.f_trace = _raise_at_next_line


def _trace_no_new_call(*_: object) -> None:
    return None


def _raise_at_next_line(_frame: FrameType, event: str, _: object) -> Any:
    if event == "line":
        raise _ForcedStop
    return _raise_at_next_line


class Watch:
    """One thread's clock. The thread sets `entry`, `paused` and `unseen`, and the watchdog does the rest."""

    def __init__(self) -> None:
        self.entry: FrameType | None = None
        """The outermost of our frames that may be calling authors' code."""
        self.paused = False
        """Whether the thread is doing our own work for an author's call."""
        self.unseen = False
        self.overdue: Location | None = None
        """Where a call is over the limit, until the thread has taken note."""
        self.limit = seconds
        """The seconds that it was allowed."""
        self.displaced_trace: Any = None
        self._thread = threading.get_ident()
        self._wake = _waker()
        self._cpu_time = _cpu_clock()
        self._cpu_seen = self._cpu_time()
        self._spent: dict[FrameType, float] = {}
        self._ticks_overdue = 0

    def stack(self, top: FrameType | None = None) -> list[FrameType]:
        """The frames inside `entry`, outermost first."""
        entry, frames = self.entry, []
        frame = entry and (top or sys._current_frames().get(self._thread))
        while frame and frame is not entry:
            frames.append(frame)
            frame = frame.f_back
        return frames[::-1] if frame else []

    def take_overdue(self) -> Location | None:
        """Called by the thread, once the stopped code has been left."""
        location, self.overdue = self.overdue, None
        if sys.gettrace() in (None, _trace_no_new_call):
            sys.settrace(self.displaced_trace)
        self.displaced_trace = None
        return location

    def tick(self, elapsed: float, *, idle: bool) -> None:
        """Called by the watchdog. A call is charged its processor time, its sleep, and its waits in an `idle` process.

        In a busy one, it may only be waiting for its turn.
        """
        before, self._cpu_seen = self._cpu_seen, self._cpu_time()
        if self.entry is None or not seconds:
            self._spent = {}
            return
        entry, stack = self.entry, self.stack()
        calls = [frame for frame in stack if is_authors(frame.f_code.co_filename)]
        if not calls or self.paused or any(map(_is_exempt, stack)):
            return
        used = min(self._cpu_seen - before, elapsed)
        waiting = stack[-1].f_code is _sleep.__code__ or (idle and not _waits_for_us(stack))
        charge = min(elapsed, 2 * TICK) if waiting else used  # A suspended process has not been waiting.
        self._spent = {call: self._spent[call] + charge if call in self._spent else 0.0 for call in calls}
        passed = [limit for call in calls if self._spent[call] >= (limit := _limit_for(call.f_code))]
        if passed and not self.overdue:
            self.limit = min(passed)
        if passed or self.overdue:
            self._stop(entry, [call for call in calls if self._spent[call] >= self.limit / 2])

    def _stop(self, entry: FrameType, lasting: list[FrameType]) -> None:
        """The innermost of the `lasting` calls holds the loop. What it calls from there is not to blame."""
        self._ticks_overdue = self._ticks_overdue + 1 if self.overdue else 0
        location, due = self.overdue or _location(lasting), not 0 < self._ticks_overdue < GRACE_TICKS
        if due and self.entry is entry and not self.paused:  # No call comes between, so the thread cannot move on.
            self.overdue = location
            _raise_in_thread(self._thread, _ForcedStop if self._ticks_overdue else Stop)
            _clear_signal()
            self._wake()
            if lasting and not self.unseen:
                _stopped_at[id(lasting[-1].f_code)] = (lasting[-1].f_code, time.monotonic())
        if self._ticks_overdue == STUCK_TICKS and not self.unseen:
            print(f"playground: the code at {self.overdue} is over the time limit, and cannot be stopped until its "
                  "call returns.", file=sys.stderr, flush=True)  # fmt: skip


class _ThisThread(threading.local):
    def __getattr__(self, name: str) -> Watch:
        """Only reached at a thread's first look at `watch`."""
        if name != "watch":
            raise AttributeError(name)
        self.watch = watch = Watch()
        _watchdog.add(watch)
        return watch


class _Watchdog:
    def __init__(self) -> None:
        self._watches: WeakSet[Watch] = WeakSet()
        self._lock, self._started = threading.RLock(), False

    def add(self, watch: Watch) -> None:
        with self._lock:
            self._watches.add(watch)
            if not self._started:
                self._started, time.sleep = True, _sleep  # type: ignore[assignment]
                threading.Thread(target=self._run, name="time limit", daemon=True).start()

    def watches(self) -> list[Watch]:
        with self._lock:
            return list(self._watches)

    def _run(self) -> NoReturn:
        while True:
            self._tick()

    def _tick(self) -> None:
        began, used_before = time.monotonic(), time.process_time()
        _real_sleep(TICK)
        elapsed = time.monotonic() - began
        idle = elapsed < 1.5 * TICK and time.process_time() - used_before < IDLE_SHARE * TICK
        for watch in self.watches():
            with suppress(OSError):  # Its thread has just ended.
                watch.tick(elapsed, idle=idle)


this_thread, _watchdog = _ThisThread(), _Watchdog()


def _forget_after_fork() -> None:
    global _watchdog
    _watchdog = _Watchdog()
    vars(this_thread).clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_after_fork)


class not_counted:
    """Our own work inside an author's call, such as a motion. It is not timed, and never cut short."""

    def __enter__(self) -> None:
        self._watch = this_thread.watch
        self._before, self._watch.paused = self._watch.paused, True

    def __exit__(self, *_: object) -> None:
        self._watch.paused = self._before


@contextmanager
def unseen() -> Iterator[None]:
    """Around work that nobody has asked for yet. It is timed as ever, but a stop shortens no later call's limit."""
    watch = this_thread.watch
    before, watch.unseen = watch.unseen, True
    try:
        yield
    finally:
        watch.unseen = before


def report_interruption() -> None:
    """For Ctrl-C: say where authors' code is, in each thread that is running any. A signal handler may call it."""
    for watch in _watchdog.watches():
        if (location := _location(watch.stack())).file:
            os.write(2, f"playground: interrupted in a scenario's code, at {location}\n".encode(errors="replace"))


def _limit_for(code: CodeType) -> float:
    _, when = _stopped_at.get(id(code), (code, -inf))
    return seconds * REPEAT_SHARE if time.monotonic() - when < 2 * seconds else seconds


def _location(frames: list[FrameType]) -> Location:
    return authors_location(
        (frame.f_code.co_filename, frame.f_lineno or frame.f_code.co_firstlineno) for frame in frames
    )


def _is_exempt(frame: FrameType) -> bool:
    """Importing a library is not timed: stopped halfway, it would stay broken."""
    code = frame.f_code
    importing = code.co_name == "<module>" and is_library(code.co_filename)
    return importing or frame.f_globals.get("__name__") in UNTIMED_MODULES


def _waits_for_us(stack: list[FrameType]) -> bool:
    """Whether an idle thread stands in our code, where it can only be waiting for another thread's lock."""
    files = (frame.f_code.co_filename for frame in reversed(stack))
    return is_ours(next(file for file in files if is_ours(file) or is_authors(file)))


def _sleep(duration: float, /) -> None:
    """Stands in for `time.sleep`, which nothing can wake outside the main thread. Authors' code sleeps in slices."""
    watch = vars(this_thread).get("watch")
    if watch is None or watch.entry is None or not duration > TICK:
        return _real_sleep(duration)
    end = time.monotonic() + duration
    while (left := end - time.monotonic()) > 0:
        _real_sleep(min(left, TICK))
    return None


def _cpu_clock() -> Callable[[], float]:
    """The calling thread's processor time, readable from another. macOS and Windows only give the process's."""
    if hasattr(time, "pthread_getcpuclockid"):
        return partial(time.clock_gettime, time.pthread_getcpuclockid(threading.get_ident()))
    return time.process_time


def _waker() -> Callable[[], None]:
    """Ends the calling thread's wait for a lock, a socket or a process, so that it takes the error pending for it.

    That takes a signal with a handler, and Python runs those in the main thread alone.
    """
    if not hasattr(signal, "pthread_kill") or threading.current_thread() is not threading.main_thread():
        return lambda: None
    if signal.getsignal(signal.SIGURG) == signal.SIG_DFL:
        signal.signal(signal.SIGURG, lambda *_: None)
    return partial(signal.pthread_kill, threading.get_ident(), signal.SIGURG)


def _clear_signal() -> None:
    """Python 3.11 has one signal for all threads' pending errors. While it is up for a thread that is blocked, another
    that is being profiled spins. Taking an error here clears it, and the blocked thread sets it again as it wakes."""
    with suppress(Stop):
        _raise_in_thread(threading.get_ident(), Stop)
