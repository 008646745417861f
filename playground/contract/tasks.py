"""A task: stages in an environment. A preset is a subclass that fills it in."""

import random
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from playground.contract.arguments import ArgumentError, Parameter, bind
from playground.contract.environments import Environment, find_environment
from playground.contract.errors import ScenarioError, StartingSceneError
from playground.contract.seeding import current_seed
from playground.contract.skills import BaseSkill
from playground.contract.specs import Spec, Specified
from playground.contract.stages import BaseTaskStage
from playground.contract.tools import BaseToolsAPI, tools_of
from playground.contract.validation import validate_stages
from playground.world.errors import SceneError
from playground.world.layout import LayoutError, SceneOptions, lay_out
from playground.world.scene import Scene

AgentRules = Literal["playground", "bench"]
_Built = TypeVar("_Built", bound=Specified)
_SCENE_OPTIONS = [Parameter(name, info.rebuild_annotation(), None) for name, info in SceneOptions.model_fields.items()]


@dataclass
class InitializationParameters:
    env_options: dict[str, Any] = field(default_factory=dict)
    """The starting scene: the fields of `SceneOptions`. What is left out comes from the environment."""


@dataclass
class SituationInit:
    attributes: dict[str, Any]
    """What the agent is told about its surroundings."""
    memory: Any = None
    """What the agent remembers at the start."""


@dataclass(frozen=True)
class DrawnRequest:
    """A further request of a generated task, ready to be injected."""

    text: str
    specs: tuple[Spec, ...]
    after: int
    """The index of the stage that it is to follow."""


class BaseTask:
    """Set `environment` and `stages`. Draw anything random from `self.rng`."""

    name: str = ""
    """The title on the page. The class's name, if empty."""
    environment: Environment | str | None = None
    maniskill_env_id: str | None = None
    """MAGMA's way to name the environment. It wins over `environment`."""
    Tools_cls: type[BaseToolsAPI] | None = None
    """The environment's tools, if None."""
    free_play: bool = False
    """Whether the task may have no stages."""
    demo: bool = False
    """Whether "Watch the demo" plays this preset. The first that sets it on its own class wins."""
    agent_rules: AgentRules = "playground"
    """The rules for an agent behind a server, where `--rules` names none."""
    stages: list[BaseTaskStage]
    initialization_parameters: InitializationParameters
    situation_init: SituationInit

    def __init__(self) -> None:
        self.rng = random.Random(current_seed.get())
        self.stages = list(getattr(self, "stages", []))
        self.initialization_parameters = deepcopy(
            getattr(self, "initialization_parameters", InitializationParameters())
        )
        self.situation_init = deepcopy(getattr(self, "situation_init", SituationInit({})))

    def get_environment(self) -> Environment:
        chosen = self.maniskill_env_id or self.environment
        if chosen is None:
            raise ScenarioError(f'{type(self).__name__} has no environment. Set, say, environment = "color_sorting".')
        return chosen if isinstance(chosen, Environment) else find_environment(chosen)

    def get_tools(self) -> type[BaseToolsAPI]:
        tools = self.Tools_cls or self.get_environment().tools
        if not (isinstance(tools, type) and issubclass(tools, BaseToolsAPI) and tools_of(tools)):
            raise ScenarioError(
                f"{type(self).__name__}: {tools!r} offers no tool. "
                "Tools_cls is a subclass of BaseToolsAPI, with methods under @register_tool."
            )
        return tools

    def scene_options(self) -> SceneOptions:
        try:
            given = bind(_SCENE_OPTIONS, self.initialization_parameters.env_options)
        except ArgumentError as error:
            raise StartingSceneError(str(error), error.path) from None
        return self.get_environment().scene.but(**given)

    def starting_scene(self, seed: int = 0) -> Scene:
        try:
            return lay_out(self.scene_options(), random.Random(f"{seed}/scene"))
        except SceneError as error:
            raise StartingSceneError(str(error), error.path if isinstance(error, LayoutError) else ()) from None

    def own_skills(self) -> Sequence[type[BaseSkill]]:
        """Skills that come with the task, beside those of its scenario."""
        return ()

    def build(self, family: type[_Built], spec: Spec) -> _Built:
        """The stage, transition or fault that an injection describes."""
        return family.from_spec(spec)

    def own_faults(self) -> Mapping[str, Spec] | None:
        """The faults that can be injected, by name. None if they are the standard ones."""
        return None

    def observation(self, scene: Scene) -> Any:
        """What its goals get to see of `scene`, as JSON data. None if they get the scene itself."""
        return None

    def draw_request(self, stages: Sequence[BaseTaskStage], index: int, seed: int) -> DrawnRequest | None:
        """Another request, to follow `stages[index]` or a later one of a run's stages. None if it generates none."""
        return None

    def validate(self) -> None:
        """Raise a ScenarioError that names the stage, the rule and the mend, if a rule is broken."""
        if "rng" not in vars(self):
            raise ScenarioError(f"{type(self).__name__}: its constructor must begin with super().__init__().")
        if not self.stages and not self.free_play:
            raise ScenarioError(
                f"{type(self).__name__} has no stages. Add one to self.stages, or set free_play = True."
            )
        validate_stages(self.stages, self.starting_scene(), tools_of(self.get_tools()))


@dataclass(frozen=True)
class ScenarioManifest:
    """Names a scenario's presets and skills as `module:Class`. A leading dot means beside the manifest."""

    id: str
    presets: Mapping[str, str] = field(default_factory=dict)
    skills: Mapping[str, str] | Sequence[str] = ()
    description: str = ""
    environments: Mapping[str, str] = field(default_factory=dict)
    """MAGMA's field, accepted and unused: an `Environment` declares itself."""
    definitions: Mapping[str, str] = field(default_factory=dict)
    """MAGMA's procedural tasks, accepted and not played."""
    exercises: Sequence[str] = ()
    """The presets that are there to be mended. They stay out of the gallery, and need not pass a check."""
    starters: Mapping[str, str] = field(default_factory=dict)
    """What `playground new --from NAME` copies: for each name, a scenario folder below the manifest's."""
