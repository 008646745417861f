"""What a draft amounts to: its scenes, its stages as written and as prepared, and the rules that it breaks."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from playground.app.author.declarations import GROUPS, Entry
from playground.catalog import Catalog, Source
from playground.contract.environments import Environment
from playground.contract.errors import (
    BlankInstructionError,
    DeclarationError,
    NoBudgetError,
    NothingToVerifyError,
    ScenarioError,
    StageError,
    StartingSceneError,
)
from playground.contract.seeding import build_seeded
from playground.contract.specs import Spec, preferring
from playground.contract.stages import BaseTaskStage
from playground.contract.tools import tools_of
from playground.contract.validation import scenes_after_transitions
from playground.engine.authors import authors_code, time_limited
from playground.engine.state import StageRow
from playground.world.scene import Scene

NO_STAGES = "There is no stage yet. A stage is one checkpoint: what the user says, and what must then be true."

_IN_FORM_WORDS: dict[type[ScenarioError], str] = {
    BlankInstructionError: "The user's words are missing. Fill in the instruction or the question.",
    NothingToVerifyError: "Nothing tells when this stage is passed. Add a goal, or an expected log.",
    NoBudgetError: "It has no budget of tool calls. Fill in the target, the limit (max), or both.",
}
"""For the rules whose usual mend is Python."""


@dataclass(frozen=True)
class Problem:
    text: str
    stage: int | None = None
    """Its stage's index, or None for the scenario as a whole."""
    is_mistake: bool = True
    """False for a draft that has only not been begun."""
    error: ScenarioError | None = field(default=None, compare=False)
    """What was raised, from which `files.line_of` may find a line."""


@dataclass
class Review:
    environment: Environment | None = None
    scenes: list[Scene] = field(default_factory=list)
    """The starting scene, and the scene after each transition. Empty if it cannot be laid out."""
    tools: list[str] = field(default_factory=list)
    written: list[BaseTaskStage | None] = field(default_factory=list)
    """None for a stage that cannot be built."""
    prepared: list[list[StageRow]] = field(default_factory=list)
    """What each written stage becomes. Empty while there are problems."""
    problems: list[Problem] = field(default_factory=list)
    is_declared: bool = False
    """Whether the scene lists items or places of its own."""
    at_fault: Entry | None = None
    """The item, place or kind that keeps the scene from being laid out."""


def build(spec: Spec, environment: Environment) -> BaseTaskStage:
    with preferring(environment.package), time_limited(str(spec["type"])):
        try:
            return build_seeded(0, lambda: BaseTaskStage.from_spec(spec))
        except ScenarioError:
            raise
        except (Exception, SystemExit):
            with authors_code(str(spec["type"])):
                raise


def review(catalog: Catalog, source: Source) -> Review:
    """Each stage is built by itself, so that one mistake hides no other. The engine then has the last word."""
    data, found = source.scenario or {}, Review()
    specs = data.get("stages", [])
    try:
        task = catalog.task(source.but(scenario=data | {"stages": []}))
        found.environment, found.tools = task.get_environment(), list(tools_of(task.get_tools()))
        found.is_declared = task.scene_options().is_declared
        found.scenes.append(task.starting_scene(source.seed))
    except ScenarioError as error:
        path, text = (error.path, error.problem) if isinstance(error, StartingSceneError) else ((), "")
        found.at_fault = next((Entry(group, path[1]) for group in GROUPS if path[1:] and path[0] == group), None)
        found.problems.append(Problem(_sentence(text if found.at_fault else str(error)), error=error))
    found.written = [_built(found, index, spec) for index, spec in enumerate(specs)]
    if found.scenes:
        with suppress(AttributeError):  # A stage that never ran the base constructor. Validation names it.
            found.scenes += filter(None, scenes_after_transitions(filter(None, found.written), found.scenes[0]))
    if not specs and not data.get("free_play"):
        found.problems.append(Problem(NO_STAGES, is_mistake=False))
    if not found.problems:
        _prepare(found, catalog, source)
    return found


def _built(found: Review, index: int, spec: Spec) -> BaseTaskStage | None:
    if found.environment is None:
        return None
    try:
        return build(spec, found.environment)
    except ScenarioError as error:
        own = error.problem if isinstance(error, DeclarationError) and error.name == spec["type"] else str(error)
        found.problems.append(Problem(_IN_FORM_WORDS.get(type(error)) or _sentence(own), index, error=error))
        return None


def _prepare(found: Review, catalog: Catalog, source: Source) -> None:
    try:
        slots = catalog.start(source).state.slots
    except StageError as error:
        found.problems.append(Problem(_sentence(error.problem), error.index, error=error))
        return
    except ScenarioError as error:
        found.problems.append(Problem(str(error)))
        return
    for slot in slots:
        if slot.row.origin == "authored":
            found.prepared.append([])
        found.prepared[-1].append(slot.row)


def _sentence(message: str) -> str:
    is_name = re.match(r"\w*_|\w\b(?<!a)", message)
    return message if is_name else message[:1].upper() + message[1:]
