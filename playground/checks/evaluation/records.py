"""What an evaluation is asked to do, and what came of each episode."""

from datetime import datetime
from typing import Any, Literal

from playground.agents.agent import AgentOptions
from playground.catalog import Source
from playground.contract.tasks import AgentRules
from playground.engine.events import Efficiency
from playground.world.record import Record

Result = Literal["succeeded", "failed", "unscored", "server_failure", "scenario_error"]
"""The first three are of episodes that the agent played."""
Place = tuple[str, int, int]
"""A preset, a seed and a trial."""


class EvaluationPlan(Record):
    """Equal plans make episodes that belong together."""

    presets: dict[str, Source]
    """By the name that reports use. The episodes supply the seed."""
    agent: str
    judge: str
    servers: tuple[str, ...]
    """The addresses of the agent and the judge, without credentials."""
    seeds: int
    trials: int
    code: str
    """A digest of the scenarios' code."""
    rules: dict[str, AgentRules] = {}
    """For each preset. One that is left out was played by the playground's."""
    request_fields: dict[str, Any] = {}

    def options_for(self, preset: str) -> AgentOptions:
        return AgentOptions(rules=self.rules.get(preset, "playground"), request_fields=self.request_fields)

    @property
    def size(self) -> int:
        return len(self.presets) * self.seeds * self.trials

    def places(self) -> list[Place]:
        """Presets take turns, so that an evaluation which is cut short has some of each."""
        return [
            (preset, seed, trial)
            for trial in range(self.trials)
            for seed in range(self.seeds)
            for preset in self.presets
        ]


class EpisodeStage(Record):
    """A stage that the episode reached."""

    name: str
    status: Literal["passed", "failed", "unfinished"]
    efficiency: Efficiency | None
    calls: int
    """Less the forgiven ones."""
    target: int | None


class Episode(Record):
    preset: str
    seed: int
    trial: int
    result: Result
    cause: str = ""
    """A few words that like endings share. Empty for a success."""
    detail: str = ""
    stages: tuple[EpisodeStage, ...] = ()
    """It ended in the last of them."""
    run: str | None = None
    """The saved run's id. None if the scenario could not start."""
    tokens: tuple[int, int] | None = None
    """Those of the agent's prompts and of its completions, if its server counted them."""
    tried_a_tool: bool = False
    """Whether a chat model asked for any call, even one that was refused."""

    @property
    def played(self) -> bool:
        """Whether it says anything about the agent."""
        return self.result in ("succeeded", "failed", "unscored")

    @property
    def place(self) -> Place:
        return self.preset, self.seed, self.trial


class Evaluation(Record):
    id: str
    started: datetime
    plan: EvaluationPlan
    episodes: tuple[Episode, ...] = ()

    @property
    def label(self) -> str:
        """It holds the id, so no two are alike."""
        started = f"{self.started.astimezone():%Y-%m-%d %H:%M}"
        return f"{started} · {self.id} · {self.plan.agent} on {', '.join(self.plan.presets)}"

    def due(self) -> list[Place]:
        """What is still to be played: the untried episodes, and then those that a server's failure cut short."""
        tried = {episode.place for episode in self.episodes}
        again = [episode.place for episode in self.episodes if episode.result == "server_failure"]
        return [place for place in self.plan.places() if place not in tried] + again
