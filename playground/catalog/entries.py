"""What the catalog lists: scenarios and their presets."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from playground.contract.arguments import Parameter, parameters_of, summary_of
from playground.contract.errors import ScenarioError
from playground.contract.skills import BaseSkill
from playground.contract.tasks import BaseTask


@dataclass(frozen=True)
class Preset:
    scenario: str
    """Its scenario's id."""
    name: str
    cls: type[BaseTask]
    exercise: bool = False
    """Whether it is there to be mended, and so may be broken."""
    magma: bool = False
    """Whether it is MAGMA's own code, on the stand-in simulator."""
    stageless: bool = False
    """Whether it is a shell that MAGMA's benchmark fills in. It is listed, and cannot be played."""
    generated: bool = False
    """Whether it is a task definition, whose stages the seed draws."""

    @property
    def ref(self) -> str:
        return f"{self.scenario}.{self.name}"

    @property
    def title(self) -> str:
        """Its own `name`. One that it inherits describes another preset."""
        return str(vars(self.cls).get("name") or self.name)

    @property
    def summary(self) -> str:
        return summary_of(self.cls)

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        return parameters_of(self.cls)

    @property
    def free_play(self) -> bool:
        return self.cls.free_play

    def build(self, arguments: Mapping[str, Any], seed: int) -> BaseTask:
        """Call it inside `seeded(seed)`."""
        return self.cls(**arguments)


@dataclass(frozen=True)
class Scenario:
    id: str
    origin: Path
    """Its folder, or its one file."""
    description: str = ""
    presets: Mapping[str, Preset] = field(default_factory=dict)
    """By name, without the scenario's id."""
    skills: tuple[type[BaseSkill], ...] = ()
    starters: Mapping[str, Path] = field(default_factory=dict)
    """Folders that `playground new --from` can copy, by name."""
    package: str = ""
    """The name that its modules are loaded under. A scenario file has none."""
    built_in: bool = False
    magma: bool = False
    """Whether it is MAGMA's own code, on the stand-in simulator."""
    unplayed: tuple[str, ...] = ()
    """The task definitions of a provider that was loaded without MAGMA."""
    error: ScenarioError | None = None
    """Why it did not load. The other fields then hold the last version that did, if any."""
