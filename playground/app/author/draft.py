"""A scenario being written: its text and its data, kept in step, with undo."""

import secrets
from dataclasses import dataclass, field
from typing import Any

from playground.app.author.declarations import Entry
from playground.app.author.edits import Data, Path, in_file_order, moved, put
from playground.app.author.outline import with_comments
from playground.catalog import Source
from playground.catalog.files import MAX_BYTES, MAX_STAGES, ScenarioFileError, read_scenario, to_yaml
from playground.catalog.scenario_file import FORMAT, format_for
from playground.contract.errors import ScenarioError
from playground.contract.specs import Spec
from playground.world.record import Record

MAX_UNDO = 100
MAX_TEXT = 2 * MAX_BYTES
"""Characters. Text that is somewhat too long for a file is still kept, so that it can be cut down."""
UNTITLED = "Untitled scenario"


def new_key() -> str:
    return secrets.token_hex(5)


class Version(Record):
    text: str
    data: Data
    """What the text says, or last said while it could be read."""
    problem: str = ""
    """Why the text cannot be read."""
    line: int = 0
    readable_text: str = ""
    """The text of `data`, while there is a problem. Empty if the text could never be read."""

    @classmethod
    def of(cls, data: Data) -> "Version":
        return cls(text=to_yaml(data), data=data)

    def retyped(self, text: str) -> "Version":
        try:
            return Version(text=text, data=read_scenario(text))
        except ScenarioFileError as error:
            readable = self.readable_text if self.problem else self.text
            return self.but(text=text, problem=error.problem, line=error.line, readable_text=readable)

    @property
    def name(self) -> str:
        return str(self.data.get("name") or "").strip() or UNTITLED

    @property
    def stages(self) -> list[Spec]:
        return list(self.data.get("stages", []))


@dataclass
class Draft:
    version: Version
    seed: int = 1
    faults: bool = False
    notes: tuple[str, ...] = ()
    """What the author should know about how it came to be, such as what a run's stages could not carry."""
    chosen: int | None = None
    """The stage in the form, or None for the scene."""
    key: str = field(default_factory=new_key)
    saved: Version | None = None
    """What the store held when this was last saved or loaded."""
    past: list[Version] = field(default_factory=list)
    future: list[Version] = field(default_factory=list)
    entry: Entry | None = None
    """The item, place or kind in the scene's form."""
    _last_edit: object = None

    @property
    def source(self) -> Source:
        return Source(scenario=self.version.data, seed=self.seed, faults=self.faults)

    def type(self, text: str) -> None:
        """Take the text as it is. If it cannot be read, the data stays as it was."""
        if len(text) > MAX_TEXT:
            raise ScenarioError(f"That text was not taken: a scenario file has at most {MAX_BYTES:,} bytes.")
        lines, before = text.split("\n"), self.version.text.split("\n")
        changed = [number for number, pair in enumerate(zip(lines, before, strict=False)) if pair[0] != pair[1]]
        within_a_line = len(lines) == len(before) and len(changed) == 1
        self._become(self.version.retyped(text), changed[0] if within_a_line else None)

    def reread(self) -> None:
        """Try unreadable text again: the class that it names may have been loaded since."""
        if self.version.problem:
            self.version = self.version.retyped(self.version.text)
            self.choose(self.chosen)

    def revert(self) -> None:
        """Go back to the last text that could be read."""
        if self.version.problem and self.version.readable_text:
            self._become(Version(text=self.version.readable_text, data=self.version.data))

    def set(self, path: Path, value: Any, *, typing: bool = False) -> None:
        """Change one value. While `typing` in one field, the changes are undone as one."""
        try:
            data = put(self.version.data, path, value)
        except IndexError:
            raise ScenarioError("That part of the scenario is no longer there.") from None
        self._rewrite(data, path if typing else None)

    def choose(self, index: int | None) -> None:
        count = len(self.version.stages)
        self.chosen = max(0, min(index, count - 1)) if count and index is not None else None

    def add_stage(self, spec: Spec) -> None:
        """After the chosen stage, or else at the end."""
        stages = self.version.stages
        if len(stages) >= MAX_STAGES:
            raise ScenarioError(f"A scenario has at most {MAX_STAGES} stages.")
        place = len(stages) if self.chosen is None else self.chosen + 1
        self._arrange([*range(place), None, *range(place, len(stages))], spec)
        self.choose(place)

    def duplicate_stage(self) -> None:
        if self.chosen is not None:
            self.add_stage(self.version.stages[self.chosen])

    def move_stage(self, by: int) -> None:
        order = range(len(self.version.stages))
        if self.chosen is not None and (to := self.chosen + by) in order:
            self._arrange(moved(order, self.chosen, to))
            self.choose(to)

    def delete_stage(self) -> None:
        self._arrange([index for index in range(len(self.version.stages)) if index != self.chosen])

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def _travel(self, to: list[Version], behind: list[Version]) -> None:
        if to:
            behind.append(self.version)
            self.version, self._last_edit = to.pop(), None
            self.choose(self.chosen)

    def _arrange(self, order: list[int | None], new: Spec | None = None) -> None:
        """`order` lists the old stages' indices, with None where the new stage goes."""
        old = self.version.stages
        stages = [new if index is None else old[index] for index in order]
        self._rewrite(self.version.data | {"stages": stages}, order=order)

    def _rewrite(self, data: Data, edit: Path | None = None, order: list[int | None] | None = None) -> None:
        if self.version.problem:
            raise ScenarioError("The forms wait until the text can be read, so that nothing you typed is overwritten.")
        if data != self.version.data:
            indices = range(len(self.version.stages)) if order is None else order
            places = {old: new for new, old in enumerate(indices) if old is not None}
            if (needed := format_for(data.get("scene", {}))) > data.get("format", FORMAT):
                data = data | {"format": needed}
            data = in_file_order(data)
            self._become(Version(text=with_comments(to_yaml(data), self.version.text, places), data=data), edit)

    def _become(self, version: Version, edit: object = None) -> None:
        if version == self.version:
            return
        if edit is None or edit != self._last_edit:
            self.past = [*self.past, self.version][-MAX_UNDO:]
        self.version, self.future, self._last_edit = version, [], edit
        self.choose(self.chosen)
