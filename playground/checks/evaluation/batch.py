"""Starting an evaluation, or picking up one that was cut short, and playing what is due."""

import json
import secrets
import sys
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from playground.agents.agent import AgentOptions
from playground.agents.choose import agent_named, judge_named
from playground.catalog import Catalog, Source
from playground.catalog.discovery import content
from playground.checks.evaluation.episode import Job, play, servers_of
from playground.checks.evaluation.records import Episode, Evaluation, EvaluationPlan
from playground.checks.evaluation.store import drop_stray_runs, headers, put_episode, with_episodes
from playground.checks.executors import Pool, catalog_paths
from playground.contract.errors import ScenarioError
from playground.contract.specs import is_inside
from playground.runs import Store

MAX_EPISODES = 100_000
MAX_SERVER_FAILURES = 10
"""In a row. The server is then taken to be down, and the rest is left for later."""


class Batch:
    """Carries on the newest evaluation of the same plan if that is unfinished, unless `fresh`.

    A finished one is never reused: the agent behind an address may have changed since.
    """

    def __init__(
        self,
        store: Store,
        catalog: Catalog,
        presets: Mapping[str, Source],
        *,
        agent: str,
        judge: str = "offline",
        seeds: int,
        trials: int = 1,
        fresh: bool = False,
        options: AgentOptions | None = None,
    ) -> None:
        self._store, self._catalog, self._agent = store, catalog, agent
        options = options or AgentOptions()
        if options.rules == "bench" and agent == "autopilot":
            raise ScenarioError(
                "--rules bench is for an agent behind a server. The autopilot gives no replies to rule on."
            )
        player = agent_named(agent, options)
        ruled = {} if agent == "autopilot" else presets
        plan = EvaluationPlan(
            presets=dict(presets),
            agent=player.name,
            judge=judge,
            servers=servers_of(player, judge_named(judge)),
            seeds=seeds,
            trials=trials,
            code=_digest(catalog, presets),
            rules={name: options.rules or catalog.task(source).agent_rules for name, source in ruled.items()},
            request_fields=options.request_fields,
        )
        if plan.size > MAX_EPISODES:
            raise ScenarioError(f"that is {plan.size:,} episodes, and an evaluation has at most {MAX_EPISODES:,}.")
        earlier = next((each for each in headers(store) if each.plan == plan), None)
        if fresh or earlier is None or not with_episodes(store, earlier).due():
            earlier = Evaluation(id=secrets.token_hex(6), started=datetime.now(UTC), plan=plan)
        self._header = earlier

    def so_far(self) -> Evaluation:
        return with_episodes(self._store, self._header)

    def play(self, pool: Pool) -> Iterator[Episode]:
        """Each episode that is due, once it is in the store."""
        plan, paths, failures = self._header.plan, catalog_paths(self._catalog), 0
        jobs = [
            Job(
                (preset, seed, trial),
                plan.presets[preset].but(seed=seed),
                paths,
                self._agent,
                plan.judge,
                plan.servers,
                plan.options_for(preset),
            )
            for preset, seed, trial in self.so_far().due()
        ]
        for _, (episode, run_file, last_turn) in pool.run(play, jobs):
            if self._catalog.refresh():
                raise ScenarioError("a scenario changed during the evaluation. Run it again to evaluate the new code.")
            put_episode(self._store, self._header, episode, run_file, last_turn)
            yield episode
            failures = failures + 1 if episode.result == "server_failure" else 0
            if failures == MAX_SERVER_FAILURES:
                break
        drop_stray_runs(self._store, self.so_far())


def _digest(catalog: Catalog, presets: Mapping[str, Source]) -> str:
    """Of every scenario's code, as one may use another's, and of the stages, which may come from an author's data."""
    stages = []
    for name, source in presets.items():
        if not catalog.start(source).state.slots:
            raise ScenarioError(f"{name} is for free play: it has no stages to evaluate.")
        stages.append(catalog.specs(source))
    files: set[Path] = set()
    for scenario in (each for each in catalog.scenarios.values() if not (each.magma and each.built_in)):
        if scenario.package and not scenario.built_in:
            modules = [module for name, module in list(sys.modules.items()) if is_inside(name, scenario.package)]
            files |= {Path(file) for module in modules if (file := getattr(module, "__file__", None))}
        files |= set(scenario.origin.rglob("*.py")) if scenario.origin.is_dir() else {scenario.origin}
    digest = sha256(json.dumps([version("scenario-playground"), stages], default=str).encode())
    for file in sorted(files):
        digest.update(sha256(content(file)).digest())
    return digest.hexdigest()
