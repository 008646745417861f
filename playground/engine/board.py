"""A state as plain data: all that the page shows of it, also where the scenario's code is missing."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from playground.contract.goals import Explanation
from playground.contract.wording import counted
from playground.engine.authors import AuthorError, limiting_time
from playground.engine.events import Outcome
from playground.engine.injection import queued
from playground.engine.moves import Call, InjectionKind
from playground.engine.state import StageRow, State, Work
from playground.engine.verification import explain
from playground.world.record import Record
from playground.world.scene import Scene


class WorkRow(Record):
    call: Call
    label: str | None
    """The skill or plan that the call belongs to."""
    alongside: tuple[Call, ...] = ()
    """The other robots' calls in the same move."""

    def __str__(self) -> str:
        return "; ".join(map(str, (self.call, *self.alongside)))


class QueuedRow(Record):
    id: int
    what: InjectionKind
    text: str


class Tally(Record):
    """The run's running count: cubes placed where a goal counts them, and otherwise action stages passed."""

    label: str
    have: int
    interaction: int | None = None
    """The stages whose thresholds apply to the count. None where it counts stages."""
    before_change: int | None = None
    """The count that the robot had reached in this step, if a world event or a reset then changed it."""


class Board(Record):
    outcome: Outcome
    marked: bool = False
    stages: tuple[StageRow, ...]
    index: int
    hidden: bool = False
    """Whether the active stage's instruction is still to be delivered."""
    unsure: bool = False
    expected_answer: str | None = None
    goals: tuple[Explanation, ...] = ()
    """Of the stage at `index`, in the scene as it is now."""
    tally: Tally
    running: WorkRow | None = None
    held: WorkRow | None = None
    parked: tuple[WorkRow, ...] = ()
    queued: tuple[QueuedRow, ...] = ()
    faults: tuple[str, ...] = ()
    """The active faults' effects."""
    hidden_cubes: tuple[str, ...] = ()
    ungraspable_cubes: tuple[str, ...] = ()

    @property
    def why_marked(self) -> str:
        """As a clause."""
        unjudged = sum(row.cause == "unjudged" for row in self.stages)
        replies = f"{counted(unjudged, 'answer')} {'was' if unjudged == 1 else 'were'} not judged"
        skipped = "a stage was skipped or a failure passed over"
        if any(row.cause == "author" or row.status == "failed" for row in self.stages):
            return f"{skipped}, and {replies}" if unjudged else skipped
        return replies if unjudged else skipped

    @property
    def stage(self) -> StageRow | None:
        """The active stage, or the one at which the run ended. None in free play before any request."""
        return self.stages[self.index] if self.stages else None

    @property
    def active(self) -> StageRow | None:
        return self.stage if self.stage and self.stage.status == "active" else None

    @property
    def serving(self) -> list[StageRow]:
        """The active stage, and those that continue it with no new instruction."""
        if (active := self.active) is None:
            return []
        rest = self.stages[self.index + 1 :]
        return [active, *takewhile(lambda row: row.instruction is None and row.request == active.request, rest)]

    def number_of(self, stage_id: int | None) -> int | None:
        """A stage's number as people count, from 1."""
        return next((number for number, row in enumerate(self.stages, 1) if row.id == stage_id), None)


@limiting_time
def board_of(state: State, moved: Scene | None = None) -> Board:
    """`moved` is the scene as the robot's last motion left it."""
    return Board(
        outcome=state.outcome,
        marked=state.marked,
        stages=tuple(slot.row for slot in state.slots),
        index=state.index,
        hidden=state.hidden,
        unsure=state.unsure,
        expected_answer=state.expected_answer,
        goals=explain(state.slots[state.index].stage, state.scene) if state.slots else (),
        tally=_tally(state, moved),
        running=_work_row(state.running) if state.running else None,
        held=_work_row(state.held) if state.held else None,
        parked=tuple(map(_work_row, state.parked)),
        queued=tuple(QueuedRow(id=each.id, what=each.what, text=each.text) for each in queued(state)),
        faults=tuple(str(fault.describe()) for fault in state.faults),
        hidden_cubes=tuple(name for fault in state.faults for name in fault.hidden),
        ungraspable_cubes=tuple(name for fault in state.faults for name in fault.ungraspable),
    )


def _work_row(work: Work) -> WorkRow:
    return WorkRow(call=work.call, label=work.label, alongside=work.alongside)


def _tally(state: State, moved: Scene | None) -> Tally:
    row = counting_row([slot.row for slot in state.slots])
    slot = next((each for each in state.slots if each.row is row), None)
    if slot is None:
        passed = sum(each.row.kind == "action" and each.row.status == "passed" for each in state.slots)
        return Tally(label="Action stages passed", have=passed)
    count = explain(slot.stage, state.scene)[0]
    reached = count.have
    if moved is not None and moved is not state.scene:
        with suppress(AuthorError):  # The goal may need an object that only the event has brought.
            reached = explain(slot.stage, moved)[0].have
    before_change = None if reached == count.have else reached
    return Tally(label=count.text, have=count.have, interaction=slot.row.interaction, before_change=before_change)


def counting_row(rows: Sequence[StageRow]) -> StageRow | None:
    """The stage whose count the run is working on. A passing request does not displace the work that it interrupts."""
    counting = [row for row in rows if row.threshold is not None]
    begun = [row for row in counting if row.status not in ("waiting", "skipped")]
    unfinished = {row.interaction for row in counting if row.status == "waiting" and row.origin == "authored"}
    interrupted = [row for row in begun if row.origin == "authored" and row.interaction in unfinished]
    return (interrupted or begun)[-1] if begun else None
