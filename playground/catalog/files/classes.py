"""The classes that a scenario file may name, for forms to offer."""

from contextlib import suppress
from typing import TypeVar

from playground.contract.environments import find_environment
from playground.contract.errors import ScenarioError
from playground.contract.faults import BaseError
from playground.contract.goals import BaseGoal
from playground.contract.specs import LOADED, Specified, choose_class, preferring, type_name
from playground.contract.stages import BaseTaskStage
from playground.contract.transitions import BaseStageEnvironmentTransition

_Family = TypeVar("_Family", bound=Specified)


def stage_classes(environment: str | None = None) -> dict[str, type[BaseTaskStage]]:
    """By the `type` that a file in `environment` writes. The same goes for the other three."""
    return _classes(BaseTaskStage, environment)


def goal_classes(environment: str | None = None) -> dict[str, type[BaseGoal]]:
    return _classes(BaseGoal, environment)


def transition_classes(environment: str | None = None) -> dict[str, type[BaseStageEnvironmentTransition]]:
    return _classes(BaseStageEnvironmentTransition, environment)


def fault_classes(environment: str | None = None) -> dict[str, type[BaseError]]:
    return _classes(BaseError, environment)


def _classes(family: type[_Family], environment: str | None) -> dict[str, type[_Family]]:
    with preferring(find_environment(environment).package if environment else "playground.contract"):
        members = [cls for cls in list(LOADED.values()) if issubclass(cls, family) and cls is not family]
        return {_name(cls, members): cls for cls in members if not cls.__name__.startswith(("_", "Base"))}


def _name(cls: type, members: list[type[_Family]]) -> str:
    with suppress(ScenarioError):
        if choose_class(cls.__name__, members) is cls:
            return cls.__name__
    return type_name(cls)
