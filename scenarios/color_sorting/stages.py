"""One threshold of a sorting job."""

from typing import Annotated, Any

from playground import (
    COLORS,
    BaseStageEnvironmentTransition,
    BaseTaskStage,
    EmptyInstruction,
    GraspFailure,
    InForm,
    Masking,
    OneShotFailure,
    ScenarioError,
    StageErrorParameters,
    StageGlobalParameters,
    StageInput,
    UserInstruction,
)

from .goals import Assignment, CountCubes, total


class SortByColorStage(BaseTaskStage):
    """At least `n` cubes are where the assignment wants them.

    In Python or a file, the instruction "none" continues the previous stage's work.

    n: The threshold. It is cumulative: cubes placed earlier count.
    assignment: For each location, how many cubes of each colour belong there.
    instruction: What the user says.
    last: Whether a completion answer follows.
    thresh: Accepted and unused.
    """

    max_tool_calls: int | None = 4

    def __init__(
        self,
        n: Annotated[int, InForm("Cubes in place, at least")],
        assignment: Assignment,
        instruction: Annotated[str, InForm(continues="none")],
        last: Annotated[bool, InForm("Robot reports when done")] = False,
        thresh: Annotated[float | None, InForm(hidden=True)] = None,
        target_tool_calls: int | None = None,
        max_tool_calls: int = 4,
        linked_to_prev: bool = False,
        reset_at_end: bool = False,
        entry_transition: BaseStageEnvironmentTransition | None = None,
    ) -> None:
        _check(n, assignment)
        goal = CountCubes(assignment, minimum=n)
        self.n, self.assignment, self.instruction = n, goal.assignment, instruction
        self.last, self.thresh = last, thresh
        self.linked_to_prev, self.reset_at_end = linked_to_prev, reset_at_end
        self.target_tool_calls = (4 if last else 3) if target_tool_calls is None else target_tool_calls
        if max_tool_calls != SortByColorStage.max_tool_calls:  # The default yields to a subclass's own limit.
            self.max_tool_calls = max_tool_calls
        super().__init__(
            [goal],
            f"At least {n} of {total(assignment)} cubes {'is' if n == 1 else 'are'} in place.",
            StageInput(
                EmptyInstruction() if instruction == "none" else UserInstruction(instruction), last, linked_to_prev
            ),
            StageGlobalParameters(reset_at_end=reset_at_end),
            StageErrorParameters([OneShotFailure(), GraspFailure(), Masking()]),
            entry_transition,
        )

    def _to_spec_arguments(self) -> dict[str, Any]:
        return {
            "n": self.n,
            "assignment": self.assignment,
            "instruction": self.instruction,
            "last": self.last,
            "thresh": self.thresh,
            "target_tool_calls": self.target_tool_calls,
            "max_tool_calls": self.max_tool_calls,
            "linked_to_prev": self.linked_to_prev,
            "reset_at_end": self.reset_at_end,
            "entry_transition": self.entry_transition,
        }


def _check(n: int, assignment: Assignment) -> None:
    for location, wanted in assignment.items():
        for color, count in wanted.items():
            if color not in COLORS or count < 0:
                raise ScenarioError(
                    f'SortByColorStage: the assignment wants {count} "{color}" at {location}. '
                    f"Use a count of 0 or more, and one of: {', '.join(COLORS)}.",
                    about=color,
                )
    if not 1 <= n <= total(assignment):
        raise ScenarioError(
            f"SortByColorStage: n is {n}, but the assignment places {total(assignment)} cubes. Use 1 to that total."
        )
