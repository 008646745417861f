"""Stages, with MAGMA's getters, and the transitions and errors that they hold."""

from playground.contract import faults, stages, standard_stages, transitions
from playground.contract.goals import BaseGoal
from playground.contract.instructions import StageInput
from playground.magma.compat import situation
from playground.magma.compat.counterpart import POINTER, NeedsMagmaError, SavedAsOurs, words
from playground.magma.compat.goals import takes_a_scene


class BaseTaskStage(SavedAsOurs, stages.BaseTaskStage):
    """Its getters can be called and not overridden: the engine reads the attributes behind them."""

    magma_hooks = words(
        """_sample_active_error_count _validate_error_sampling_policy _verif_env_completion
        active_error_arguments_override allows_tools_before_answer build_init_state get_allowed_tools get_description
        get_goals get_max_active_errors get_max_tool_calls get_min_active_errors get_possible_errors get_request_type
        get_stage_goal_description get_stage_input get_stage_state get_target_tool_calls get_text_only_validation
        get_verification_prompt initialize_errors is_additive_stage is_composite_and_reset is_linked_to_prev
        is_text_only set_request_type should_reset_at_end validate"""
    )
    request_type: str | None = None
    verdict_advice = f"MAGMA also takes counts. {POINTER}"

    def __setattr__(self, name: str, value: object) -> None:
        if name in self.magma_hooks:
            raise NeedsMagmaError(f"{type(self).__name__} sets {name}, which only MAGMA's runtime reads.")
        super().__setattr__(name, situation.StageInput.of(value))

    def get_stage_input(self) -> StageInput:
        return self.stage_input

    def is_linked_to_prev(self) -> bool:
        return bool(self.stage_input.linked_to_prev)

    def get_stage_goal_description(self) -> str:
        return self.stage_goal_description

    def get_target_tool_calls(self) -> int | None:
        return self.target_tool_calls

    def get_max_tool_calls(self) -> int | None:
        return self.max_tool_calls

    def get_goals(self) -> list[BaseGoal]:
        return self.goals

    def should_reset_at_end(self) -> bool:
        return self.global_parameters.reset_at_end

    def is_additive_stage(self) -> bool:
        return self.global_parameters.additive_stage

    def get_verification_prompt(self) -> str | None:
        return self.global_parameters.verification_prompt

    def get_text_only_validation(self) -> stages.TextOnlyValidation:
        return self.global_parameters.text_only_validation

    def is_text_only(self) -> bool:
        return stages.is_text_only(self)

    def allows_tools_before_answer(self) -> bool:
        return self.global_parameters.allow_tools_before_answer

    def get_allowed_tools(self) -> list[str]:
        return self.global_parameters.allowed_tools

    def get_possible_errors(self) -> list[faults.BaseError]:
        return self.error_parameters.possible_errors

    def get_min_active_errors(self) -> int:
        return self.error_parameters.min_active_errors

    def get_max_active_errors(self) -> int:
        return self.error_parameters.max_active_errors


class AskingBaseStage(BaseTaskStage, standard_stages.AskingBaseStage):
    """The user asks a question, and the reply is judged. The scene is reset afterwards."""


class CompletionAnswerStage(BaseTaskStage, standard_stages.CompletionAnswerStage):
    """The robot tells the user that the work is done. Any reply passes."""


class BaseStageEnvironmentTransition(SavedAsOurs, transitions.BaseStageEnvironmentTransition):
    """A subclass plays only if it defines `apply(self, scene)`."""

    @classmethod
    def check_subclass(cls) -> None:
        if not takes_a_scene(cls, "apply"):
            raise NeedsMagmaError(
                f"{cls.__name__} edits the simulator's state, which does not exist here.",
                "Or port it: subclass playground.BaseStageEnvironmentTransition, and define apply(self, scene).",
            )


class BaseError(SavedAsOurs, faults.BaseError):
    """A subclass plays only if it is written as one of our faults."""

    magma_hooks = words("apply_post_verif apply_pre_exec get_description get_name initialize validate_arguments")
