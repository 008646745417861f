"""Playing one episode in physics. This is what a worker runs."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from playground.agents.agent import Agent, AgentError, AgentOptions, LastTurn
from playground.agents.autopilot import Autopilot
from playground.agents.choose import agent_named, judge_named
from playground.agents.remote.completions import calls_a_tool, tokens_in
from playground.agents.remote.exchanges import replies_to
from playground.agents.remote.stuck import REFUSED, StuckError, stop_if_idle
from playground.catalog import MagmaPath, Source
from playground.checks.evaluation.records import Episode, EpisodeStage, Place, Result
from playground.checks.executors import worker_catalog
from playground.contract.errors import ScenarioError
from playground.engine.events import Said, Verified
from playground.engine.run import Node, Run
from playground.engine.turn import RefusedError, events_of
from playground.language.judge import Judge
from playground.play.session import Session
from playground.runs import RunFileError, dump_run
from playground.world.physics import PHYSICS


class Ending(NamedTuple):
    result: Result
    cause: str = ""
    detail: str = ""
    last_turn: LastTurn | None = None


class Played(NamedTuple):
    episode: Episode
    run_file: bytes | None = None
    last_turn: LastTurn | None = None


@dataclass(frozen=True)
class Job:
    place: Place
    source: Source
    paths: tuple[Path | MagmaPath, ...]
    agent: str = field(repr=False)
    """As the user wrote it, so it may hold a password."""
    judge: str
    servers: tuple[str, ...]
    options: AgentOptions


def play(job: Job) -> Played:
    agent, judge = _players(job)
    catalog, (preset, seed, trial) = worker_catalog(job.paths), job.place
    episode = Episode(preset=preset, seed=seed, trial=trial, result="scenario_error")
    try:
        run, specs = Run.starting_with(catalog.start(job.source)), catalog.specs(job.source)
    except ScenarioError as error:
        return Played(episode.but(cause="the scenario did not start", detail=str(error)))
    session = Session(run, run.root, PHYSICS, judge)
    result, cause, detail, last_turn = _play_out(session, agent)
    replies = replies_to(session.head, agent.name, last_turn)
    episode = episode.but(result=result, cause=cause, detail=detail, stages=_stages(session.head))
    episode = episode.but(tokens=tokens_in(replies), tried_a_tool=any(map(calls_a_tool, replies)))
    name = f"{preset}, seed {seed}, trial {trial + 1}" if trial else f"{preset}, seed {seed}"
    try:
        return Played(episode, dump_run(job.source, run, session.head, name, specs), last_turn)
    except RunFileError as error:
        return Played(episode.but(detail=f"{detail} {error}".strip()))


def servers_of(*players: Agent | Judge) -> tuple[str, ...]:
    return tuple(endpoint.address for player in players if (endpoint := getattr(player, "endpoint", None)))


def _players(job: Job) -> tuple[Agent, Judge]:
    """A cluster's worker reads its own environment, which must not send the episode to some other server."""
    agent, judge = agent_named(job.agent, job.options), judge_named(job.judge)
    if (servers := servers_of(agent, judge)) != job.servers:
        raise ScenarioError(
            f"a worker would call {', '.join(servers)} and not {', '.join(job.servers)}. "
            "Give every worker the same OPENAI_BASE_URL."
        )
    return agent, judge


def _play_out(session: Session, agent: Agent) -> Ending:
    try:
        while session.state.outcome == "running" and not session.state.unsure:
            stop_if_idle(session.head, agent.name)
            session.follow(agent)
    except StuckError as error:
        return Ending("failed", error.cause, str(error), error.last_turn)
    except RefusedError as error:
        return Ending("failed", REFUSED, str(error))
    except AgentError as error:
        if not isinstance(agent, Autopilot):
            return Ending("server_failure", "the agent's server failed", str(error), error.last_turn)
        return Ending("failed", "found no way to pass", str(error))
    except ScenarioError as error:
        return Ending("scenario_error", "the scenario's code went wrong", str(error))
    head = session.head
    if head.board.unsure:
        return Ending("unscored", "the judge was unsure", events_of(Said, head.events)[-1].reason)
    if head.board.outcome == "failed":
        return Ending("failed", _cause(head), head.board.stages[head.board.index].note)
    if unjudged := [str(number) for number, row in enumerate(head.board.stages, 1) if row.cause == "unjudged"]:
        return Ending(
            "unscored", "no expected answer to give", f"Not judged: stage {', '.join(unjudged)}. The rest passed."
        )
    return Ending("succeeded")


def _cause(failed: Node) -> str:
    stage = failed.board.stages[failed.board.index]
    if stage.efficiency == "EXCEEDED":
        return "reached the call limit"
    if events_of(Said, failed.events):
        return "spoke in an action stage" if stage.kind == "action" else "gave a wrong answer"
    if stage.kind != "action":
        return "called a tool where a reply was due"
    for check in events_of(Verified, failed.events):
        return "broke a goal" if check.goals_verdict == -1 else "was rejected by the stage's own check"
    return "edited the attributes"


def _stages(head: Node) -> tuple[EpisodeStage, ...]:
    return tuple(
        EpisodeStage(
            name=row.name,
            status=row.status if row.status == "passed" or row.status == "failed" else "unfinished",
            efficiency=row.efficiency,
            calls=row.effective_calls,
            target=row.target,
        )
        for row in head.board.stages[: head.board.index + 1]
    )
