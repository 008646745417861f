"""How far the job in hand has got. The progress line and the robot's answers both read it here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from textwrap import shorten
from typing import Literal

from playground.contract.goals import Explanation
from playground.contract.stages import BaseTaskStage
from playground.engine.authors import AuthorError
from playground.engine.board import Board, counting_row
from playground.engine.events import Status
from playground.engine.run import Node
from playground.engine.state import StageRow
from playground.engine.verification import explain
from playground.language import Quota
from playground.play.wishes import with_quota_met
from playground.world.scene import Scene
from playground.world.things import LOOSE

Standing = Literal["idle", "working", "done", "stopped", "withdrawn", "failed", "finished"]
"""`idle` is free play before any request, and `finished` the end of a run that is no clean success."""
MAX_QUOTED = 90


@dataclass(frozen=True)
class Progress:
    standing: Standing
    have: int
    total: int
    what: str
    """What is counted, such as "cubes placed"."""
    rows: tuple[StageRow, ...]
    """The job's stages."""
    counts_stages: bool

    @property
    def count(self) -> str:
        return f"{self.have} of {self.total} {self.what}"

    @property
    def marks(self) -> list[Status]:
        """One for each of the total."""
        if self.counts_stages:
            return [row.status for row in self.rows]
        now: dict[Standing, Status] = {"working": "active", "failed": "failed"}
        rest: Status = "waiting" if self.standing in now else "skipped"
        marks: list[Status] = ["passed"] * self.have
        return [*marks, now.get(self.standing, rest), *[rest] * self.total][: self.total]


def progress_of(board: Board) -> Progress:
    """In what the job's goal counts, where it has such a count, and otherwise in checkpoints."""
    standing = _standing(board)
    begun = [row for row in board.stages if row.kind == "action" and row.status not in ("waiting", "skipped")]
    current = begun[-1] if begun else None
    if rows := _counted_rows(board, current):
        have, total = max(0, board.tally.have), max(row.threshold or 0 for row in rows)
        label = "done" if ":" in board.tally.label else board.tally.label  # A heading with details counts no noun.
        return Progress(standing, have, max(have, total), label[:1].lower() + label[1:], tuple(rows), False)
    rows = [row for row in board.stages if row.origin != "completion" and row.cause not in ("replaced", "withdrawn")]
    if current and current.request is not None and not any(row.unfinished and row.request is None for row in rows):
        rows = [row for row in rows if row.request == current.request]
    have = sum(row.status == "passed" for row in rows)
    what = "checkpoint passed" if len(rows) == 1 else "checkpoints passed"
    return Progress(standing, have, len(rows), what, tuple(rows), True)


def opener_of(rows: Sequence[StageRow], stage: StageRow) -> StageRow | None:
    """The stage whose instruction `stage` serves: itself, or the one that it continues."""
    if stage.instruction:
        return stage
    earlier = [row for row in rows[: rows.index(stage)] if row.status != "skipped"]
    own = [row for row in earlier if (row.interaction, row.request) == (stage.interaction, stage.request)]
    lower = stage.threshold
    for row in reversed(own):  # A count that goes on from an earlier one belongs to its instruction.
        if lower is not None and row.name == stage.name and row.threshold is not None and row.threshold < lower:
            if row.instruction:
                return row
            lower = row.threshold
    spoken = [row for row in own if row.instruction]
    return next(iter([row for row in spoken if row.kind == "action"] or spoken), None) or next(
        (row for row in reversed(earlier) if row.instruction), None
    )


def instruction_in_force(board: Board) -> str | None:
    """The words that the current stage serves, once they have been said."""
    opener = opener_of(board.stages, board.stage) if board.stage and not board.hidden else None
    return opener.instruction if opener else None


def quoted(words: str) -> str:
    """An instruction in quotes, to name a piece of work by. A long one is cut short."""
    return f'"{shorten(words, MAX_QUOTED, placeholder="…")}"'


def task_of(node: Node) -> tuple[Quota, ...]:
    """Where the job in hand wants things, as far as its goals tell. Where its stages differ, the last one counts."""
    state, progress = node.live_state, progress_of(node.board)
    interaction = node.board.stage.interaction if node.board.stage else None
    rows = (
        [row for row in progress.rows if row.interaction == interaction]
        if progress.counts_stages
        else progress.rows[-1:]
    )
    quotas: list[Quota] = []
    for slot in reversed([slot for slot in state.slots if slot.row in rows]):
        taken = {name for quota in quotas for name in quota.items}
        quotas += [quota for quota in _quotas_of(slot.stage, state.scene) if taken.isdisjoint(quota.items)]
    return tuple(quotas)


def _standing(board: Board) -> Standing:
    if board.stage is None:
        return "idle"
    if board.outcome in ("failed", "finished"):
        return board.outcome
    if board.active:
        return "working"
    if board.stage.cause == "withdrawn":
        return "withdrawn"
    return "stopped" if any(row.cause == "stopped" for row in board.stages[board.index :]) else "done"


def _counted_rows(board: Board, current: StageRow | None) -> list[StageRow]:
    """The stages of the count in hand. None if other work has taken over, or a request counts several things."""
    counting = counting_row(board.stages)
    if counting is None:
        return []
    job = (counting.interaction, counting.request)
    rows = [row for row in board.stages if (row.interaction, row.request) == job and row.kind == "action"]
    counts = [row for row in rows if row.threshold is not None]
    if counting.request is None:
        counts = [row for row in counts if row.counts == counting.counts]
        return counts if current in rows or any(row.unfinished for row in counts) else []
    one_count = rows == counts and all((a.threshold or 0) < (b.threshold or 0) for a, b in pairwise(rows))
    return rows if one_count and current in rows else []


def _quotas_of(stage: BaseTaskStage, scene: Scene) -> Iterator[Quota]:
    """A goal that names items and a location wants them there if it holds with them there, and not without."""

    def met(place: int, trial: Scene) -> bool:
        found = _leaves(explain(stage, trial))[place : place + 1]
        return any(leaf.have >= leaf.need for leaf in found)

    try:
        for place, leaf in enumerate(_leaves(explain(stage, scene))):
            locations = [name for name in leaf.objects if name in scene.locations] or leaf.objects[-1:]
            items = tuple(name for name in leaf.objects if scene.location_of(name) and name not in locations)
            if len(locations) != 1 or not 0 < leaf.need <= len(items):
                continue
            quota = Quota(items=items, location=locations[0], count=leaf.need)
            nowhere = with_quota_met(Quota(items=items, location=LOOSE, count=len(items)), scene)
            if met(place, with_quota_met(quota, scene)) and not met(place, nowhere):
                yield quota
    except AuthorError:  # The goal needs a later scene, or was not written for these.
        return


def _leaves(explanations: Sequence[Explanation]) -> list[Explanation]:
    return [leaf for each in explanations for leaf in (_leaves(each.parts) if each.parts else [each])]
