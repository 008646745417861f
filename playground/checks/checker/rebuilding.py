"""`not-reproducible`: building a seed's task again, in this process and in others with different hash seeds."""

import json
import os
import pickle
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from itertools import pairwise
from tempfile import TemporaryFile
from typing import IO, Self

from playground.catalog import Catalog, Source
from playground.checks.checker.fingerprints import Fingerprint, difference, fingerprint
from playground.checks.checker.report import Findings, Report, gravest_first
from playground.checks.checker.sharing import SharedData, modules_of
from playground.checks.checker.trying import trying
from playground.checks.executors import catalog_paths
from playground.contract.errors import ScenarioError
from playground.engine import time_limit
from playground.engine.state import State

REBUILDS = 3
"""Two builds may agree by chance. A kinematic scene is slow to build, and gets one."""
HASH_SEEDS = ("88", "100", "1")
"""Under the first two, any pair of the sorting table's colours, or of its buttons, is in opposite orders."""
FEWEST_SEEDS = 8
"""A seed may draw the same from two orders, so this many are compared even if fewer are checked, but for MAGMA's."""
MOST_SEEDS = 50
PATIENCE = 60.0
"""Seconds that a finished check waits for a process, and one more for each task that it builds."""


def build_again(findings: Findings, catalog: Catalog, state: State) -> None:
    first = fingerprint(state)
    for _ in range(1 if state.scene.kinematic else REBUILDS):
        with trying():
            if differs := difference(first, fingerprint(catalog.start(findings.source).state)):
                findings.add(
                    "not-reproducible",
                    None,
                    f"Seed {findings.source.seed} gives two different tasks when it is built twice: {differs}.",
                    "Draw only from self.rng, and change nothing that outlives the constructor.",
                )
                return


class HashSeedComparison:
    """As a context, a process for each of `HASH_SEEDS`. They build the tasks while this one checks them."""

    def __init__(self, catalog: Catalog, sources: Iterable[Source], seeds: range) -> None:
        self._catalog, self._sources, self._seeds = catalog, list(sources), seeds
        self._exits = ExitStack()
        self._processes: list[tuple[subprocess.Popen[bytes], IO[bytes]]] = []
        self.problem: str | None = None
        """Why nothing could be compared, as a sentence."""

    def __enter__(self) -> Self:
        builds = [self._builds_of(source) for source in self._sources]
        job = pickle.dumps((catalog_paths(self._catalog), builds, time_limit.seconds))
        with ExitStack() as exits:
            self._processes = [exits.enter_context(_building(job, hash_seed)) for hash_seed in HASH_SEEDS if builds]
            self._exits = exits.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._exits.close()

    def added_to(self, reports: Sequence[Report], source: Source) -> list[Report]:
        """The reports on a source. The first gains a finding if two of the processes disagree on it."""
        first, *rest = reports
        known = any(each.code == "not-reproducible" for report in reports for each in report.findings)
        if known or not first.stages or source not in self._sources:
            return list(reports)
        for seeded, hash_seeds, differs in self._differences(source):
            findings = Findings(seeded, list(first.findings))
            findings.add(
                "not-reproducible",
                None,
                f"Seed {seeded.seed} gives different tasks in two processes, "
                f"with PYTHONHASHSEED {' and '.join(hash_seeds)}: {differs}.",
                "Sort a set before you draw from it or list it, and use neither hash() nor a draw made at import.",
            )
            return [first.but(findings=tuple(sorted(findings.found, key=gravest_first))), *rest]
        return list(reports)

    def _differences(self, source: Source) -> Iterator[tuple[Source, tuple[str, str], str]]:
        """Each with its seed's source and the two hash seeds. The lowest seed comes first."""
        built = (each[self._sources.index(source)] for each in self._built)
        for seeded, *tasks in zip(self._builds_of(source), *built, strict=False):
            for hash_seeds, (one, other) in zip(pairwise(HASH_SEEDS), pairwise(tasks), strict=True):
                if differs := difference(one, other):
                    yield seeded, hash_seeds, differs

    def _builds_of(self, source: Source) -> list[Source]:
        preset = self._catalog.presets.get(source.preset or "")
        count = min(max(len(self._seeds), 1 if preset and preset.magma else FEWEST_SEEDS), MOST_SEEDS)
        return [source.but(seed=self._seeds.start + place, faults=False) for place in range(count)]

    @cached_property
    def _built(self) -> list[list[list[Fingerprint]]]:
        """By process, source and seed."""
        patience, results = PATIENCE + sum(len(self._builds_of(source)) for source in self._sources), []
        try:
            for process, output in self._processes:
                process.wait(patience)
                output.seek(0)
                results.append(json.load(output))
        except (subprocess.TimeoutExpired, ValueError):
            self.problem = "Tasks were not compared under other hash seeds, since a process that builds them failed."
            return [[[] for _ in self._sources] for _ in HASH_SEEDS]
        return results


@contextmanager
def _building(job: bytes, hash_seed: str) -> Iterator[tuple[subprocess.Popen[bytes], IO[bytes]]]:
    """A process that runs `build_all`, and the file that it writes to."""
    command = [sys.executable, "-P", "-c", f"from {__name__} import build_all; build_all()"]
    environment = os.environ | {"PYTHONHASHSEED": hash_seed}
    with TemporaryFile() as given, TemporaryFile() as output:
        given.write(job)
        given.seek(0)
        with subprocess.Popen(command, stdin=given, stdout=output, stderr=subprocess.DEVNULL, env=environment) as child:
            try:
                yield child, output
            finally:
                child.kill()


def build_all() -> None:
    """The work of one of the processes. Whatever the tasks print is dropped."""
    paths, builds, time_limit.seconds = pickle.load(sys.stdin.buffer)
    with os.fdopen(os.dup(1), "w") as output:
        os.dup2(2, 1)
        catalog = Catalog(paths)
        json.dump([list(_fingerprints(catalog, sources)) for sources in builds], output)


def _fingerprints(catalog: Catalog, sources: Iterable[Source]) -> Iterator[Fingerprint]:
    """Up to the first task that does not start."""
    with suppress(ScenarioError):
        for source in sources:
            with SharedData(modules_of(catalog, source)):
                yield fingerprint(catalog.start(source).state)
