"""A MAGMA preset or definition as one of our tasks."""

import json
from collections.abc import Mapping, Sequence
from copy import deepcopy
from inspect import signature
from random import Random
from typing import Any, TypeVar

from playground.contract.arguments import bind, parameters_of
from playground.contract.environments import Environment
from playground.contract.errors import ScenarioError, suggest
from playground.contract.faults import BaseError
from playground.contract.plain_data import as_json
from playground.contract.seeding import seeded
from playground.contract.skills import BaseSkill
from playground.contract.specs import Spec, Specified, is_spec
from playground.contract.stages import BaseTaskStage
from playground.contract.tasks import BaseTask, DrawnRequest, SituationInit
from playground.engine.authors import captured_prints
from playground.magma.generation import Generator, History
from playground.magma.mistakes import check_returns, check_task
from playground.magma.providers import Listing, Provider, ProviderEntry
from playground.magma.simulation import MagmaSimulation
from playground.magma.stages import MagmaStage, wrap_fault, wrap_stage
from playground.magma.standins.chance import drawing_from
from playground.magma.tools import skill_class, tools_class
from playground.world.scene import Scene

DRAWN_STAGE, ERROR = "magma:DrawnStage", "magma:Error"
"""The types of the specs that only this task can build. They name nothing to import."""
MAX_HISTORY = 500

_Built = TypeVar("_Built", bound=Specified)


class _MagmaEnvironment(Environment):
    """It belongs to one task, and is not declared to the others."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "module", __name__)


class MagmaTask(BaseTask):
    """Its seed is fixed when it is built, and gives its stages and its scene."""

    agent_rules = "bench"

    def __init__(
        self,
        provider: Provider,
        listing: Listing,
        entry: ProviderEntry,
        arguments: Mapping[str, Any],
        seed: int,
        *,
        budget: int,
        skills_hide_tools: bool,
    ) -> None:
        super().__init__()
        if entry.stageless:
            raise ScenarioError("it is a shell with no stages, which MAGMA's benchmark fills in. Play another preset.")
        importer, rng = provider.importer(), Random(seed)
        with drawing_from(f"{seed}/import"):
            cls = importer.named(entry.reference)
        with seeded(seed), drawing_from(rng):
            made = cls(**deepcopy(dict(arguments)))
            self.original = task = made.build_default_task() if entry.generated else made
            self.generator = Generator(made, rng, budget) if entry.generated else None
            if self.generator:
                task.stages = [stage for request in self.generator.requests for stage in request.stages]
            check_task(task, importer, cls)
            check_returns(task.Tools_cls, importer)
            environment = _environment(importer.module(provider.module_of_environment(task.maniskill_env_id)), task)
            self.simulation = MagmaSimulation(importer, environment, task.initialization_parameters.env_options, seed)
        self._initialize()
        self.name, self.Tools_cls = str(task.name), tools_class(task, self.simulation)
        self.environment = _MagmaEnvironment(task.maniskill_env_id, self.Tools_cls)
        memory, history = deepcopy((task.situation_init.memory, task.situation_init.history))
        memory = memory | {"history": history} if history and isinstance(memory, dict) else memory
        self.situation_init = SituationInit(deepcopy(task.get_init_attributes()), memory)
        self.stages = [wrap_stage(each, self.simulation, task, number) for number, each in enumerate(task.stages)]
        requests = self.generator.requests if self.generator else []
        owners = [number for number, request in enumerate(requests) for _ in request.stages]
        for stage, owner in zip(self.stages, owners, strict=False):
            vars(stage)["request"] = tuple(range(owner + 1))
        self._skills = [
            skill_class(importer.named(reference), task, self.simulation, hides_tools=skills_hide_tools)
            for reference in listing.skills.values()
        ]

    def _initialize(self) -> None:
        """MAGMA's own start: it names the robots, builds the tools and validates the stages."""
        env, task = self.simulation.env, self.original
        names = getattr(env, "agents_name", None) or [panda.robot.name for panda in env.pandas]
        with captured_prints():  # It announces the names that it gives.
            task.initialize_task(dict(zip(names, env.pandas, strict=True)), names, env.get_state_dict(), 1, False)
        self.simulation.furnish(task.get_agent_names(), task.get_complete_attributes())

    def __deepcopy__(self, memo: object) -> "MagmaTask":
        return self

    def starting_scene(self, seed: int = 0) -> Scene:
        return self.simulation.scene

    def own_skills(self) -> Sequence[type[BaseSkill]]:
        return self._skills

    def observation(self, scene: Scene) -> Any:
        """To a micrometre, as further digits of single precision are noise."""
        text = json.dumps(as_json(self.simulation.observe(scene)))
        return json.loads(text, parse_float=lambda digits: round(float(digits), 6))

    # Injections

    def _error_types(self) -> dict[str, type]:
        tools = self.original.Tools_cls.registry.values()
        return {support.error_type.__name__: support.error_type for tool in tools for support in tool.error_types}

    def own_faults(self) -> Mapping[str, Spec]:
        """The errors that some tool opts in to. One that strikes by chance is made certain."""
        specs = {}
        for name, kind in self._error_types().items():
            by_chance = "failure_probability" in signature(kind).parameters
            options = {"failure_probability": 1.0} if by_chance else {}
            specs[name] = {"type": ERROR, "arguments": {"name": name, "options": options}}
        return specs

    def draw_request(self, stages: Sequence[BaseTaskStage], index: int, seed: int) -> DrawnRequest | None:
        if self.generator is None:
            return None
        ends: dict[int, int] = {}
        """For each request, the index of its last stage, or of the completion answer after it."""
        for place, stage in enumerate(stages):
            if isinstance(stage, MagmaStage):
                ends[stage.request[-1]] = place
            elif ends and stage.stage_input.linked_to_prev and place - 1 == ends[last := next(reversed(ends))]:
                ends[last] = place
        history = tuple(ends)
        earliest = next((count for count, end in enumerate(ends.values(), 1) if end >= index), len(history))
        if (head := self.generator.further(history, earliest, seed)) is None:
            return None
        drawn = self.generator.replay(head)[-1].stages
        arguments = [{"requests": list(head), "stage": number} for number in range(len(drawn))]
        specs = tuple({"type": DRAWN_STAGE, "arguments": each} for each in arguments)
        text = drawn[0].get_stage_input().instruction.get_content()
        return DrawnRequest(text, specs, max(ends[head[-2]], index))

    def build(self, family: type[_Built], spec: Spec) -> _Built:
        built: object
        if is_spec(spec) and spec["type"] == DRAWN_STAGE and family is BaseTaskStage:
            built = self._drawn_stage(**bind(parameters_of(MagmaTask._drawn_stage), spec.get("arguments", {})))
        elif is_spec(spec) and spec["type"] == ERROR and family is BaseError:
            built = self._error(**bind(parameters_of(MagmaTask._error), spec.get("arguments", {})))
        else:
            built = super().build(family, spec)
        assert isinstance(built, family)
        return built

    def _error(self, name: str, options: dict[str, Any] | None = None) -> BaseError:
        """Without options it takes those of a stage that declares it, as some errors affect nothing by default."""
        kinds = self._error_types()
        if name not in kinds:
            raise ScenarioError(f'no tool of this task opts in to the error "{name:.80}". {suggest(name, kinds)}')
        declared = [each for s in self.original.stages for each in s.get_possible_errors() if type(each) is kinds[name]]
        made = declared[0] if declared and not options else kinds[name](**(options or {}))
        return wrap_fault(made, self.simulation, self.original)

    def _drawn_stage(self, requests: History, stage: int) -> BaseTaskStage:
        drawn = self.generator.replay(requests) if self.generator and len(requests) <= MAX_HISTORY else []
        if not drawn or len(drawn) < len(requests) or not 0 <= stage < len(drawn[-1].stages):
            raise ScenarioError("this task's definition does not give that request.")
        original = drawn[-1].stages[stage]
        original.validate(self.original.get_agent_names())
        wrapped = wrap_stage(original, self.simulation, self.original, f"{requests[-1]}/{stage}")
        wrapped.request = requests
        return wrapped


def _environment(module: object, task: Any) -> type:
    wanted = task.maniskill_env_id
    for value in vars(module).values():
        if isinstance(value, type) and wanted in vars(value).get("registered_as", ()):
            return value
    raise ScenarioError(
        f'the module that the manifest gives for "{wanted}" has no class under @register_env("{wanted}").'
    )
