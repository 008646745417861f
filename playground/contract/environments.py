"""An environment: a kind of table, with its tools and the words for what is on it."""

import sys
from dataclasses import dataclass, field

from playground.contract.errors import ScenarioError, suggest
from playground.contract.registry import Registry
from playground.contract.tools import BaseToolsAPI
from playground.contract.vocabulary import DEFAULT_VOCABULARY, Vocabulary
from playground.world.layout import SceneOptions

DECLARED: Registry["Environment"] = Registry()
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
    module: str = field(init=False, compare=False)
    """The module that declares it."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "module", sys._getframe(2).f_globals.get("__name__", ""))
        DECLARED.update(dict.fromkeys((self.id, *self.aliases), self))

    @property
    def package(self) -> str:
        return self.module.rpartition(".")[0] or self.module


def find_environment(name: str) -> Environment:
    if name not in DECLARED:
        raise ScenarioError(
            f'the environment "{name!s:.80}" is not offered here. {suggest(name, DECLARED)} '
            "The environment tabletop, or an Environment of your own, can lay out any scene."
        )
    return DECLARED[name]
