"""A run as one JSON file, with a line for each step. Reading one never imports or runs anything."""

import json
import os
import secrets
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from playground.catalog import Catalog
from playground.catalog.source import Source
from playground.contract.errors import ScenarioError
from playground.engine.run import Node, Run
from playground.runs.formats import FORMAT
from playground.runs.formats.base import DamagedError, first_mistake, to_json
from playground.runs.formats.steps import KIND, StoredHeader
from playground.runs.reopening import reopen
from playground.runs.saved import SavedRun
from playground.runs.steps import decode, encode_all
from playground.runs.validation import RunValidator
from playground.world.record import Record

MAX_BYTES = 32 * 2**20
MAX_STEPS = 20_000
MAX_STAGES = 1_000
MAX_DEPTH = 128
"""Of lists and mappings inside each other."""
MAX_BRACKETS = 2_000_000
"""More than a real run of the largest size holds. Counting them is far quicker than parsing them."""


class RunFileError(ScenarioError):
    """A run file cannot be read or written."""


class Header(Record):
    """All of a run file but its steps."""

    name: str
    source: Source
    specs: Any = None
    """The stages as they were declared, for a reader who lacks the scenario's code."""
    head: int
    """The place of the step at which the run opens."""
    tip: int | None = None
    """The place of the chosen branch's last step. Format 1 has none."""


@dataclass(frozen=True)
class RunFile:
    header: Header
    run: Run
    """For viewing only."""

    def as_recorded(self) -> SavedRun:
        header, nodes = self.header, self.run.nodes
        chosen = None if header.tip is None else nodes[header.tip]
        return SavedRun(header.source, self.run, nodes[header.head], header.name, chosen=chosen)


def dump_run(source: Source, run: Run, head: Node, name: str = "", specs: Any = None, tip: Node | None = None) -> bytes:
    """`tip` chooses among the branches that go on from `head`. Without it, the newest is taken."""
    header = Header(name=name, source=source, specs=specs, head=head.id, tip=run.branch_end(head, tip).id)
    return assemble(header, encode_all(run))


def load_run(data: bytes, catalog: Catalog) -> SavedRun:
    """Raises RunFileError. Missing or changed code is no error: see `SavedRun.problem`."""
    return reopen(parse(data).as_recorded(), catalog)


def assemble(header: Header, steps: Sequence[str]) -> bytes:
    lines = ",\n".join(steps)
    opening = to_json({"format": FORMAT, "kind": KIND} | StoredHeader.model_validate(header).model_dump())
    data = f'{opening.removesuffix("}")},"steps":[\n{lines}\n]}}\n'.encode()
    if len(data) > MAX_BYTES or len(steps) > MAX_STEPS:
        raise RunFileError(f"This run does not fit a run file: {MAX_BYTES >> 20} MB and {MAX_STEPS:,} steps at most.")
    return data


def parse(data: bytes) -> RunFile:
    content = _content_of(data)
    steps, format, _ = content.pop("steps", None), content.pop("format"), content.pop("kind")
    try:
        header = StoredHeader.read(content, Header)
        _check_size(steps, header)
        run = decode(((format, step) for step in steps), RunValidator())
    except ValidationError as error:
        raise RunFileError(f"This run file is damaged: {first_mistake(error)}.") from None
    except DamagedError as error:
        raise RunFileError(f"This run file is damaged: {error}.") from None
    return RunFile(header, run)


def read_file(path: Path) -> bytes:
    """No more of the file than it takes to see that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise RunFileError(f"cannot read {path}: {error.strerror}.") from None


def write_file(path: Path, data: bytes) -> None:
    """Replace the file whole, or leave it as it was."""
    if "\0" in str(path):
        raise RunFileError("a file's name cannot hold a null character.")
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        raise RunFileError(f"cannot write {path}: it is not an ordinary file.")
    draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            try:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
                file.close()
                if target.exists():
                    shutil.copymode(target, draft)
                draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise RunFileError(f"cannot write {path}: {error.strerror}.") from None


def _content_of(data: bytes) -> dict[str, Any]:
    content = _parsed(data)
    if not isinstance(content, dict) or "format" not in content:
        raise RunFileError("This is not a run file: it has no format number.")
    number = content["format"]
    if type(number) is not int or number < 1:
        raise RunFileError(f"This is not a run file: its format is {number!a:.20}, and not a number from 1.")
    if content.get("kind") != KIND:
        hint = " It looks like a scenario file." if "stages" in content else ""
        raise RunFileError(f'This is not a run file: its "kind" is not "{KIND}".{hint}')
    if number > FORMAT:
        raise RunFileError(
            f"This run file has format {number!a:.20}, which is newer than this release reads ({FORMAT}). "
            "Upgrade Scenario Playground to open it."
        )
    return content


def _parsed(data: bytes) -> Any:
    if len(data) > MAX_BYTES or data.count(b"[") + data.count(b"{") > MAX_BRACKETS:
        raise RunFileError(
            f"This file is too large for a run file: {MAX_BYTES >> 20} MB and {MAX_BRACKETS:,} brackets at most."
        )
    if not data.strip():
        raise RunFileError("This is not a run file: it is empty.")
    try:
        content = json.loads(data)  # It tells UTF-8, UTF-16 and UTF-32 apart, with or without a byte order mark.
        if _depth_fits(content):
            return content
    except RecursionError:
        pass
    except ValueError as error:
        if KIND.encode() not in data[:2000].replace(b"\0", b""):
            raise RunFileError("This is not a run file: it is not JSON, or it is cut short.") from None
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise RunFileError(f"This run file is cut short or damaged{where}. Export it again.") from None
    raise RunFileError(f"This file is nested too deeply for a run file: {MAX_DEPTH} levels at most.")


def _depth_fits(content: Any) -> bool:
    level: list[Any] = [[content]]
    for _ in range(MAX_DEPTH + 1):
        level = [
            item
            for holder in level
            for item in (holder.values() if isinstance(holder, dict) else holder)
            if isinstance(item, (dict, list))
        ]
    return not level


def check_places(header: Header, size: int) -> None:
    """Raises DamagedError unless the header points at steps that a run of that size has."""
    for name, place in (("head", header.head), ("tip", header.tip or 0)):
        if not 0 <= place < size:
            raise DamagedError(f"its {name} is not one of its steps")


def _check_size(steps: Any, header: Header) -> None:
    if not isinstance(steps, list) or not steps:
        raise DamagedError("it has no steps")
    if len(steps) > MAX_STEPS:
        raise DamagedError(f"it has more than {MAX_STEPS:,} steps")
    check_places(header, len(steps))
    for place, step in enumerate(steps):
        count = step.get("stage_count") if isinstance(step, dict) else None
        if type(count) is not int or count > MAX_STAGES:
            raise DamagedError(f"step {place} has no count of its stages, up to {MAX_STAGES:,}")
