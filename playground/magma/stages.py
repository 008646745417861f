"""MAGMA's stages, with their transitions and errors. Every verdict comes from the stage's own methods."""

from collections.abc import Callable, Iterable
from copy import deepcopy
from typing import Any

from playground.contract.faults import BaseError, FaultContext
from playground.contract.instructions import StageInput, instruction_from
from playground.contract.logs import Log
from playground.contract.scoring import BaseScoringStage, checked_score
from playground.contract.specs import Spec
from playground.contract.stages import BaseTaskStage, StageErrorParameters, StageGlobalParameters, TextOnlyValidation
from playground.contract.transitions import BaseStageEnvironmentTransition
from playground.engine.authors import AuthorError
from playground.magma.goals import wrap_goal
from playground.magma.simulation import MagmaSimulation
from playground.magma.standins.backend import torch
from playground.magma.standins.chance import drawing_from
from playground.magma.wrapping import Wrapper, named_after, number
from playground.world.scene import Scene

_STAGES = "magma_core.simulation.stage"
_STRUCTURES = "magma_core.simulation.data_structures"


def _overrides(stage: Any, method: str) -> bool:
    function = getattr(type(stage), method)
    return bool(function.__qualname__ != f"BaseTaskStage.{method}" or not function.__module__.startswith(_STAGES))


def wrap_stage(original: Any, simulation: MagmaSimulation, task: Any, number: object) -> "MagmaStage":
    """`task` is MAGMA's. `number` tells the stage's transition from the others', for its draws."""
    if isinstance(original, simulation.importer.named(f"{_STAGES}:BaseStageComposite")):
        problem = "MAGMA's composite stage is not played here. Use an ordinary list of stages."
        raise AuthorError.at(type(original).__name__, problem, type(original).__init__)
    scoring = _overrides(original, "_verif_env_completion") or _overrides(original, "combine_stage_completion")
    return named_after(original, MagmaScoringStage if scoring else MagmaStage)(original, simulation, task, number)


class MagmaStage(Wrapper, BaseTaskStage):
    request: tuple[int, ...] = ()
    """In a generated task, the requests up to and with its own. See `Generator`."""

    def __init__(self, original: Any, simulation: MagmaSimulation, task: Any, number: object) -> None:
        self.original, self.simulation = original, simulation
        self.target_tool_calls, self.max_tool_calls = original.get_target_tool_calls(), original.get_max_tool_calls()
        self.checks_log = _overrides(original, "verif_log_completion")
        given, fixed = original.get_stage_input(), original.active_error_arguments_override
        faults: list[BaseError] = [wrap_fault(each, simulation, task, fixed) for each in original.get_possible_errors()]
        counts = (len(faults),) * 2 if fixed else (original.get_min_active_errors(), original.get_max_active_errors())
        transition = None
        if original.entry_transition or _overrides(original, "build_init_state"):
            transition = named_after(original.entry_transition or original, MagmaTransition)(
                original, simulation, number
            )
        super().__init__(
            [wrap_goal(goal, simulation, type(original)) for goal in original.get_goals()],
            original.get_stage_goal_description(),
            StageInput(
                instruction_from(given.instruction.get_content() or None),
                bool(given.flag_answer_to_user),
                given.linked_to_prev,
            ),
            StageGlobalParameters(
                reset_at_end=original.should_reset_at_end(),
                additive_stage=original.is_additive_stage(),
                verification_prompt=original.get_verification_prompt(),
                allow_tools_before_answer=original.allows_tools_before_answer(),
                allowed_tools=list(original.get_allowed_tools()),
                text_only_validation=TextOnlyValidation(original.get_text_only_validation().value),
            ),
            StageErrorParameters(faults, *counts),
            transition,
        )

    @property
    def as_written(self) -> Any:
        return self.original

    def verif_log_completion(self, stage_log: list[Log], full_log: list[Log]) -> int:
        """MAGMA's usual way of combining takes any count but 1 as "not yet"."""
        score = self._log_score(stage_log, full_log)
        return score if score <= 1 else 0

    def _log_score(self, stage_log: list[Log], full_log: list[Log]) -> int:
        verifier = self.original.verif_log_completion
        return checked_score(verifier, number(verifier(self._theirs(stage_log), self._theirs(full_log))))

    def _theirs(self, logs: Iterable[Log]) -> list[Any]:
        kind, made = self.simulation.importer.named(f"{_STRUCTURES}:Log"), []
        for log in logs:
            made.append(kind(log.content, log.action))
            made[-1].set_fn_and_stage(log.function, log.stage_id)
        return made

    def expected_answer(self, scene: Scene) -> str | None:
        asking = isinstance(self.original, self.simulation.importer.named(f"{_STAGES}:AskingBaseStage"))
        return str(self.original.answer) if asking else None


class MagmaScoringStage(MagmaStage, BaseScoringStage):
    """One that overrides how its goals' verdicts are gathered, or how they are combined with the log's."""

    def score_goals(self, scene: Scene) -> int:
        method = self.original._verif_env_completion
        return checked_score(method, number(method(self.simulation.shared_observation(scene))))

    def verif_log_completion(self, stage_log: list[Log], full_log: list[Log]) -> int:
        return self._log_score(stage_log, full_log)

    def combine_stage_completion(self, task_completion: int, log_completion: int) -> int:
        method = self.original.combine_stage_completion
        return min(1, checked_score(method, number(method(task_completion, log_completion))))


class MagmaTransition(Wrapper, BaseStageEnvironmentTransition):
    """What a stage does to the saved state as it is entered. `original` is that stage."""

    def __init__(self, original: Any, simulation: MagmaSimulation, number: object) -> None:
        self.original, self.simulation, self._seed = original, simulation, f"{simulation.seed}/transition/{number}"

    def apply(self, scene: Scene) -> Scene:
        with drawing_from(self._seed):
            return self.simulation.changed(scene, lambda saved: self.original.build_init_state(saved, torch.arange(1)))

    def describe(self, before: Scene, after: Scene) -> str:
        unseen = (before.objects, before.states) == (after.objects, after.states) and before != after
        return f"{type(self).__name__} changes the saved state." if unseen else super().describe(before, after)

    def to_spec(self) -> Spec:
        spec: Spec = self.original.entry_transition.to_spec()
        return spec


def wrap_fault(
    original: Any, simulation: MagmaSimulation, task: Any, fixed: dict[str, Any] | None = None
) -> "MagmaFault":
    """`fixed` holds the states that a stage gives its errors, by name, in place of drawing them."""
    return named_after(original, MagmaFault)(original, simulation, task, (fixed or {}).get(original.get_name()))


class MagmaFault(Wrapper, BaseError):
    """One of MAGMA's errors. The tools that opt in apply it, and `state` is replaced and never changed."""

    def __init__(self, original: Any, simulation: MagmaSimulation, task: Any, state: dict[str, Any] | None) -> None:
        self.original, self.simulation, self.state = original, simulation, state
        self._observation: Callable[..., Any] = lambda *given: task.build_tool_observation(*given)  # Not to be copied.
        supports = [support for tool in task.Tools_cls.registry.values() for support in tool.error_types]
        self._applies = any(isinstance(original, support.error_type) for support in supports)

    @property
    def name(self) -> str:
        return str(self.original.get_name())

    def activate(self, context: FaultContext) -> None:
        if self.state is None:
            seen = self._observation(self.simulation.observe(context.scene), deepcopy(dict(context.attributes)))
            with drawing_from(context.rng):
                self.state = self.original.initialize(seen, 0) or {}
        if self._applies:
            self.hidden, self.ungraspable = (self._items(key, context.scene) for key in ("masked", "inaccessible"))

    def _items(self, key: str, scene: Scene) -> tuple[str, ...]:
        return tuple(name for name in (self.state or {}).get(key) or () if scene.location_of(name))

    def describe(self) -> str:
        said = self.original.get_description(self.state) if self._applies else "no tool of this task opts in to it"
        return f"{self.name}: {said or 'it found nothing to affect'}"
