"""Writing a run's injections into its stages' arguments, and saying what those cannot carry."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from playground.app.author.review import build
from playground.catalog.files import scenario_of
from playground.contract.arguments import parameters_of
from playground.contract.errors import ScenarioError
from playground.contract.faults import BaseError
from playground.contract.specs import Spec
from playground.contract.stages import BaseTaskStage
from playground.contract.tasks import BaseTask
from playground.engine.events import Injected, Withdrawn
from playground.engine.moves import Inject
from playground.engine.run import Node
from playground.engine.state import Slot


def spec_of(task: BaseTask, stage: BaseTaskStage, notes: list[str]) -> Spec | None:
    """The stage as a file writes it. If it cannot be saved, a note says so."""
    try:
        spec: Spec = scenario_of(task, [stage])["stages"][0]
    except ScenarioError as error:
        if (note := f"Each {type(stage).__name__} is left out. {error}") not in notes:
            notes.append(note)
        return None
    return spec


def as_played(task: BaseTask, head: Node) -> tuple[list[Spec], list[str]]:
    """The specs of the run's stages, and a note on each thing that they do not carry."""
    assert head.state
    slots, injections = head.state.slots, _injections(head)
    # A slot's own stage has been prepared and played, so each is taken afresh from where it came from.
    origins: dict[int | None, Iterator[BaseTaskStage]] = {None: iter(task.stages)}
    for number, move in injections.items():
        if move.what not in ("event", "fault"):
            origins[number] = iter([build(spec, task.get_environment()) for spec in move.specs])

    specs: list[Spec] = []
    notes: list[str] = []
    implied = None
    for place, slot in enumerate(slots):
        stage = slot.stage if slot.row.origin == "completion" else next(origins[slot.row.request], slot.stage)
        if slot.row.left_out or (slot is implied and not slot.extras and not slot.row.raised):
            continue
        if not (spec := spec_of(task, stage, notes)):
            continue
        carrier = _Carrier(task, stage, spec, f"Stage {len(specs) + 1} ({slot.row.name})", notes)
        carrier.take_over(slot)
        if _rejoins(slots, place):
            notes.append(
                f"{carrier.label}: it now joins the request before it. In the run it went back to its own "
                "interaction, which a file cannot say."
            )
        if slot is implied:
            continue
        if stage.stage_input.flag_answer_to_user:
            follower = slots[place + 1]
            in_place = follower.row.id == slot.row.id + 1 and not follower.row.left_out
            if in_place or not carrier.drop_answer():
                implied = next((each for each in slots if each.row.id == slot.row.id + 1), None)
        specs.append(carrier.spec)

    attached = {number for slot in slots if not slot.row.left_out for number, _ in slot.extras}
    for number, move in injections.items():
        if move.what in ("event", "fault") and number not in attached:
            notes.append(f'The {move.what} "{move.text}" is left out: it belongs to no stage that remains.')
    if task.free_play and head.depth:
        notes.append("Moves made outside any stage are not part of a scenario: it begins with the starting scene.")
    return specs, notes


def _rejoins(slots: Sequence[Slot], place: int) -> bool:
    """Whether a stage takes up an interaction again, after an unlinked request has split it."""
    earlier = [slot.row.interaction for slot in slots[:place] if not slot.row.left_out]
    return slots[place].row.interaction in earlier and slots[place].row.interaction != earlier[-1]


def _injections(head: Node) -> dict[int, Inject]:
    """By id, as last revised, and without those that were withdrawn before they began."""
    found: dict[int, Inject] = {}
    for node in head.path():
        for event in node.events:
            if isinstance(event, Injected) and isinstance(node.move, Inject):
                played = sum(row.request == event.injection and row.status == "passed" for row in node.board.stages)
                kept = found[event.injection].specs[:played] if played else ()
                found[event.injection] = node.move.but(specs=(*kept, *node.move.specs))
            elif isinstance(event, Withdrawn) and all(row.request != event.injection for row in node.board.stages):
                del found[event.injection]
    return found


@dataclass
class _Carrier:
    """A stage's spec, changed only where building it again shows that the constructor took the change."""

    task: BaseTask
    stage: BaseTaskStage
    spec: Spec
    label: str
    notes: list[str]

    def take_over(self, slot: Slot) -> None:
        if slot.row.raised:
            self._budget(slot.row.target, slot.row.limit)
        for _, extra in slot.extras:
            try:
                spec = extra.to_spec()
            except ScenarioError as error:
                self._note(f"an injection is left out. {error}")
            else:
                self._fault(spec, extra) if isinstance(extra, BaseError) else self._transition(spec, type(extra))

    def drop_answer(self) -> bool:
        """Clear the answer flag and the reset, as the completion answer came later in the run, or never."""
        if not self._switch_off(lambda stage: stage.stage_input.flag_answer_to_user):
            self._note("its completion answer follows it at once, unlike in the run: no argument clears its flag.")
            return False
        if not self._switch_off(lambda stage: stage.global_parameters.reset_at_end):
            self._note("it resets the scene earlier than in the run: no argument clears its reset.")
        return True

    def _budget(self, target: int | None, limit: int) -> None:
        self._try({"max_tool_calls": limit}, lambda stage: stage.max_tool_calls == limit)
        self._try({"target_tool_calls": target}, lambda stage: stage.target_tool_calls == target)
        if (self.stage.target_tool_calls, self.stage.max_tool_calls) != (target, limit):
            self._note(
                f"the run raised its budget to a target of {target} and a limit of {limit}. Its constructor cannot "
                f"carry that, so it has {self.stage.target_tool_calls} and {self.stage.max_tool_calls}."
            )

    def _transition(self, spec: Spec, cls: type) -> None:
        if self.stage.entry_transition:
            self._note(f"the injected event {cls.__name__} is left out: a stage has only one entry transition.")
        elif not self._try({"entry_transition": spec}, lambda stage: isinstance(stage.entry_transition, cls)):
            self._note(f"the injected event {cls.__name__} is left out: its constructor takes no entry_transition.")

    def _fault(self, spec: Spec, fault: BaseError) -> None:
        faults = [*self.spec["arguments"].get("faults", []), spec]
        if self._try({"faults": faults}, lambda stage: len(stage.error_parameters.possible_errors) >= len(faults)):
            self._note(f"it now declares {fault.name}. With faults on, one of a stage's faults is drawn as it begins.")
        else:
            self._note(f"the injected fault {fault.name} is left out: its constructor cannot take it.")

    def _switch_off(self, is_on: Callable[[BaseTaskStage], bool]) -> bool:
        """Classes name such a switch as they like, so each that is on is tried."""
        values = {each.name: each.default for each in parameters_of(type(self.stage))} | self.spec["arguments"]
        switches = [name for name, value in values.items() if value is True]
        return not is_on(self.stage) or any(self._try({name: False}, lambda new: not is_on(new)) for name in switches)

    def _try(self, arguments: dict[str, Any], took: Callable[[BaseTaskStage], bool]) -> bool:
        try:
            stage = build(self.spec | {"arguments": self.spec["arguments"] | arguments}, self.task.get_environment())
        except ScenarioError:
            return False
        if not (took(stage) and (spec := spec_of(self.task, stage, self.notes))):
            return False
        self.stage, self.spec = stage, spec
        return True

    def _note(self, text: str) -> None:
        self.notes.append(f"{self.label}: {text}")
