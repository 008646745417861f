"""The runs that show findings, in the store but apart from people's own runs."""

from collections.abc import Sequence
from dataclasses import dataclass

from playground.catalog import Catalog, Source
from playground.checks.checker.playing import evidence_of_all
from playground.checks.checker.report import Finding
from playground.contract.errors import ScenarioError
from playground.runs import Store
from playground.runs.recorder import CHECKS, PATIENCE

MOST_KEPT = 200
"""The runs of earlier checks that stay in the store."""


@dataclass(frozen=True)
class SavedStep:
    run: str
    step: str | None

    @property
    def address(self) -> str:
        return f"?run={self.run}&step={self.step}"


def save_evidence(store: Store, catalog: Catalog, source: Source, findings: Sequence[Finding]) -> list[SavedStep]:
    """Store one run for findings on the source's seed. It opens at the first of them, unless a step is named.

    Returns the step that shows each, or none if the scenario does not start. Raises StoreError.
    """
    try:
        run, heads = evidence_of_all(catalog, source, findings)
    except ScenarioError:
        return []
    recorder = store.create(source, run, f"Check of {source.name}", CHECKS)
    recorder.commit(heads[0], PATIENCE)
    return [SavedStep(recorder.run_id, recorder.key_of(head)) for head in heads]


def drop_old_evidence(store: Store) -> None:
    """Raises StoreError."""
    for run in store.list(CHECKS)[MOST_KEPT:]:
        store.delete(run.id)
