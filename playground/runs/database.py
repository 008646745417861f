"""The store's SQLite file: its tables, its format number, and its failures in words."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from playground.contract.errors import ScenarioError
from playground.runs.formats import FORMAT

APPLICATION_ID = int.from_bytes(b"ScPl")
FILE_NAME = "runs.sqlite"
PATIENCE = 5.0
"""Seconds to wait for another writer."""

_TABLES = (
    """CREATE TABLE runs (
        id TEXT PRIMARY KEY,
        numbering TEXT NOT NULL,  -- changes if the steps are written afresh, and so get other places
        name TEXT NOT NULL,
        source TEXT NOT NULL,
        specs TEXT NOT NULL,
        evaluation TEXT,
        head INTEGER NOT NULL DEFAULT 0,
        outcome TEXT NOT NULL DEFAULT 'running',
        marked INTEGER NOT NULL DEFAULT 0,
        size INTEGER NOT NULL DEFAULT 0,  -- its rows in `steps`
        moves INTEGER NOT NULL DEFAULT 0,
        branches INTEGER NOT NULL DEFAULT 0,
        updated REAL NOT NULL DEFAULT 0)""",
    "CREATE INDEX runs_by_evaluation ON runs (evaluation, updated)",
    """CREATE TABLE steps (
        run TEXT NOT NULL, place INTEGER NOT NULL, parent INTEGER, data TEXT NOT NULL, PRIMARY KEY (run, place))""",
    "CREATE INDEX steps_by_parent ON steps (run, parent)",
    "CREATE TABLE deleted_runs (id TEXT PRIMARY KEY)",
    "CREATE TABLE documents (kind TEXT NOT NULL, key TEXT NOT NULL, data TEXT NOT NULL, PRIMARY KEY (kind, key))",
)
"""As in format 1. A new store is made from these, and then upgraded like any other."""
_UPGRADES = {
    1: (
        "ALTER TABLE steps ADD COLUMN format INTEGER NOT NULL DEFAULT 1",
        "ALTER TABLE runs ADD COLUMN tip INTEGER",  # The end of the chosen branch, whose outcome the row holds.
    )
}
"""From each format to the next. No step is rewritten: it keeps its own format, and is upgraded when it is read."""

_DAMAGED = f"is damaged. Move {FILE_NAME} out of the data folder to start a new one"
_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program",
    sqlite3.SQLITE_LOCKED: "is locked by another program",
    sqlite3.SQLITE_READONLY: "is read-only",
    sqlite3.SQLITE_FULL: "is on a disk that is full",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check the data folder's permissions, or set PLAYGROUND_HOME",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


class StoreError(ScenarioError):
    """The store cannot be read or written, or does not hold what was asked for."""


def data_folder() -> Path:
    """`PLAYGROUND_HOME`, or else this system's usual place for a user's data."""
    if home := os.environ.get("PLAYGROUND_HOME"):
        return Path(home).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("scenario-playground", appauthor=False)


@contextmanager
def transaction(path: Path, *, write: bool = False, patience: float = PATIENCE) -> Iterator[sqlite3.Connection]:
    """All or nothing, on a connection of its own.

    So threads and forked processes share nothing, and a file that was moved or mended is noticed at once. A store of
    an earlier format is read as it is, and upgraded as part of the first write.
    """
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=patience, isolation_level=None)) as db:
            db.row_factory = sqlite3.Row
            if _is_blank(db):
                _set_up(db, patience)
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            if write:
                _upgrade(db)
            yield db
            db.execute("COMMIT")
    except sqlite3.Error as error:
        cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, f"cannot be used: {error}")
        raise StoreError(f"The store of runs {cause}.") from error
    except OSError as error:
        raise StoreError(f"The data folder cannot be used: {error.strerror}. Set PLAYGROUND_HOME.") from error
    except UnicodeEncodeError as error:
        raise StoreError("The store of runs takes only names and keys that are valid Unicode.") from error


def _is_blank(db: sqlite3.Connection) -> bool:
    """Raises, before anything is changed, if the file is another program's or a later release's."""
    application, version, tables = db.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if (application, version, tables) == (0, 0, 0):
        return True
    if application != APPLICATION_ID:
        raise StoreError(f"{FILE_NAME} in the data folder is another program's. Move it, or set PLAYGROUND_HOME.")
    if version > FORMAT:
        raise StoreError(
            f"The store of runs has format {version}, which is newer than this release reads ({FORMAT}). "
            "Upgrade Scenario Playground, or set PLAYGROUND_HOME to another folder."
        )
    return False


def _upgrade(db: sqlite3.Connection) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    for earlier in range(version, FORMAT):
        for statement in (*_UPGRADES.get(earlier, ()), f"PRAGMA user_version = {earlier + 1}"):
            db.execute(statement)


def _set_up(db: sqlite3.Connection, patience: float) -> None:
    deadline = time.monotonic() + patience
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:  # SQLite does not wait here for another process doing the same.
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    db.execute("BEGIN IMMEDIATE")
    if _is_blank(db):
        for statement in (*_TABLES, f"PRAGMA application_id = {APPLICATION_ID}", "PRAGMA user_version = 1"):
            db.execute(statement)
        _upgrade(db)
    db.execute("COMMIT")
