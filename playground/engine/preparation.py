"""Turning authored stages into the list that a run goes through."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from dataclasses import replace
from typing import Literal

from playground.contract.faults import BaseError
from playground.contract.goals import Explanation
from playground.contract.scoring import BaseScoringStage
from playground.contract.stages import BaseTaskStage, TextOnlyValidation, is_text_only
from playground.contract.standard_stages import CompletionAnswerStage
from playground.contract.wording import counted
from playground.engine.authors import authors_code, copied
from playground.engine.state import Slot, StageRow
from playground.engine.turn import Turn
from playground.world.errors import plural
from playground.world.scene import Scene


def prepare(
    turn: Turn, stages: Sequence[BaseTaskStage], origin: Literal["authored", "injected"], interaction: int = 0
) -> list[Slot]:
    """Slots for copies of `stages`. A flagged stage hands its reset to a completion answer that follows it.

    A linked first stage joins `interaction`.
    """
    slots = []
    for authored in stages:
        with authors_code(f"Copying {type(authored).__name__}"):
            stage = copied(authored)
        stage_id = turn.new_id()
        interaction = interaction if stage.stage_input.linked_to_prev else stage_id
        answer = _split_off_answer(stage, turn.state.setup.detection_tools)
        slots.append(_slot(stage, stage_id, origin, interaction, turn.state.scene))
        if answer:
            slots.append(_slot(answer, turn.new_id(), "completion", interaction, turn.state.scene))
    return slots


def prepared_index(stages: Sequence[BaseTaskStage], index: int) -> int:
    """Where `prepare` would put `stages[index]`."""
    return index + sum(bool(stage.stage_input.flag_answer_to_user) for stage in stages[:index])


def relabel(slots: Iterable[Slot]) -> tuple[Slot, ...]:
    """The slots, with the marks that depend on their neighbours and on injections brought up to date."""
    labelled, after_action = [], False
    for slot in slots:
        if slot.row.unfinished:
            injected_faults = [isinstance(extra, BaseError) for _, extra in slot.extras]
            slot = slot.with_row(
                interrupts=after_action and slot.row.instruction is not None
                if slot.row.status == "waiting"
                else slot.row.interrupts,
                has_event=slot.stage.entry_transition is not None or not all(injected_faults),
                has_fault=any(injected_faults),
            )
        if slot.row.status != "skipped":
            after_action = slot.row.kind == "action"
        labelled.append(slot)
    return tuple(labelled)


def _split_off_answer(stage: BaseTaskStage, detection_tools: list[str]) -> CompletionAnswerStage | None:
    if not stage.stage_input.flag_answer_to_user:
        return None
    answer = CompletionAnswerStage(detection_tools, stage.global_parameters.reset_at_end)
    stage.stage_input = replace(stage.stage_input, flag_answer_to_user=False)
    stage.global_parameters = replace(stage.global_parameters, reset_at_end=False)
    return answer


def _slot(
    stage: BaseTaskStage,
    stage_id: int,
    origin: Literal["authored", "completion", "injected"],
    interaction: int,
    scene: Scene,
) -> Slot:
    judged = stage.global_parameters.text_only_validation == TextOnlyValidation.JUDGE
    goal = None if isinstance(stage, BaseScoringStage) else _first_goal(stage, scene)  # It need not meet that goal.
    row = StageRow(
        id=stage_id,
        name=type(stage).__name__,
        description=str(stage.stage_goal_description),
        title=_title(goal, scene) if goal and (goal.cumulative or len(stage.goals) == 1) else "",
        instruction=stage.instruction_in(scene),
        kind="action" if not is_text_only(stage) else "question" if judged else "reply",
        origin=origin,
        interaction=interaction,
        resets=bool(stage.global_parameters.reset_at_end),
        threshold=goal.need if goal and goal.cumulative else None,
        target=stage.target_tool_calls,
        limit=2 * (stage.target_tool_calls or 0) if stage.max_tool_calls is None else stage.max_tool_calls,
    )
    return Slot(row, stage)


def _title(goal: Explanation, scene: Scene) -> str:
    first, _, rest = goal.text.partition(" ")
    if goal.cumulative and first.lower() == plural(scene.noun):
        return f"{counted(goal.need, scene.noun)} {rest}"
    return f"{goal.need} × {goal.text}" if goal.cumulative else goal.text


def _first_goal(stage: BaseTaskStage, scene: Scene) -> Explanation | None:
    try:
        explanation = deepcopy(stage.goals[0]).explain(scene)
        return explanation if isinstance(explanation, Explanation) else None
    except Exception:  # No goal, or one that needs a later scene. A real mistake is reported when it is verified.
        return None
