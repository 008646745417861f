"""The state of a run at one step. Nothing in it is ever changed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, Self

from playground.contract.faults import BaseError
from playground.contract.skills import BaseSkill
from playground.contract.stages import BaseTaskStage
from playground.contract.tasks import BaseTask
from playground.contract.tools import BaseToolsAPI, Tool
from playground.contract.transitions import BaseStageEnvironmentTransition
from playground.contract.vocabulary import Vocabulary
from playground.engine.events import Efficiency, Outcome, Status
from playground.engine.log_history import LogHistory
from playground.engine.moves import Budget, Call, InjectionKind
from playground.world.record import Record
from playground.world.scene import Scene

Cause = Literal["satisfied", "stopped", "replaced", "withdrawn", "author", "unjudged"]
"""Why a stage ended without being played to its end."""
CAUSE_NOTES: dict[Cause, str] = {
    "satisfied": "already satisfied",
    "stopped": "stopped by the user",
    "replaced": "replaced by a change of plan",
    "withdrawn": "withdrawn by the user",
    "author": "skipped by the author",
    "unjudged": "not judged",
}


class Frozen:
    """Gives a frozen dataclass a `dataclasses.replace` that is quick enough for searching."""

    def but(self, **changes: Any) -> Self:
        changed = object.__new__(type(self))
        vars(changed).update(vars(self), **changes)
        return changed


class StageRow(Record):
    """A stage as plain data: what was declared, and how it is going."""

    id: int
    name: str
    description: str
    title: str = ""
    """Its goal in a few words, such as "2 cubes placed". Empty unless it has a count, or just one goal."""
    instruction: str | None
    kind: Literal["action", "question", "reply"]
    """A `question` is judged. Any `reply` passes."""
    origin: Literal["authored", "completion", "injected"]
    interaction: int
    """Linked stages share this number."""
    request: int | None = None
    """The id of the injection that added it."""
    interrupts: bool = False
    """Whether its instruction arrives as an interruption."""
    resets: bool = False
    has_event: bool = False
    """Whether a transition runs on entry."""
    has_fault: bool = False
    """Whether a fault was injected into it."""
    threshold: int | None = None
    """The cumulative count that it needs, if its goal is such a count."""
    target: int | None
    limit: int
    raised: bool = False
    """Whether an injection raised its budget."""
    status: Status = "waiting"
    efficiency: Efficiency | None = None
    calls: int = 0
    forgiven: int = 0
    cause: Cause | None = None
    note: str = ""
    """For people. Code goes by `status` and `cause`."""

    @property
    def counts(self) -> str:
        """What its threshold counts, to tell one interaction's counts apart. Empty for the scene's own noun."""
        return self.title.partition(" × ")[2]

    @property
    def unfinished(self) -> bool:
        return self.status in ("waiting", "active")

    @property
    def left_out(self) -> bool:
        """Whether the user's words took it out of the run."""
        return self.cause in ("stopped", "replaced", "withdrawn")

    @property
    def effective_calls(self) -> int:
        return self.calls - self.forgiven


@dataclass(frozen=True)
class Slot(Frozen):
    """A stage's place in a run."""

    row: StageRow
    stage: BaseTaskStage
    extras: tuple[tuple[int, BaseStageEnvironmentTransition | BaseError], ...] = ()
    """Injected transitions and faults, each with its injection's id."""

    def with_row(self, **changes: Any) -> Self:
        return self.but(row=self.row.but(**changes))


@dataclass(frozen=True)
class Work(Frozen):
    """A call that is yet to be made, and the skill or plan that goes on after it."""

    id: int
    call: Call
    skill: BaseSkill | None = None
    label: str | None = None
    calls_made: int = 0
    alongside: tuple[Call, ...] = ()
    """The other robots' calls in the same move."""


@dataclass(frozen=True)
class Injection(Frozen):
    """What an injection changed, so that it can be withdrawn."""

    id: int
    what: InjectionKind
    text: str
    anchor: int
    """The id of the stage with which it takes effect."""
    added: tuple[int, ...] = ()
    skipped: tuple[int, ...] = ()
    budgets_before: tuple[tuple[Budget, bool], ...] = ()
    """Each budget that it raised, and whether that had been raised before."""


@dataclass(frozen=True)
class Setup(Frozen):
    """What stays the same through a run."""

    seed: int
    faults_on: bool
    free_play: bool
    scene: Scene
    """The starting scene, which a reset restores."""
    tools_class: type[BaseToolsAPI]
    tools: Mapping[str, Tool]
    """Those that the agent may call."""
    all_tools: Mapping[str, Tool]
    """With those that a skill hides."""
    skills: Mapping[str, type[BaseSkill]]
    vocabulary: Vocabulary
    memory: Any
    task: BaseTask
    """To be asked, and never changed. Its stages are the author's, not the run's."""

    @property
    def detection_tools(self) -> list[str]:
        return [name for name, tool in self.tools.items() if tool.is_detection]


@dataclass(frozen=True)
class State(Frozen):
    setup: Setup
    scene: Scene
    slots: tuple[Slot, ...]
    attributes: Mapping[str, Any] = field(default_factory=dict)
    index: int = 0
    """The active stage's place in `slots`. Once the run has ended, where it ended."""
    outcome: Outcome = "running"
    steps: int = 0
    next_id: int = 0
    """The id of the next stage, work or injection."""

    hidden: bool = False
    """Whether the active stage's instruction is still to be delivered."""
    expected_answer: str | None = None
    unsure: bool = False
    """Whether a reply waits for a person's verdict."""
    goals_hold_since: int | None = None
    faults: tuple[BaseError, ...] = ()
    stage_log: LogHistory = field(default_factory=LogHistory)
    full_log: LogHistory = field(default_factory=LogHistory)

    running: Work | None = None
    held: Work | None = None
    parked: tuple[Work, ...] = ()
    """Newest first."""
    injections: tuple[Injection, ...] = ()
    marked: bool = False
    """Whether a stage was skipped, a reply left unjudged, or a failure passed over."""

    @property
    def active(self) -> Slot | None:
        """The active stage, or None if no stage is left."""
        if self.slots and self.slots[self.index].row.status == "active":
            return self.slots[self.index]
        return None

    @property
    def work(self) -> list[Work]:
        """All that the robot has in hand, in the order in which `cancel` drops it."""
        return [each for each in (self.held, self.running, *self.parked) if each]

    @property
    def visible_scene(self) -> Scene:
        return without_hidden(self.scene, self.faults)

    def index_of(self, stage_id: int) -> int | None:
        return next((index for index, slot in enumerate(self.slots) if slot.row.id == stage_id), None)

    def with_slot(self, index: int, slot: Slot) -> Self:
        return self.but(slots=(*self.slots[:index], slot, *self.slots[index + 1 :]))


def without_hidden(scene: Scene, faults: tuple[BaseError, ...]) -> Scene:
    """The scene that tools see. An item in a gripper is always known."""
    hidden = [name for fault in faults for name in fault.hidden]
    if not hidden:
        return scene
    grippers = scene.grippers
    return scene.but(items=tuple(item for item in scene.items if item.name not in hidden or item.location in grippers))
