"""Evaluations in the store: a document for each, a document for each episode, and the episodes' runs."""

from contextlib import suppress

from pydantic import ValidationError

from playground.agents.agent import LastTurn
from playground.checks.evaluation.records import Episode, Evaluation
from playground.runs import Store
from playground.runs.formats.documents import StoredEpisode, StoredEvaluation, StoredLastTurn

KIND = "evaluation"
LAST_TURN = "last turn"
"""The kind of a document that is kept under an episode's run."""


def evaluations(store: Store) -> list[Evaluation]:
    """Newest first, those still going too. Entries that cannot be read are left out. Raises StoreError."""
    return [with_episodes(store, each) for each in headers(store)]


def headers(store: Store) -> list[Evaluation]:
    """Newest first, without their episodes."""
    found = []
    for data in store.documents(KIND).values():
        with suppress(ValidationError):
            found.append(StoredEvaluation.read(data, Evaluation))
    return sorted(found, key=lambda each: each.started, reverse=True)


def with_episodes(store: Store, evaluation: Evaluation) -> Evaluation:
    episodes = []
    for data in store.documents(_episodes_of(evaluation.id)).values():
        with suppress(ValidationError):
            episodes.append(StoredEpisode.read(data, Episode))
    return evaluation.but(episodes=tuple(sorted(episodes, key=lambda episode: episode.place)))


def put_episode(
    store: Store, evaluation: Evaluation, episode: Episode, run_file: bytes | None, last_turn: LastTurn | None = None
) -> None:
    """It takes the place of an earlier try. The run goes in first, so that no episode points at a missing run."""
    store.put_document(KIND, evaluation.id, StoredEvaluation.write(evaluation))
    run = store.import_file(run_file, evaluation.id) if run_file else None
    if run and last_turn:
        store.put_document(LAST_TURN, run, StoredLastTurn.write(last_turn))
    key = "/".join(map(str, episode.place))
    store.put_document(_episodes_of(evaluation.id), key, StoredEpisode.write(episode.but(run=run)))


def episode_of(store: Store, evaluation_id: str, run_id: str) -> tuple[Episode, LastTurn | None] | None:
    """The episode that a run records, with the agent's last turn if that made no step."""
    with suppress(ValidationError):
        for data in store.documents(_episodes_of(evaluation_id)).values():
            if isinstance(data, dict) and data.get("run") == run_id:
                turn = store.get_document(LAST_TURN, run_id)
                return StoredEpisode.read(data, Episode), turn and StoredLastTurn.read(turn, LastTurn)
    return None


def drop_stray_runs(store: Store, evaluation: Evaluation) -> None:
    """Those of tries that were replaced, or that Ctrl-C caught halfway into the store."""
    kept = {episode.run for episode in evaluation.episodes}
    for run in store.list(evaluation.id):
        if run.id not in kept:
            _delete_run(store, run.id)


def delete_evaluation(store: Store, evaluation_id: str) -> None:
    """With its runs. If this is cut short, the evaluation is still listed and can be deleted again."""
    for key in store.documents(_episodes_of(evaluation_id)):
        store.delete_document(_episodes_of(evaluation_id), key)
    for run in store.list(evaluation_id):
        _delete_run(store, run.id)
    store.delete_document(KIND, evaluation_id)


def _delete_run(store: Store, run_id: str) -> None:
    store.delete_document(LAST_TURN, run_id)
    store.delete(run_id)


def _episodes_of(evaluation_id: str) -> str:
    return f"episodes of {evaluation_id}"
