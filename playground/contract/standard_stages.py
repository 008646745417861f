"""The stages that every scenario can use."""

from typing import Any

from playground.contract.faults import BaseError
from playground.contract.goals import BaseGoal
from playground.contract.instructions import EmptyInstruction, StageInput, UserInstruction, instruction_from
from playground.contract.logs import Log
from playground.contract.questions import SceneQuestion
from playground.contract.specs import Specified
from playground.contract.stages import BaseTaskStage, StageErrorParameters, StageGlobalParameters, TextOnlyValidation
from playground.contract.transitions import BaseStageEnvironmentTransition
from playground.world.scene import Scene


class GoalStage(BaseTaskStage):
    """A general action stage, passed when all its goals hold.

    instruction: What the user says. Leave it out to continue the previous stage's work.
    description: What the stage checks, for the author.
    answer_after: Whether a completion answer follows.
    expected_log: Log contents that this stage's calls must leave, in this order.
    forbidden_log: Log contents that fail the stage.
    faults: What may go wrong when faults are on.
    """

    target_tool_calls: int | None = 2

    def __init__(
        self,
        goals: list[BaseGoal],
        instruction: str | None = None,
        description: str = "",
        target_tool_calls: int | None = 2,
        max_tool_calls: int | None = None,
        answer_after: bool = False,
        linked_to_prev: bool = False,
        reset_at_end: bool = False,
        entry_transition: BaseStageEnvironmentTransition | None = None,
        expected_log: list[str] | None = None,
        faults: list[BaseError] | None = None,
        forbidden_log: list[str] | None = None,
    ) -> None:
        self.instruction, self.description, self.answer_after = instruction, description, answer_after
        if target_tool_calls != GoalStage.target_tool_calls:  # A default yields to a subclass's own budget.
            self.target_tool_calls = target_tool_calls
        if max_tool_calls is not None:
            self.max_tool_calls = max_tool_calls
        self.linked_to_prev, self.reset_at_end = linked_to_prev, reset_at_end
        self.expected_log, self.faults = list(expected_log or []), list(faults or [])
        self.forbidden_log = list(forbidden_log or [])
        super().__init__(
            goals,
            description or instruction or "Meet the goals.",
            StageInput(instruction_from(instruction), answer_after, linked_to_prev),
            StageGlobalParameters(reset_at_end=reset_at_end),
            StageErrorParameters(self.faults),
            entry_transition,
        )

    @property
    def checks_log(self) -> bool:
        listed = bool(self.expected_log or self.forbidden_log)
        return listed or type(self).verif_log_completion is not GoalStage.verif_log_completion

    def verif_log_completion(self, stage_log: list[Log], full_log: list[Log]) -> int:
        if any(isinstance(log.content, str) and log.content in self.forbidden_log for log in stage_log):
            return -1
        contents = (log.content for log in stage_log)
        return int(all(expected in contents for expected in self.expected_log))

    def _to_spec_arguments(self) -> dict[str, Any]:
        return Specified._to_spec_arguments(self)


class CompletionAnswerStage(BaseTaskStage):
    """The robot tells the user that the work is done. Any reply passes.

    allowed_tools: Tools that it may call first.
    """

    def __init__(self, allowed_tools: list[str] | None = None, reset_at_end: bool = False) -> None:
        self.allowed_tools, self.reset_at_end = list(allowed_tools or []), reset_at_end
        self.target_tool_calls, self.max_tool_calls = (1, 3) if allowed_tools else (0, 0)
        super().__init__(
            [],
            "Tell the user that the work is done.",
            StageInput(EmptyInstruction(), flag_answer_to_user=False),
            StageGlobalParameters(
                reset_at_end=reset_at_end,
                verification_prompt="The reply reports that the work is done.",
                allow_tools_before_answer=bool(allowed_tools),
                allowed_tools=self.allowed_tools,
                text_only_validation=TextOnlyValidation.SAY_ONLY,
            ),
        )

    def _to_spec_arguments(self) -> dict[str, Any]:
        return Specified._to_spec_arguments(self)


class AcknowledgeStage(BaseTaskStage):
    """The user says something that needs no action, such as a rule for later. Any reply passes."""

    target_tool_calls = 0
    max_tool_calls = 0

    def __init__(self, instruction: str, linked_to_prev: bool = False) -> None:
        self.instruction, self.linked_to_prev = instruction, linked_to_prev
        super().__init__(
            [],
            "Acknowledge what the user said.",
            StageInput(UserInstruction(instruction), False, linked_to_prev),
            StageGlobalParameters(
                verification_prompt="The reply acknowledges the user.", text_only_validation=TextOnlyValidation.SAY_ONLY
            ),
        )

    def _to_spec_arguments(self) -> dict[str, Any]:
        return Specified._to_spec_arguments(self)


class AskingBaseStage(BaseTaskStage):
    """The user asks a question, and the reply is judged. By default the scene is reset afterwards."""

    target_tool_calls: int | None = 1
    max_tool_calls: int | None = 1

    def __init__(
        self,
        question: str,
        answer: str,
        linked_to_prev: bool = False,
        allow_tools_before_answer: bool = False,
        allowed_tools: list[str] | None = None,
        reset_at_end: bool = True,
        max_tool_calls: int = 1,
    ) -> None:
        self.question, self.answer, self.linked_to_prev = question, answer, linked_to_prev
        self.allow_tools_before_answer, self.allowed_tools = allow_tools_before_answer, list(allowed_tools or [])
        self.reset_at_end = reset_at_end
        if max_tool_calls != AskingBaseStage.max_tool_calls:  # A default yields to a subclass's own budget.
            self.max_tool_calls = max_tool_calls
        if max_tool_calls == 0:
            self.target_tool_calls = 0
        super().__init__(
            [],
            "Answer the user's question.",
            StageInput(UserInstruction(question), False, linked_to_prev),
            StageGlobalParameters(
                reset_at_end=reset_at_end,
                verification_prompt=f"The reply must mean: {answer}",
                allow_tools_before_answer=allow_tools_before_answer,
                allowed_tools=self.allowed_tools,
            ),
        )

    def expected_answer(self, scene: Scene) -> str:
        return str(self.answer)

    def _to_spec_arguments(self) -> dict[str, Any]:
        return Specified._to_spec_arguments(self)


class SceneQuestionStage(BaseTaskStage):
    """The user asks about the scene. The answer is worked out when the question is delivered, and the scene is kept.

    allowed_tools: Tools that the robot may call first, such as a detection.
    """

    def __init__(
        self, question: SceneQuestion, allowed_tools: list[str] | None = None, linked_to_prev: bool = False
    ) -> None:
        self.question, self.allowed_tools, self.linked_to_prev = question, list(allowed_tools or []), linked_to_prev
        if self.target_tool_calls is None and self.max_tool_calls is None:
            self.target_tool_calls, self.max_tool_calls = (1, 3) if allowed_tools else (0, 0)
        super().__init__(
            [],
            "Answer from the scene as it is.",
            StageInput(UserInstruction(question.text), False, linked_to_prev),
            StageGlobalParameters(
                verification_prompt="The reply answers the question truly.",
                allow_tools_before_answer=bool(allowed_tools),
                allowed_tools=self.allowed_tools,
            ),
        )

    def instruction_in(self, scene: Scene) -> str:
        return self.question.text_in(scene)

    def expected_answer(self, scene: Scene) -> str:
        return self.question.answer(scene)

    def _to_spec_arguments(self) -> dict[str, Any]:
        return Specified._to_spec_arguments(self)
