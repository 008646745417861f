"""Calling authors' code: its mistakes are reported with their file and line, and its prints can be caught."""

import io
import linecache
import sys
import sysconfig
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from traceback import walk_tb
from types import FrameType, TracebackType
from typing import Any, TextIO

from playground.contract.errors import ScenarioError
from playground.contract.goals import BadVerdictError

_PACKAGE = Path(__file__).parent.parent


class AuthorError(ScenarioError):
    """An author's code raised, or returned the wrong thing. The run stays as it was."""

    def __init__(self, what: str, problem: str, file: str = "", line: int = 0) -> None:
        super().__init__(what, problem, file, line)
        self.what, self.problem, self.file, self.line = what, problem, file, line

    @property
    def source(self) -> str:
        """The line of code at fault."""
        linecache.checkcache(self.file)
        return linecache.getline(self.file, self.line).strip()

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
        problem = str(error) if isinstance(error, ScenarioError) else f"{type(error).__name__}: {error}"
        places = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
        theirs = [place for place in places if not _is_ours(place[0])]
        own_files = [place for place in theirs if not place[0].startswith(sysconfig.get_path("purelib"))]
        return cls(what, problem, *(own_files or theirs or [("", 0)])[-1])


def _is_ours(file: str) -> bool:
    if file.startswith(("<", sysconfig.get_path("stdlib"))) and "site-packages" not in file:
        return True
    return Path(file).is_relative_to(_PACKAGE) and not Path(file).is_relative_to(_PACKAGE / "scenarios")


class authors_code:
    """Turns whatever is raised inside into an AuthorError about `what`."""

    def __init__(self, what: str) -> None:
        self.what = what

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        if isinstance(error, Exception | SystemExit) and not isinstance(error, AuthorError):
            raise AuthorError.caused_by(self.what, error) from error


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
    token = _sink.set(printed := io.StringIO())
    try:
        yield printed
    finally:
        _sink.reset(token)
        with _routing:
            router.users -= 1
            if not router.users and sys.stdout is router:
                sys.stdout = router.stream
