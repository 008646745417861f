"""Calling authors' code: it is timed, its mistakes are reported with their line, and its prints can be caught."""

import io
import linecache
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from copy import deepcopy
from functools import wraps
from traceback import walk_tb
from types import FrameType, FunctionType, TracebackType
from typing import Any, ParamSpec, TextIO, TypeVar

from pydantic import ValidationError

from playground.contract.errors import ScenarioError
from playground.contract.goals import BadVerdictError
from playground.engine import time_limit
from playground.engine.locations import authors_location, is_authors
from playground.engine.time_limit import Stop, this_thread

MAX_CAPTURED = 100_000
"""Characters. A loop that prints would fill the memory before it is stopped."""

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")


class AuthorError(ScenarioError):
    """An author's code raised, or returned the wrong thing. The run stays as it was."""

    def __init__(self, what: str, problem: str, file: str = "", line: int = 0) -> None:
        super().__init__(what, problem, file, line)
        self.what, self.problem, self.file, self.line = what, problem, file, line
        linecache.checkcache(file)
        self.source = linecache.getline(file, line).strip()
        """The line of code at fault, as it was then."""

    def __str__(self) -> str:
        return f"{self.what}: {self.problem}" + (f" ({self.file}, line {self.line})" if self.file else "")

    @classmethod
    def at(cls, what: str, problem: str, function: object) -> "AuthorError":
        """An error that points to where `function` is defined."""
        code = getattr(function, "__code__", None)
        return cls(what, problem, code.co_filename, code.co_firstlineno) if code else cls(what, problem)

    @classmethod
    def caused_by(cls, what: str, error: BaseException) -> "AuthorError":
        """An error that points to the author's last line in the traceback."""
        if isinstance(error, BadVerdictError):
            return cls.at(what, str(error), error.method)
        if isinstance(error, SyntaxError) and error.filename:
            return cls(what, f"{type(error).__name__}: {error.msg}", error.filename, error.lineno or 0)
        stack = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
        return cls(what, _in_words(error), *authors_location(stack))


def _in_words(error: BaseException) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        problem = first["msg"].removeprefix("Value error, ").removesuffix(".")
        return f"{'.'.join(map(str, (error.title, *first['loc'])))}: {problem}{'' if problem.endswith('?') else '.'}"
    try:
        return str(error) if isinstance(error, ScenarioError) else f"{type(error).__name__}: {error}"
    except Exception:  # An author's own `__str__` may be broken too.
        return type(error).__name__


class TimeLimitError(AuthorError):
    """An author's code was stopped. A search ends at this error, as each repeat would take seconds."""


class time_limited:
    """Holds each call of authors' code inside to the time limit. The block itself may take any time."""

    __slots__ = ("_outermost", "_watch", "what")

    def __init__(self, what: str = "The scenario's code") -> None:
        self.what = what

    def __enter__(self) -> None:
        self._watch = watch = this_thread.watch
        self._outermost = watch.entry is None
        if self._outermost:
            watch.entry = sys._getframe(1)

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        watch = self._watch
        if self._outermost:
            watch.entry = None
        if watch.overdue or isinstance(error, Stop):
            stopped = "stopped again, this time" if watch.limit < time_limit.seconds else "stopped"
            problem = (
                f"it was {stopped} after {watch.limit:g} s without returning. "
                "Look for a loop that never ends, or allow more with --time-limit SECONDS."
            )
            raise TimeLimitError(self.what, problem, *watch.take_overdue() or ()) from None
        if error is not None:
            self._raised(error)

    def _raised(self, error: BaseException) -> None:
        pass


def limiting_time(function: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
    """For a function that may reach authors' code anywhere: all of it is `time_limited`."""

    @wraps(function)
    def limited(*arguments: _Parameters.args, **options: _Parameters.kwargs) -> _Result:
        with time_limited():
            return function(*arguments, **options)

    return limited


class authors_code(time_limited):
    """Also turns whatever is raised inside into an AuthorError about `what`."""

    __slots__ = ()

    def _raised(self, error: BaseException) -> None:
        if not (isinstance(error, AuthorError | KeyboardInterrupt | GeneratorExit) or _is_our_signal(error)):
            raise AuthorError.caused_by(self.what, error) from error


def _is_our_signal(error: BaseException) -> bool:
    """Whether it is one that we raise to get past authors' `except Exception`."""
    return not isinstance(error, Exception) and type(error).__module__.startswith("playground.")


def copied(original: _Result) -> _Result:
    """A deep copy of authors' objects. If there can be none, the error names the attribute that is in the way."""
    try:
        return deepcopy(original)
    except Exception as error:
        if (found := _uncopyable(original, set())) is None:
            raise
        owner, name = found
        problem = (
            f"its attribute self.{name} cannot be copied ({error}), and each step works on a copy. "
            "Keep plain data on self, such as a list."
        )
        raise AuthorError.at(type(owner).__name__, problem, method_that_sets(type(owner), name)) from error


def _uncopyable(value: Any, seen: set[int]) -> tuple[object, str] | None:
    """The object and the name of the attribute, as far inside `value` as the author's own classes go."""
    if id(value) in seen:
        return None
    seen.add(id(value))
    if isinstance(value, dict | list | tuple):
        parts = value.values() if isinstance(value, dict) else value
        return next(filter(None, (_uncopyable(part, seen) for part in parts)), None)
    for name, part in getattr(value, "__dict__", {}).items():
        try:
            deepcopy(part, {id(value): value})
        except Exception:
            inner = _uncopyable(part, seen)
            return inner if inner and method_that_sets(type(inner[0]), inner[1]) else (value, name)
    return None


def method_that_sets(cls: type, attribute: str) -> object:
    """The first of the author's methods that names the attribute."""
    methods = [method for base in cls.__mro__ for method in vars(base).values() if isinstance(method, FunctionType)]
    codes = ((method, method.__code__) for method in methods)
    return next((method for method, code in codes if attribute in code.co_names and is_authors(code.co_filename)), None)


def traced(method: Callable[..., Any], *arguments: Any, watching: object = None) -> tuple[Any, str, int]:
    """Call `method`. Returns its result, and the file and line that it, or `watching` inside it, returned from."""
    code = getattr(watching or method, "__code__", None)
    line = 0

    def watch(frame: FrameType, event: str, _: object) -> None:
        nonlocal line
        if event == "return" and frame.f_code is code:
            line = frame.f_lineno

    previous = sys.getprofile()
    if previous is None:  # Leave a profiler alone: not every one can be put back.
        sys.setprofile(watch)
    try:
        return method(*arguments), code.co_filename if code else "", line
    finally:
        if previous is None:
            sys.setprofile(None)


_sink: ContextVar[TextIO | None] = ContextVar("print sink", default=None)
_routing = threading.Lock()


class _Capture(io.StringIO):
    def write(self, text: str) -> int:
        if (room := MAX_CAPTURED - self.tell()) >= 0:
            super().write(text if len(text) <= room else f"{text[:room]}\n[The rest is left out.]\n")
        return len(text)


class _Router:
    """Stands in for `sys.stdout` while any thread captures, and lets the other threads through."""

    def __init__(self, stream: TextIO) -> None:
        self.stream, self.users = stream, 0

    def __getattr__(self, name: str) -> Any:
        return getattr(_sink.get() or self.stream, name)


@contextmanager
def captured_prints() -> Iterator[io.StringIO]:
    """Catch what this thread prints. `redirect_stdout` would catch other tabs' prints too."""
    with _routing:
        current: Any = sys.stdout
        router = sys.stdout = current if isinstance(current, _Router) else _Router(current)
        router.users += 1
    token = _sink.set(printed := _Capture())
    try:
        yield printed
    finally:
        _sink.reset(token)
        with _routing:
            router.users -= 1
            if not router.users and sys.stdout is router:
                sys.stdout = router.stream
