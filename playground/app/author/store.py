"""Drafts in the store."""

from datetime import UTC, datetime
from typing import Any

from pydantic import ValidationError

from playground.app.author.draft import Draft, Version, new_key
from playground.contract.errors import ScenarioError
from playground.runs import Store
from playground.runs.formats.documents import StoredSavedDraft
from playground.world.record import Record

KIND = "draft"
FORKED = "Another tab changed this draft meanwhile, so your change went into a copy. Both are under Drafts."


class SavedDraft(Record):
    version: Version
    seed: int
    faults: bool
    notes: tuple[str, ...]
    chosen: int | None
    updated: datetime


class DraftStore:
    """Its methods raise ScenarioError if the store cannot be used."""

    def __init__(self, store: Store) -> None:
        self.store = store

    def save(self, draft: Draft) -> None:
        """Never overwrites text that another tab saved: the draft then becomes a copy."""
        kept = self._kept(draft.key)
        if kept and _differ(kept.version, draft.saved) and _differ(kept.version, draft.version):
            if not _differ(draft.version, draft.saved):
                return
            draft.key, draft.notes = new_key(), (*draft.notes, FORKED)
        same = kept if kept and not _differ(kept.version, draft.version) else None
        new = SavedDraft(
            version=draft.version,
            seed=draft.seed,
            faults=draft.faults,
            notes=draft.notes,
            chosen=draft.chosen,
            updated=same.updated if same else datetime.now(UTC),
        )
        self.store.put_document(KIND, draft.key, StoredSavedDraft.write(new))
        draft.saved = draft.version

    def open(self, key: str) -> Draft:
        kept = self._kept(key)
        if kept is None:
            raise ScenarioError(f'There is no draft "{key:.40}". It may have been deleted.')
        draft = Draft(kept.version, kept.seed, kept.faults, kept.notes, kept.chosen, key, kept.version)
        draft.reread()
        return draft

    def is_behind(self, draft: Draft) -> bool:
        """Whether another tab has changed it."""
        kept = self._kept(draft.key)
        return kept is not None and _differ(kept.version, draft.saved)

    def list(self) -> dict[str, SavedDraft]:
        """By key, the last changed first."""
        found = [(key, kept) for key, data in self.store.documents(KIND).items() if (kept := _read(data))]
        return dict(sorted(found, key=lambda item: item[1].updated, reverse=True))

    def delete(self, key: str) -> None:
        self.store.delete_document(KIND, key)

    def _kept(self, key: str) -> SavedDraft | None:
        return _read(self.store.get_document(KIND, key))


def _differ(one: Version, other: Version | None) -> bool:
    return other is None or one.text != other.text


def _read(data: Any) -> SavedDraft | None:
    try:
        return StoredSavedDraft.read(data, SavedDraft)
    except ValidationError:
        return None
