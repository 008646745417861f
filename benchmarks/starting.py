"""How soon the app draws its scene, and `test-tools` gives its first prompt, in turns with their baselines."""

import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from benchmarks.measure import Result
from tests.support.app import PLAYGROUND, free_port, running_app
from tests.support.browser import VIEWPORT, open_chromium, wait_for_viewer

REPEATS = 7


def run() -> list[Result]:
    with TemporaryDirectory() as folder, open_chromium() as browser:
        app, bare = in_turns(lambda: _app(browser, folder), lambda: _one_line_app(browser, folder))
    prompt, imports = in_turns(lambda: first_prompt("color_sorting.CleanTablePreset"), _imports)
    return [
        Result(
            what="Start to a drawn scene, median",
            measured=app,
            unit="ms",
            baseline=bare,
            against="a one-line Streamlit app's first paint",
            goal=1.6,
        ),
        Result(
            what="test-tools to its first prompt, median",
            measured=prompt,
            unit="ms",
            baseline=imports,
            against="importing pybullet, numpy and pydantic",
            goal=3.5,
        ),
    ]


@contextmanager
def bare_streamlit(folder: str, script: str) -> Iterator[str]:
    """Serve a script with Streamlit's default settings, but on loopback and without telemetry. Yields its address."""
    (path := Path(folder, "bare.py")).write_text(f"import streamlit as st\n{script}\n")
    port = free_port()
    options = [
        f"--server.port={port}",
        "--server.address=127.0.0.1",
        "--server.headless=true",
        "--browser.gatherUsageStats=false",
    ]
    with subprocess.Popen(
        [sys.executable, "-m", "streamlit", "run", path, *options],
        cwd=folder,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    ) as server:
        try:
            while server.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.01)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def in_turns(one: Callable[[], float], other: Callable[[], float]) -> tuple[float, float]:
    """Medians in milliseconds, after a first round that fills the disk's caches."""
    ones, others = zip(*[(one(), other()) for _ in range(REPEATS + 1)][1:], strict=True)
    return 1000 * median(ones), 1000 * median(others)


def _app(browser: Browser, folder: str) -> float:
    with browser.new_page(viewport=VIEWPORT) as page:
        start = time.perf_counter()
        with running_app(folder) as server:
            page.goto(server.url, wait_until="commit")
            wait_for_viewer(page, webgl=True)
            return time.perf_counter() - start


def _one_line_app(browser: Browser, folder: str) -> float:
    with browser.new_page(viewport=VIEWPORT) as page:
        start = time.perf_counter()
        with bare_streamlit(folder, 'st.write("Hello")') as address:
            page.goto(address, wait_until="commit")
            page.get_by_text("Hello").wait_for()
            return time.perf_counter() - start


def first_prompt(preset: str) -> float:
    start = time.perf_counter()
    command = [PLAYGROUND, "test-tools", preset]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as tester:
        assert tester.stdout is not None
        next(line for line in tester.stdout if line.startswith("[stage 1"))
        return time.perf_counter() - start


def _imports() -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", "import pybullet, numpy, pydantic"], check=True, capture_output=True)
    return time.perf_counter() - start
