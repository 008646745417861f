"""A stage: one checkpoint, and the rules that its declaration must keep."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field
from difflib import get_close_matches
from enum import StrEnum
from functools import cache
from itertools import chain
from typing import Any

from playground.contract.errors import DeclarationError, NoBudgetError, NothingToVerifyError, UnsavableError
from playground.contract.faults import BaseError
from playground.contract.goals import BaseGoal
from playground.contract.instructions import StageInput
from playground.contract.logs import Log
from playground.contract.specs import Spec, Specified
from playground.contract.transitions import BaseStageEnvironmentTransition
from playground.world.scene import Scene

_OVERRIDABLE = (
    "verif_log_completion",
    "combine_stage_completion",
    "target_tool_calls",
    "max_tool_calls",
    "_to_spec_arguments",
)


class TextOnlyValidation(StrEnum):
    JUDGE = "judge"
    """The reply's content is judged."""
    SAY_ONLY = "say_only"
    """Any reply that is not empty passes."""


@dataclass
class StageGlobalParameters:
    reset_at_end: bool = False
    additive_stage: bool = False
    """Whether tools may edit the agent's attributes."""
    verification_prompt: str | None = None
    """Makes the stage text-only: a reply passes it, not the scene."""
    allow_tools_before_answer: bool = False
    allowed_tools: list[str] = field(default_factory=list)
    """Empty allows every tool, if any are allowed."""
    text_only_validation: TextOnlyValidation = TextOnlyValidation.JUDGE


@dataclass
class StageErrorParameters:
    possible_errors: list[BaseError] = field(default_factory=list)
    min_active_errors: int = 1
    max_active_errors: int = 1


class BaseTaskStage(Specified):
    """Set the budgets on the class, or on `self` before this constructor runs. The parameters can be set there too."""

    target_tool_calls: int | None = None
    """Passing within this many calls is optimal."""
    max_tool_calls: int | None = None
    """The stage fails if it is unfinished after this many calls. Twice the target, if None."""
    global_parameters = StageGlobalParameters()
    error_parameters = StageErrorParameters()

    def __init__(
        self,
        goals: list[BaseGoal],
        stage_goal_description: str,
        stage_input: StageInput,
        global_parameters: StageGlobalParameters | None = None,
        error_parameters: StageErrorParameters | None = None,
        entry_transition: BaseStageEnvironmentTransition | None = None,
    ) -> None:
        self.goals = list(goals) if isinstance(goals, list | tuple) else goals
        self.stage_goal_description = stage_goal_description
        self.stage_input = stage_input
        self.global_parameters = global_parameters or deepcopy(self.global_parameters)
        self.error_parameters = error_parameters or deepcopy(self.error_parameters)
        self.entry_transition = entry_transition
        if self.max_tool_calls is None and isinstance(self.target_tool_calls, int):
            self.max_tool_calls = 2 * self.target_tool_calls
        if error := next(broken_rules(self), None):
            raise error

    def verif_log_completion(self, stage_log: list[Log], full_log: list[Log]) -> int:
        """The log's verdict: 1, 0 or -1. `stage_log` holds this stage's entries, and `full_log` the whole run's."""
        return 1

    def combine_stage_completion(self, task_completion: int, log_completion: int) -> int:
        """The stage's verdict, from the goals' minimum and the log's."""
        return min(task_completion, log_completion)

    def instruction_in(self, scene: Scene) -> str | None:
        """What the user says. A stage may word it for the scene in which the run or the interruption begins."""
        return self.stage_input.instruction.text

    def expected_answer(self, scene: Scene) -> str | None:
        """What the judge compares a reply with. It is asked once, when the instruction is delivered."""
        return None

    @property
    def as_written(self) -> Any:
        """The author's own object: this one, or the one that it adapts."""
        return self

    def to_spec(self) -> Spec:
        if "_to_spec_arguments" not in vars(type(self)):
            raise UnsavableError(
                type(self).__name__,
                "a stage class must define _to_spec_arguments() itself. "
                "Have it return the constructor's arguments as a dict.",
            )
        return super().to_spec()


def is_text_only(stage: BaseTaskStage) -> bool:
    return stage.global_parameters.verification_prompt is not None


def has_log_verifier(stage: BaseTaskStage) -> bool:
    return type(stage).verif_log_completion is not BaseTaskStage.verif_log_completion and getattr(
        stage, "checks_log", True
    )


def needs_its_goals(stage: BaseTaskStage) -> bool:
    """Whether it can pass only while its goals hold. A stage that combines its own verdicts may not."""
    return type(stage).combine_stage_completion is BaseTaskStage.combine_stage_completion


def has_own_verdicts(stage: BaseTaskStage) -> bool:
    """Whether verifying the stage calls methods of its own, which may keep data on it."""
    return has_log_verifier(stage) or not needs_its_goals(stage)


def broken_rules(stage: BaseTaskStage) -> Iterator[DeclarationError]:
    """Each rule that the stage breaks by itself, with its mend. Read only the first: the others assume it is mended."""
    name = type(stage).__name__
    yield from (DeclarationError(name, problem) for problem in _form_rules(stage))
    if stage.target_tool_calls is None and stage.max_tool_calls is None:
        yield NoBudgetError(
            name,
            "it has no budget. Set target_tool_calls or max_tool_calls, on the class or before super().__init__().",
        )
    rules = chain(_budget_rules(stage.target_tool_calls, stage.max_tool_calls), _verification_rules(stage))
    yield from (DeclarationError(name, problem) for problem in rules)
    if not (is_text_only(stage) or stage.goals or has_log_verifier(stage)):
        yield NothingToVerifyError(
            name, "an action stage has neither goals nor a log verifier. Add a goal, or define verif_log_completion."
        )
    yield from (DeclarationError(name, problem) for problem in _fault_rules(stage.error_parameters))


def _form_rules(stage: BaseTaskStage) -> Iterator[str]:
    if "stage_input" not in vars(stage):
        yield "its constructor never ran the base constructor. Call super().__init__(goals, description, stage_input)."
    if not isinstance(stage.stage_input, StageInput):
        yield f'stage_input is {stage.stage_input!r}. Write StageInput(UserInstruction("..."), False).'
    if not isinstance(stage.goals, list) or not all(isinstance(goal, BaseGoal) for goal in stage.goals):
        yield f"goals must be a list of goal objects, not {stage.goals!r}. Write, say, [Pressed('sw0')]."
    if not isinstance(stage.entry_transition, BaseStageEnvironmentTransition | None):
        yield f"entry_transition must be a transition object, not {stage.entry_transition!r}."
    yield from _misspellings(type(stage))


def _misspellings(cls: type) -> Iterator[str]:
    """A misspelt override would be ignored without a word."""
    for base in cls.__mro__[: cls.__mro__.index(BaseTaskStage)]:
        for name in vars(base):
            if (meant := _nearly(name)) and meant not in vars(base):
                yield f'it defines "{name}", which is never used. Did you mean "{meant}"?'


@cache
def _nearly(name: str) -> str | None:
    return None if name.startswith("_") else next(iter(get_close_matches(name, _OVERRIDABLE, 1, 0.9)), None)


def _budget_rules(target: int | None, limit: int | None) -> Iterator[str]:
    for name, value in (("target_tool_calls", target), ("max_tool_calls", limit)):
        if value is not None and (not isinstance(value, int) or value < 0):
            yield f"{name} is {value!r}, but a budget is a whole number and cannot be negative. Use 0 or more."
    if target is not None and limit is not None and target > limit:
        yield f"its target ({target}) is above its limit ({limit}). Raise max_tool_calls or lower target_tool_calls."


def _verification_rules(stage: BaseTaskStage) -> Iterator[str]:
    parameters = stage.global_parameters
    if is_text_only(stage):
        if stage.goals or has_log_verifier(stage):
            yield "a text-only stage cannot have goals or a log verifier. Check them in an action stage before it."
    elif parameters.text_only_validation == TextOnlyValidation.SAY_ONLY:
        yield "SAY_ONLY is for text-only stages. Add a verification_prompt."
    elif parameters.allow_tools_before_answer:
        yield "allow_tools_before_answer is for text-only stages. Add a verification_prompt, or remove it."
    if parameters.allowed_tools and not parameters.allow_tools_before_answer:
        yield "allowed_tools has no effect by itself. Set allow_tools_before_answer=True too."


def _fault_rules(faults: StageErrorParameters) -> Iterator[str]:
    if not all(isinstance(fault, BaseError) for fault in faults.possible_errors):
        yield f"possible_errors must hold fault objects, not {faults.possible_errors!r}. Write, say, [Masking()]."
    names = [fault.name for fault in faults.possible_errors]
    for name in names:
        if names.count(name) > 1:
            yield f'two of its faults are called "{name}". Remove one, or give it another name.'
    if not 0 <= faults.min_active_errors <= faults.max_active_errors:
        yield (
            f"its fault counts ({faults.min_active_errors} to {faults.max_active_errors}) are negative or "
            "out of order. Keep 0 <= min_active_errors <= max_active_errors."
        )
