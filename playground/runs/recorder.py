"""Keeping one tab's run in the store as it grows."""

import logging
import secrets
import sqlite3
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from playground.catalog.source import Source
from playground.engine.run import Node, Run
from playground.runs.database import StoreError, transaction
from playground.runs.formats import FORMAT
from playground.runs.formats.base import to_json
from playground.runs.formats.moves import StoredSource
from playground.runs.steps import encode

MAX_NAME = 200
CHECKS = "checks"
"""In place of an evaluation's id, it keeps the runs that show the checker's findings apart from people's own."""
PATIENCE = 2.0
"""Seconds that a move may wait for another writer."""
PATIENCE_AFTER_A_FAILURE = 0.05
"""So that a store which stays locked does not slow every move."""

_LOG = logging.getLogger(__name__)


def new_id() -> str:
    return secrets.token_hex(6)


def tidy_name(name: str) -> str:
    """One line of valid Unicode."""
    return " ".join(name.replace("\0", " ").split())[:MAX_NAME].encode(errors="replace").decode()


@dataclass(kw_only=True, eq=False)
class Recorder:
    """Made by `Store.create` and `Store.open`. Several on one stored run each add their own branches."""

    path: Path
    source: Source
    run: Run
    name: str
    specs: Any = None
    evaluation: str | None = None
    run_id: str = field(default_factory=new_id)
    problem: str | None = None
    """Why the last save failed, as a sentence. None once a save has caught up."""
    numbering: str | None = None
    """Of the stored steps that `places` refers to. None until the run is stored."""
    places: list[int] = field(default_factory=list)
    """Each stored node's place in the store, by its id. Other tabs' steps come in between."""
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def key_of(self, node: Node, tip: Node | None = None) -> str | None:
        """What finds this step, and the branch to `tip`, again in `Store.open`. None while they are not stored."""
        ids = [node.id, tip.id] if tip else [node.id]
        return "-".join(str(self.places[id]) for id in ids) if max(ids) < len(self.places) else None

    def save(self, head: Node, tip: Node | None = None, *, even_unplayed: bool = False) -> None:
        """Commit the new steps, head and tip. A run with no move is left out. Never raises: see `problem`.

        An episode or a check's run is a record, which never changes. At the first new step, a copy is saved instead.
        """
        if self.evaluation and self.places:
            if len(self.run.nodes) == len(self.places):
                return
            self.run_id, self.name, self.evaluation = new_id(), f"{self.name}, played on", None
            self.numbering, self.places = None, []
        if len(self.run.nodes) == 1 and not even_unplayed:
            return
        try:
            self.commit(head, PATIENCE_AFTER_A_FAILURE if self.problem else PATIENCE, tip)
            self.problem = None
        except StoreError as error:
            self.problem = f"This run is not being saved. {error}"
        except Exception as error:  # Play goes on, whatever happens to its record.
            _LOG.exception("Could not save the run %s.", self.run_id)
            self.problem = f"This run is not being saved: {type(error).__name__}: {error}"

    def commit(self, head: Node, patience: float, tip: Node | None = None) -> None:
        """As `save`, but raises StoreError."""
        with self._lock:
            with transaction(self.path, write=True, patience=patience) as db:
                numbering, size = self._stored_run(db)
                # In a store that was replaced meanwhile, the known places mean nothing, and all is written afresh.
                known = self.places if numbering == self.numbering and self.places[-1] < size else []
                added = self._append(db, known, size, head, self.run.branch_end(head, tip))
            known.extend(added)
            self.numbering, self.places = numbering, known

    def _stored_run(self, db: sqlite3.Connection) -> tuple[str, int]:
        """The run's numbering and its count of stored steps. Enters the run if it is new."""
        if row := db.execute("SELECT numbering, size FROM runs WHERE id = ?", (self.run_id,)).fetchone():
            return row["numbering"], row["size"]
        if db.execute("SELECT 1 FROM deleted_runs WHERE id = ?", (self.run_id,)).fetchone():
            raise StoreError("It was deleted. To keep it, download it as a run file.")
        numbering, source = new_id(), to_json(StoredSource.write(self.source))
        db.execute(
            "INSERT INTO runs (id, numbering, name, source, specs, evaluation) VALUES (?, ?, ?, ?, ?, ?)",
            (self.run_id, numbering, tidy_name(self.name), source, to_json(self.specs), self.evaluation),
        )
        return numbering, 0

    def _append(self, db: sqlite3.Connection, known: list[int], size: int, head: Node, tip: Node) -> range:
        """Store the nodes beyond the `known` ones after the `size` stored steps. Returns their places."""

        def place_of(node: Node) -> int:
            return known[node.id] if node.id < len(known) else size + node.id - len(known)

        new, branches = self.run.nodes[len(known) :], 0
        for node in new:
            place, parent = place_of(node), place_of(node.parent) if node.parent else None
            sibling = db.execute("SELECT 1 FROM steps WHERE run = ? AND parent = ?", (self.run_id, parent)).fetchone()
            branches += parent is None or sibling is not None
            data = encode(node, parent, self.source if place and parent is None else None)
            db.execute("INSERT INTO steps VALUES (?, ?, ?, ?, ?)", (self.run_id, place, parent, data, FORMAT))
        moves, end = sum(node.parent is not None for node in new), tip.board
        standing = (place_of(head), place_of(tip), end.outcome, end.marked, time.time())
        db.execute(
            "UPDATE runs SET head = ?, tip = ?, outcome = ?, marked = ?, updated = ?,"
            " size = size + ?, moves = moves + ?, branches = branches + ? WHERE id = ?",
            (*standing, len(new), moves, branches, self.run_id),
        )
        return range(size, size + len(new))
