"""Presets and manifests."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import Any

from playground.contract import tasks as ours
from playground.contract.environments import DECLARED, Environment
from playground.magma.compat.counterpart import Counterpart, NeedsMagmaError, words
from playground.magma.compat.situation import SituationInit

_UNNAMED = ["default"]
_NO_ENTRIES: Mapping[str, str] = MappingProxyType({})


@dataclass
class InitializationParameters(Counterpart, ours.InitializationParameters):
    """`planner_options` tune a motion planner, and there is none here."""

    magma_hooks = words("to_spec from_spec")
    planner_options: dict[str, Any] = field(default_factory=dict)
    agent_names: list[str] = field(default_factory=_UNNAMED.copy)


@dataclass
class TaskMetadata:
    """Labels for MAGMA's reports and its coach. They change no verdict."""

    styles: list[Any] = field(default_factory=list)
    approximal_difficulty: str = "None"
    coaching_hint: str | None = None


class BaseTask(Counterpart, ours.BaseTask):
    """Set `maniskill_env_id`, `Tools_cls`, `situation_init` and `stages`."""

    magma_hooks = words(
        """_verif_stage _verify_initial_robot_names apply_initialization_spec build_tool_observation
        call_stage_change_effects combine_stage_verif_scores compare_log execute_tools get_active_stage_error
        get_agent_names get_available_stage_errors get_complete_attributes get_init_attributes get_init_situation
        get_initialization_spec get_nb_total_stage get_stage_input get_stage_rule get_stage_state
        get_stage_text_only_validation get_task_info get_tools initialize_stage_errors initialize_task
        is_stage_text_only reset_stage should_reset_same_stage verif_stage_env_completion verif_stage_log_completion"""
    )
    randomized_config_path = ""
    initialization_parameters: ours.InitializationParameters = InitializationParameters()
    situation_init: ours.SituationInit = SituationInit({})

    def __init__(self) -> None:
        super().__init__()
        self.name = self.name or type(self).__name__
        self.tools_constant: dict[str, Any] = getattr(self, "tools_constant", {})
        self.task_metadata: TaskMetadata = getattr(self, "task_metadata", TaskMetadata())

    def get_environment(self) -> Environment:
        if self.maniskill_env_id and self.maniskill_env_id not in DECLARED:
            raise NeedsMagmaError(
                f'the environment "{self.maniskill_env_id!s:.80}" is not offered here.',
                "An Environment of your own can lay out another scene.",
            )
        return super().get_environment()

    def validate(self) -> None:
        super().validate()
        if getattr(self.situation_init, "history", None):
            raise NeedsMagmaError(f"{type(self).__name__} starts with a history, which no agent would be told here.")
        names = list(getattr(self.initialization_parameters, "agent_names", _UNNAMED))
        if len(names) != 1:
            raise NeedsMagmaError(f"{type(self).__name__} names {len(names)} robots, and its environment has one.")
        self.situation_init.attributes = {
            **self.situation_init.attributes,
            "known_robots": ["panda"] if names == _UNNAMED else names,
        }


class ScenarioManifest(ours.ScenarioManifest):
    """`more` takes our own manifest's further fields."""

    def __init__(
        self,
        id: str,
        definitions: Mapping[str, str] = _NO_ENTRIES,
        presets: Mapping[str, str] = _NO_ENTRIES,
        skills: Mapping[str, str] = _NO_ENTRIES,
        environments: Mapping[str, str] = _NO_ENTRIES,
        **more: Any,
    ) -> None:
        if definitions and not presets:
            raise NeedsMagmaError(f"{id} has only task definitions, which draw their stages in MAGMA's generator.")
        for name, module in environments.items():
            if name in DECLARED and not module.startswith("magma_scenarios."):
                raise NeedsMagmaError(f'{id} has its own environment "{name}", and ours would take its place.')
        super().__init__(id, presets, skills, environments=environments, definitions=definitions, **more)
