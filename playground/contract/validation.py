"""The rules that a list of stages must keep together."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy

from playground.contract.errors import BadNameError, ScenarioError, StageError, suggest
from playground.contract.goals import BaseGoal
from playground.contract.stages import BaseTaskStage, broken_rules
from playground.contract.transitions import BaseStageEnvironmentTransition
from playground.world.errors import SceneError
from playground.world.scene import Scene

MAX_STAGES = 500

_StagePart = BaseGoal | BaseStageEnvironmentTransition


def validate_stages(stages: Sequence[BaseTaskStage], scene: Scene, tools: Collection[str]) -> None:
    """Raise a ScenarioError for the first rule that a task's stages break."""
    validate_order(stages, tools)
    validate_scenes(stages, scene)


def validate_scenes(stages: Sequence[BaseTaskStage], start: Scene) -> None:
    """Raise a BadNameError for an object, a kind or a state that the stages ask for and their scenes lack."""
    scenes, afters = [start], scenes_after_transitions(stages, start)
    for index, stage in enumerate(stages):
        if transition := stage.entry_transition:
            names = set().union(*map(names_in, scenes))
            _require_names(index, stage, transition, names)
            _require_sense(index, stage, transition, scenes)
            if (after := next(afters)) is None:
                break
            scenes.append(after)
    validate_names(stages, names_in_scenes(stages, start))
    for index, stage in enumerate(stages):
        for goal in stage.goals:
            _require_sense(index, stage, goal, scenes)


def validate_order(stages: Sequence[BaseTaskStage], tools: Collection[str]) -> None:
    """Check each stage by itself and against the one before it."""
    if len(stages) > MAX_STAGES:
        raise ScenarioError(f"A task has at most {MAX_STAGES} stages, not {len(stages)}.")
    for index, stage in enumerate(stages):
        if not isinstance(stage, BaseTaskStage):
            name = getattr(stage, "__name__", type(stage).__name__)
            raise StageError(index, name, f"it is {stage!r}, not a stage object. Build it: MyStage(...).")
        if problem := next(_problems(stage, stages[index - 1] if index else None, tools), None):
            raise StageError(index, type(stage).__name__, problem)


def validate_names(stages: Sequence[BaseTaskStage], names: Collection[str] | None, first: int = 0) -> None:
    """Check that goals name only objects among `names`. None stands for names that cannot be known."""
    for index, stage in enumerate(stages, first):
        for goal in stage.goals if names is not None else ():
            _require_names(index, stage, goal, names or ())


def _require_names(index: int, stage: BaseTaskStage, part: _StagePart, names: Collection[str]) -> None:
    for name in part.named_objects():
        if name not in names:
            problem = (
                f'{_title(part)} names "{name}", which no scene of this task holds. {suggest(name, sorted(names))}'
            )
            raise BadNameError(index, type(stage).__name__, problem, name)


def _require_sense(index: int, stage: BaseTaskStage, part: _StagePart, scenes: Sequence[Scene]) -> None:
    """Against the last of the scenes that holds all that it names."""
    named = set(part.named_objects())
    try:
        if scene := next((scene for scene in reversed(scenes) if named <= names_in(scene)), None):
            part.check_against(scene)
    except SceneError as error:
        quoted = (value for value in vars(part).values() if isinstance(value, str) and f'"{value}"' in str(error))
        word = next(quoted, type(part).__name__)
        raise BadNameError(index, type(stage).__name__, f"in {_title(part)}, {error}", word) from None


def _title(part: _StagePart) -> str:
    return f"its {'goal' if isinstance(part, BaseGoal) else 'transition'} {type(part).__name__}"


def names_in(scene: Scene) -> set[str]:
    return {*scene.grippers, *scene.locations, *scene.objects}


def names_in_scenes(stages: Sequence[BaseTaskStage], start: Scene) -> set[str] | None:
    """Every name in the starting scene and after each transition, or None if a transition needs a played scene."""
    names = names_in(start)
    for scene in scenes_after_transitions(stages, start):
        if scene is None:
            return None
        names |= names_in(scene)
    return names


def scenes_after_transitions(stages: Iterable[BaseTaskStage], start: Scene) -> Iterator[Scene | None]:
    """What each entry transition leaves if the robot moves nothing, or None for one that needs a played scene."""
    scene = start
    for stage in stages:
        if stage.entry_transition:
            after = None
            with suppress(Exception):  # A real mistake is reported, with its line, when the stage is entered.
                after = deepcopy(stage.entry_transition).apply(scene)
            if isinstance(after, Scene):
                yield (scene := after)
            else:
                yield None
        if stage.global_parameters.reset_at_end:
            scene = start


def _problems(stage: BaseTaskStage, previous: BaseTaskStage | None, tools: Collection[str]) -> Iterator[str]:
    yield from (error.problem for error in broken_rules(stage))
    if stage.stage_input.instruction.text is None:
        if previous is None:
            yield "the first stage has an empty instruction, so the agent is never told what to do. Give it one."
        elif previous.stage_input.flag_answer_to_user:
            yield (
                "its instruction is empty, but the stage before it has the answer flag, which ends the interaction and "
                "adds a completion answer by itself. Clear that flag, or give this stage an instruction."
            )
    for name in stage.global_parameters.allowed_tools:
        if name not in tools:
            yield f'allowed_tools names "{name}", which is not a tool of this task. {suggest(name, tools)}'
