"""One way to run many jobs: in this process, in a local pool of processes, or on a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, contextmanager, redirect_stdout, suppress
from functools import cache
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, Protocol, TypeVar

from playground.catalog import Catalog, MagmaPath
from playground.catalog.discovery import MANIFEST
from playground.catalog.importer import LOADING
from playground.contract.errors import ScenarioError
from playground.engine import time_limit

Job = TypeVar("Job")
Result = TypeVar("Result")

CONNECT_SECONDS = 10.0
WORKER_WAIT_SECONDS = 30.0
"""How long a cluster may be without any worker."""
POLL_SECONDS = 0.5
MAX_WINDOWS_WORKERS = 61
"""`ProcessPoolExecutor` refuses more there."""
LAST_WORDS_SECONDS = 0.3
"""How long a worker has, after Ctrl-C, to say where it is in an author's code."""
WORKER_DIED = "a worker process died. A scenario's code may have ended it, or memory ran out. Try --workers 1."


class Pool(Protocol):
    def run(self, function: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[tuple[Job, Result]]:
        """Each job with its result, as it finishes. All three must pickle. What `function` raises is raised here."""

    def close(self) -> None: ...


@contextmanager
def executor(workers: int | None = None, cluster: str | None = None) -> Iterator[Pool]:
    """A pool of `workers` processes (by default one a core), or the Dask cluster at an address.

    Leaving the block, by Ctrl-C too, stops the work that is left. What a job prints never reaches standard output.
    """
    if workers is not None and workers < 1:
        raise ScenarioError(f"--workers must be at least 1, but is {workers}.")
    with closing(_Cluster(cluster) if cluster is not None else _Local(workers or _cores())) as pool:
        yield pool


def catalog_paths(catalog: Catalog) -> tuple[Path | MagmaPath, ...]:
    """What `worker_catalog` needs to know all that `catalog` does, with the files that `resolve` has loaded."""
    origins = [each.origin for each in catalog.scenarios.values() if not (each.built_in or each.magma)]
    files = [origin if origin.suffix == ".py" else origin / MANIFEST for origin in origins]
    return (
        tuple(dict.fromkeys(path.resolve() for path in (*catalog.paths, *filter(Path.is_file, files))))
        + catalog.magma_paths
    )


def worker_catalog(paths: Iterable[Path | MagmaPath]) -> Catalog:
    """This process's catalog of these paths. It is refreshed, as a cluster's workers outlive edits to a scenario."""
    with LOADING:
        catalog = _catalog(tuple(paths))
        catalog.refresh()
        return catalog


@cache
def _catalog(paths: tuple[Path | MagmaPath, ...]) -> Catalog:
    return Catalog(paths)


class _Local:
    """Starts no process until it has several jobs for several workers."""

    def __init__(self, workers: int) -> None:
        self._workers = min(workers, MAX_WINDOWS_WORKERS) if sys.platform == "win32" else workers
        self._pool: ProcessPoolExecutor | None = None

    def run(self, function: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[tuple[Job, Result]]:
        jobs = list(jobs)
        if self._workers == 1 or len(jobs) <= 1:
            for job in jobs:
                with redirect_stdout(sys.stderr):
                    result = function(job)
                yield job, result
            return
        if self._pool is None:
            self._pool = ProcessPoolExecutor(self._workers, multiprocessing.get_context("spawn"), _become_worker)
        try:
            with _interrupts_deferred():
                futures = {self._pool.submit(_in_worker, function, job, time_limit.seconds): job for job in jobs}
            for future in as_completed(futures):
                yield futures.pop(future), future.result()
        except BrokenProcessPool:
            raise ScenarioError(WORKER_DIED) from None

    def close(self) -> None:
        if self._pool is not None:
            # Before Python 3.14 a pool has no public way to stop a job that has started.
            processes = list(self._pool._processes.values())
            if isinstance(sys.exception(), KeyboardInterrupt):
                for process in processes:
                    process.terminate()
                for process in processes:
                    process.join(LAST_WORDS_SECONDS)
            for process in processes:
                process.kill()
            self._pool.shutdown()


class _Cluster:
    def __init__(self, address: str) -> None:
        if not address.strip():  # Dask would start a cluster of its own.
            raise ScenarioError("--cluster needs a scheduler's address, such as tcp://localhost:8786.")
        try:
            import distributed
        except ImportError:
            raise ScenarioError("--cluster needs Dask: pip install 'scenario-playground[cluster]'") from None
        self._dask: Any = distributed
        self._address = address
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # It logs a lost scheduler with tracebacks.
        try:
            self._client = self._dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise ScenarioError(f'no Dask scheduler answers at "{address:.80}": {error}') from None

    def run(self, function: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[tuple[Job, Result]]:
        futures = {self._client.submit(_in_worker, function, job, time_limit.seconds, pure=False): job for job in jobs}
        finished: SimpleQueue[Any] = SimpleQueue()
        for future in futures:
            future.add_done_callback(finished.put)
        try:
            while futures:
                future = self._next_of(finished)
                yield futures.pop(future), future.result()
        except self._dask.KilledWorker:
            raise ScenarioError(WORKER_DIED) from None
        except CancelledError as error:
            self._count_workers()
            raise ScenarioError(f"the Dask cluster dropped the work: {error}") from None

    def _next_of(self, finished: SimpleQueue[Any]) -> Any:
        """Dask itself would wait for ever on a scheduler that has no worker."""
        unmanned = 0.0
        while unmanned < WORKER_WAIT_SECONDS:
            with suppress(Empty):
                return finished.get(timeout=POLL_SECONDS)
            unmanned = 0.0 if self._count_workers() else unmanned + POLL_SECONDS
            if unmanned == POLL_SECONDS:
                print(f"The Dask scheduler has no workers. Waiting {WORKER_WAIT_SECONDS:g} s for one.", file=sys.stderr)
        raise ScenarioError(
            f"the Dask scheduler at {self._address} has no workers. Start one with: dask worker {self._address}"
        )

    def _count_workers(self) -> int:
        with suppress(OSError, TimeoutError):
            if self._client.status == "running":
                return len(self._client.nthreads())
        raise ScenarioError(f"the Dask scheduler at {self._address} was lost. Start it, and run this again.")

    def close(self) -> None:
        self._client.close()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _interrupts_deferred() -> Generator[None]:
    """A process started in here inherits the mask, so Ctrl-C cannot make it print a traceback while it loads."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _in_worker(function: Callable[[Job], Result], job: Job, seconds: float) -> Result:
    time_limit.seconds = seconds
    return function(job)


def _report_and_end(*_: object) -> None:
    time_limit.report_interruption()
    os._exit(1)


def _become_worker() -> None:
    signal.signal(signal.SIGTERM, _report_and_end)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # C code prints to the descriptor
    sys.stdout = sys.stderr
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
