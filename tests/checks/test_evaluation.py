from itertools import islice

import pytest

from playground.catalog import Catalog, Source
from playground.checks.evaluation import Batch, delete_evaluation, evaluations, summarize
from playground.checks.evaluation.batch import MAX_SERVER_FAILURES
from playground.checks.evaluation.statistics import wilson
from playground.checks.executors import executor
from playground.contract.errors import ScenarioError
from playground.runs import Store
from tests.support.agent_play import catalog, connect, press
from tests.support.agent_servers import NOTHING, ChatServer, MagmaServer, Raw, call, say
from tests.support.authors import forgetting_authors
from tests.support.jobs import dask_cluster
from tests.support.runs import AUTHORED

FIRST, SEQUENCE = "press_button.FirstTask", "press_button.ButtonSequence"


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "store")


@pytest.fixture
def authored(tmp_path):
    """Write a scenario, changed in one place. Returns a catalog that has it as `mine.Task`."""

    def written(old="", new=""):
        (tmp_path / "mine.py").write_text(AUTHORED.replace(old, new))
        return Catalog([tmp_path / "mine.py"])

    with forgetting_authors():
        yield written


def batch_of(store, *presets, agent="autopilot", seeds=1, faults=False, known=None, **options):
    sources = {preset: Source(preset=preset, faults=faults) for preset in presets}
    return Batch(store, known or catalog(), sources, agent=agent, seeds=seeds, **options)


def played(batch, most=None, workers=1, cluster=None):
    with executor(workers, cluster) as pool:
        list(islice(batch.play(pool), most))
    return batch.so_far()


@pytest.mark.parametrize(
    ("successes", "total", "interval"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611)), (1, 29, (0.0061, 0.1718))],
)
def test_the_interval_is_wilsons(successes, total, interval):
    assert wilson(successes, total) == pytest.approx(interval, abs=1e-4)


def test_failures_are_grouped_by_stage_and_cause_and_open_as_runs(store):
    script = [press("sw0"), press("sw1"), say("Done."), say("No."), say("Never."), press("sw0"), press("sw1")]
    with MagmaServer(*script, press("sw1"), Raw(400), then=call("dance")) as server:
        summary = summarize(played(batch_of(store, SEQUENCE, agent=server.agent, seeds=3, trials=2)))
    assert (summary.episodes, summary.succeeded, summary.failed, summary.server_failures) == (6, 1, 4, 1)
    assert summary.rate == 1 / 5 and summary.interval == pytest.approx(wilson(5 / 9, 25 / 9))
    assert [(group.stage, group.cause, group.count) for group in summary.failures] == [
        (0, "spoke in an action stage", 2),
        (2, "called a tool where a reply was due", 1),
        (0, "had its moves refused", 1),
        (0, "the agent's server failed", 1),
    ]
    assert [(each.reached, each.optimal, each.failed) for each in summary.stages] == [(6, 2, 3), (2, 2, 0), (2, 1, 1)]
    saved, _ = store.open(summary.failures[0].runs[1], catalog())
    assert (saved.source.seed, saved.head.move.text, saved.problem) == (2, "Never.", None)
    assert summarize(*evaluations(store)) == summary and len(store.list(everything=True)) == 6


def test_an_unsure_judge_leaves_an_episode_out_of_the_rate(store, authored, monkeypatch):
    with ChatServer(say("Hmm."), say("fail"), say("pass")) as judge:
        connect(judge, monkeypatch)
        summary = summarize(played(batch_of(store, "mine.Task", seeds=3, judge=judge.agent, known=authored())))
    assert (summary.unscored, summary.rate) == (1, 0.5)
    assert [group.cause for group in summary.failures] == ["gave a wrong answer", "the judge was unsure"]


@pytest.mark.magma
def test_an_answer_left_unjudged_is_not_laid_at_the_last_stage(store):
    (group,) = summarize(played(batch_of(store, "magma.make_coffee.ConstrainedPreset"))).failures
    assert (group.result, group.stage, group.example[:25]) == ("unscored", None, "Not judged: stage 1, 2, 3")


def test_an_authors_error_is_not_counted_against_the_agent(store, authored):
    broken = authored("return 1", "return 1 / 0")
    summary = summarize(played(batch_of(store, "mine.Task", known=broken)))
    assert (summary.scenario_errors, summary.rate) == (1, None) and "ZeroDivisionError" in summary.failures[0].example


@pytest.mark.parametrize("answer", [NOTHING, say("Done."), call("get_object_state"), call("put", target="table")])
def test_an_agent_that_does_nothing_useful_scores_0_on_every_built_in_preset(store, answer):
    presets = [ref for ref, each in catalog().presets.items() if not (each.free_play or each.exercise or each.magma)]
    with MagmaServer(then=answer) as server:
        summary = summarize(played(batch_of(store, *presets, agent=server.agent, seeds=2)))
    assert {name: score.rate_of_all for name, score in summary.presets.items()} == dict.fromkeys(presets, 0)


def test_an_unfinished_evaluation_carries_on_and_a_finished_one_does_not(store):
    cut_short = played(batch_of(store, FIRST, seeds=3), most=2)
    assert batch_of(store, FIRST, seeds=3, fresh=True).so_far().episodes == ()
    assert batch_of(store, FIRST, seeds=3, faults=True).so_far().episodes == ()
    whole = played(batch_of(store, FIRST, seeds=3))
    assert whole.episodes[:2] == cut_short.episodes and not whole.due()
    assert batch_of(store, FIRST, seeds=3).so_far().episodes == ()


def test_changed_code_reuses_no_episode(store, authored):
    played(batch_of(store, "mine.Task", seeds=2, known=authored()), most=1)
    assert len(batch_of(store, "mine.Task", seeds=2, known=authored()).so_far().episodes) == 1
    changed = batch_of(store, "mine.Task", seeds=2, known=authored("return 1", "return 0"))
    assert changed.so_far().episodes == ()
    assert summarize(played(changed)).failed == 2


def test_an_edit_during_an_evaluation_stops_it(store, authored):
    batch = batch_of(store, "mine.Task", known=authored())
    authored("Have it down", "Down")
    with pytest.raises(ScenarioError, match="changed during"):
        played(batch)
    assert evaluations(store) == []


def test_a_server_that_is_down_ends_the_batch_and_its_episodes_are_played_again(store):
    seeds = MAX_SERVER_FAILURES + 1
    with MagmaServer(then=Raw(404)) as server:
        assert len(played(batch_of(store, FIRST, agent=server.agent, seeds=seeds)).episodes) == MAX_SERVER_FAILURES
        server.then = say("No.")
        evaluation = played(batch_of(store, FIRST, agent=server.agent, seeds=seeds))
    assert summarize(evaluation).failed == len(store.list(everything=True)) == seeds


def test_a_worker_never_calls_another_server_than_the_one_evaluated(store, monkeypatch):
    with ChatServer() as meant, ChatServer() as other:
        batch = batch_of(store, FIRST, agent=connect(meant, monkeypatch).name)
        connect(other, monkeypatch)
        with pytest.raises(ScenarioError, match="the same OPENAI_BASE_URL"):
            played(batch)


def test_deleting_an_evaluation_takes_its_runs_along(store):
    delete_evaluation(store, played(batch_of(store, FIRST)).id)
    assert evaluations(store) == [] and store.list(everything=True) == []


@pytest.mark.slow
def test_one_worker_two_workers_and_a_dask_cluster_give_the_same_runs(store):
    def results(**where):
        batch = batch_of(store, "color_sorting.CleanTablePreset", SEQUENCE, seeds=2, faults=True)
        return [(each.but(run=None), store.export_file(each.run)) for each in played(batch, **where).episodes]

    alone = results(workers=1)
    assert len(alone) == 4 and results(workers=2) == alone
    with dask_cluster() as address:
        assert results(cluster=address) == alone
