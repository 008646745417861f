"""The user's saved runs and small documents. Any thread or process may use one store at the same time."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from playground.catalog import Catalog
from playground.catalog.source import Source
from playground.engine.events import Outcome
from playground.engine.run import Run
from playground.runs import runfile
from playground.runs.database import FILE_NAME, PATIENCE, StoreError, data_folder, transaction
from playground.runs.formats.base import DamagedError, to_json
from playground.runs.formats.moves import StoredSource
from playground.runs.recorder import Recorder, tidy_name
from playground.runs.reopening import reopen
from playground.runs.saved import SavedRun
from playground.runs.steps import decode, encode_all
from playground.world.record import Record


class RunSummary(Record):
    id: str
    name: str
    scenario: str
    """The preset, or the name in a scenario file."""
    seed: int
    outcome: Outcome
    """At the end of the chosen branch, as is `marked`."""
    marked: bool
    steps: int
    """The moves made, on all branches."""
    branches: int
    updated: datetime
    evaluation: str | None


class Store:
    """Touches no file until it is used. Its methods raise StoreError, but for `create`, which writes nothing."""

    def __init__(self, folder: Path | None = None) -> None:
        self.path = (folder or data_folder()) / FILE_NAME

    def create(self, source: Source, run: Run, name: str, evaluation: str | None = None, specs: Any = None) -> Recorder:
        """`specs`, from `Catalog.specs`, go into the run's file when it is exported."""
        return Recorder(path=self.path, source=source, run=run, name=name, specs=specs, evaluation=evaluation)

    def open(self, run_id: str, catalog: Catalog, step: str | None = None) -> tuple[SavedRun, Recorder]:
        """The run at the step and on the branch that the key `step` names, or else where it was last left."""
        row, header, stored = self._read(run_id)
        places = list(range(len(stored.nodes)))
        by_key, (head, _, tip) = {str(place): place for place in places}, (step or "").partition("-")
        header = header.but(head=by_key.get(head, header.head), tip=by_key.get(tip, header.tip))
        saved = reopen(runfile.RunFile(header, stored).as_recorded(), catalog)
        recorder = self.create(saved.source, saved.run, saved.name, row["evaluation"], header.specs)
        recorder.run_id, recorder.numbering, recorder.places = run_id, row["numbering"], places
        return saved, recorder

    def list(self, evaluation: str | None = None, *, everything: bool = False) -> Sequence[RunSummary]:
        """Newest first: the runs of one evaluation or of `CHECKS`, or else people's own, or `everything`."""
        rewound = "EXISTS (SELECT 1 FROM steps WHERE run = runs.id AND parent = runs.head) AS rewound"
        with transaction(self.path) as db, _undamaged():
            where, values = ("", ()) if everything else ("WHERE evaluation IS ?", (evaluation,))
            rows = db.execute(f"SELECT *, {rewound} FROM runs {where} ORDER BY updated DESC", values)
            listed = [(_summary(row), row["rewound"] and dict(row).get("tip") is None) for row in rows]
        return [self._at_its_tip(summary) if at_head else summary for summary, at_head in listed]

    def rename(self, run_id: str, name: str) -> None:
        if not (name := tidy_name(name)):
            raise StoreError("A run's name needs some text.")
        with transaction(self.path, write=True) as db:
            if not db.execute("UPDATE runs SET name = ? WHERE id = ?", (name, run_id)).rowcount:
                raise _no_such_run(run_id)

    def delete(self, run_id: str) -> None:
        """Deleting a run that is not there is no error. A tab that still plays it is told so."""
        with transaction(self.path, write=True) as db:
            db.execute("DELETE FROM steps WHERE run = ?", (run_id,))
            if db.execute("DELETE FROM runs WHERE id = ?", (run_id,)).rowcount:
                db.execute("INSERT OR IGNORE INTO deleted_runs VALUES (?)", (run_id,))

    def import_file(self, data: bytes, evaluation: str | None = None) -> str:
        """Store a run file, or an episode of `evaluation`, as a new run. Returns its id. Raises RunFileError too."""
        file = runfile.parse(data)
        header = file.header
        name = tidy_name(header.name) or scenario_name(header.source)
        recorder = self.create(header.source, file.run, name, evaluation, header.specs)
        recorded = file.as_recorded()
        recorder.commit(recorded.head, PATIENCE, recorded.chosen)
        return recorder.run_id

    def export_file(self, run_id: str) -> bytes:
        _, header, run = self._read(run_id)
        return runfile.assemble(header, encode_all(run))

    def put_document(self, kind: str, key: str, data: Any) -> None:
        """Keep any JSON data, such as a draft or a lesson's progress, in place of what `key` held."""
        with transaction(self.path, write=True) as db:
            db.execute("INSERT OR REPLACE INTO documents VALUES (?, ?, ?)", (kind, key, to_json(data)))

    def get_document(self, kind: str, key: str) -> Any:
        """None if there is none."""
        with transaction(self.path) as db, _undamaged():
            row = db.execute("SELECT data FROM documents WHERE kind = ? AND key = ?", (kind, key)).fetchone()
            return json.loads(row["data"]) if row else None

    def documents(self, kind: str) -> dict[str, Any]:
        """By key, with the one last written at the end."""
        with transaction(self.path) as db, _undamaged():
            rows = db.execute("SELECT key, data FROM documents WHERE kind = ? ORDER BY rowid", (kind,))
            return {row["key"]: json.loads(row["data"]) for row in rows}

    def delete_document(self, kind: str, key: str) -> None:
        with transaction(self.path, write=True) as db:
            db.execute("DELETE FROM documents WHERE kind = ? AND key = ?", (kind, key))

    def _at_its_tip(self, summary: RunSummary) -> RunSummary:
        """Format 1 kept the outcome at the step in view, so that of a rewound run has to be read from its steps."""
        with suppress(StoreError):  # One damaged run must not hide the list.
            _, header, run = self._read(summary.id)
            board = run.newest_leaf(run.nodes[header.head]).board
            return summary.but(outcome=board.outcome, marked=board.marked)
        return summary

    def _read(self, run_id: str) -> tuple[sqlite3.Row, runfile.Header, Run]:
        with transaction(self.path) as db:
            row = db.execute("SELECT * FROM runs WHERE id = ?", (run_id,)).fetchone()
            if row is None:
                raise _no_such_run(run_id)
            steps = list(map(dict, db.execute("SELECT * FROM steps WHERE run = ? ORDER BY place", [run_id])))
        with _undamaged():
            header, run = _header(row), decode((step.get("format", 1), json.loads(step["data"])) for step in steps)
            runfile.check_places(header, len(steps))
        return row, header, run


def scenario_name(source: Source) -> str:
    return tidy_name(source.name)


def _header(row: sqlite3.Row) -> runfile.Header:
    source = StoredSource.read(json.loads(row["source"]), Source)
    specs, tip = json.loads(row["specs"]), dict(row).get("tip")
    return runfile.Header(name=row["name"], source=source, specs=specs, head=row["head"], tip=tip)


def _summary(row: sqlite3.Row) -> RunSummary:
    source = StoredSource.read(json.loads(row["source"]), Source)
    return RunSummary(
        **{column: row[column] for column in ("id", "name", "outcome", "marked", "branches", "evaluation")},
        scenario=scenario_name(source),
        seed=source.seed,
        steps=row["moves"],
        updated=datetime.fromtimestamp(row["updated"], UTC),
    )


def _no_such_run(run_id: str) -> StoreError:
    return StoreError(f'There is no saved run "{run_id:.40}". It may have been deleted.')


@contextmanager
def _undamaged() -> Iterator[None]:
    try:
        yield
    except (ValueError, RecursionError) as error:
        cause = error if isinstance(error, DamagedError) else "it cannot be read"
        raise StoreError(f"An entry in the store of runs is damaged: {cause}.") from error
