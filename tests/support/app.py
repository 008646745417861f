"""The real server, started as a user starts it."""

import os
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

PLAYGROUND = str(Path(sys.executable).with_name("playground"))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


_ports: list[int] = []


def _familiar_port() -> int:
    """One that an earlier server has left, if there is any: a browser keeps compiled scripts by their address."""
    for port in _ports:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    _ports.append(free_port())
    return _ports[-1]


class Server:
    """`playground --no-browser` on a free loopback port, with `folder` as its working folder and data folder."""

    def __init__(
        self,
        folder: Path | str,
        *arguments: object,
        env: dict[str, str] | None = None,
        program: Path | str = PLAYGROUND,
    ) -> None:
        self.folder, self.port = Path(folder), _familiar_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.home = self.folder / ".home"
        self._command = [str(program), "--no-browser", "--port", str(self.port), *map(str, arguments)]
        self._env = {**os.environ, "PLAYGROUND_HOME": str(self.home), **(env or {})}
        self._log = self.folder / "server.log"
        self.start()

    def start(self) -> None:
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                self._command, cwd=self.folder, env=self._env, stdout=subprocess.PIPE, stderr=log, text=True
            )
        assert self.process.stdout is not None
        self._output = self.process.stdout
        self.greeting = self._output.readline()
        assert "http://" in self.greeting, self.errors
        self.link = self.greeting.split()[-1]

    @property
    def errors(self) -> str:
        """What it has written to standard error."""
        return self._log.read_text()

    def stop(self, how: int = signal.SIGINT) -> int:
        self.process.send_signal(how)
        try:
            self.process.wait(15)
        finally:
            self.process.kill()
            self._output.close()
        return self.process.returncode


@contextmanager
def running_app(
    folder: Path | str, *arguments: object, env: dict[str, str] | None = None, program: Path | str = PLAYGROUND
) -> Iterator[Server]:
    """A server that must not log a traceback."""
    server = Server(folder, *arguments, env=env, program=program)
    try:
        yield server
    finally:
        server.stop()
    assert "Traceback" not in server.errors, server.errors
