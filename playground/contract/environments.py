"""An environment: a kind of table, with its tools and the words for what is on it."""

from dataclasses import dataclass, field

from playground.contract.errors import ScenarioError, suggest
from playground.contract.tools import BaseToolsAPI
from playground.contract.vocabulary import DEFAULT_VOCABULARY, Vocabulary
from playground.world.layout import SceneOptions

DECLARED: dict[str, "Environment"] = {}
"""Every environment so far, by id and by alias."""


@dataclass(frozen=True)
class Environment:
    id: str
    """What a scenario file writes after `environment:`."""
    tools: type[BaseToolsAPI]
    scene: SceneOptions = field(default_factory=SceneOptions)
    """The starting scene. A task's `env_options` replace its fields."""
    vocabulary: Vocabulary = DEFAULT_VOCABULARY
    aliases: tuple[str, ...] = ()
    """Other ids, such as MAGMA's `maniskill_env_id`."""

    def __post_init__(self) -> None:
        DECLARED.update(dict.fromkeys((self.id, *self.aliases), self))


def find_environment(name: str) -> Environment:
    if name not in DECLARED:
        raise ScenarioError(f'the environment "{name}" is not offered here. {suggest(name, DECLARED)}')
    return DECLARED[name]
