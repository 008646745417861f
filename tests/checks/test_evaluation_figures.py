from datetime import UTC, datetime

import pytest

from playground.agents.agent import AgentOptions
from playground.catalog import Source
from playground.checks.evaluation import Batch, Episode, Evaluation, EvaluationPlan, summarize
from playground.checks.evaluation.comparison import compare
from playground.checks.evaluation.statistics import difference_interval, wilson
from playground.checks.evaluation.store import episode_of
from playground.checks.executors import executor
from playground.engine.moves import Call
from playground.play.session import Session
from playground.runs import Store
from playground.world.ideal import IDEAL
from tests.support.agent_play import catalog, connect, press
from tests.support.agent_servers import NOTHING, ChatServer, MagmaServer, Raw, call, garbled, say

FIRST, SEQUENCE = "press_button.FirstTask", "press_button.ButtonSequence"
RESULTS = {"+": "succeeded", "-": "failed", "?": "unscored", "!": "server_failure"}


def evaluation(*seeds, **arguments):
    """Each seed is its trials' results."""
    episodes = [
        Episode(preset=FIRST, seed=seed, trial=trial, result=RESULTS[sign])
        for seed, trials in enumerate(seeds)
        for trial, sign in enumerate(trials)
    ]
    presets = {FIRST: Source(preset=FIRST, arguments=arguments)}
    plan = EvaluationPlan(presets=presets, agent="a", judge="offline", servers=(), seeds=len(seeds), trials=1, code="")
    return Evaluation(id="x", started=datetime.now(UTC), plan=plan, episodes=tuple(episodes))


def evaluated(server, preset=FIRST, seeds=1, **options):
    presets = {preset: Source(preset=preset)}
    batch = Batch(Store(), catalog(), presets, agent=server.agent, seeds=seeds, options=AgentOptions(**options))
    with executor(1) as pool:
        list(batch.play(pool))
    return batch.so_far()


def test_the_headline_counts_unscored_episodes_against_the_agent():
    summary = summarize(evaluation(*"++????????!"))
    assert (summary.rate, summary.rate_of_all, summary.interval_of_all) == (1, 0.2, wilson(2, 10))
    assert summary.headline == (
        "2 of 10 succeeded, 20% (95% interval 6% to 51%); 8 of them unscored; left out for server failures: 1"
    )


def test_no_rate_is_rounded_to_all_or_to_none():
    assert summarize(evaluation(*"+" * 999, "-")).headline.endswith("99.9% (95% interval 99% to 99.98%)")
    assert summarize(evaluation(*"-" * 299, "+")).headline.endswith("0.3% (95% interval 0.1% to 2%)")
    assert summarize(evaluation(*"+++")).headline.endswith("100% (95% interval 44% to 100%)")


def test_repeating_a_seed_does_not_narrow_the_interval():
    assert summarize(evaluation("++++", "----", "++++")).interval_of_all == pytest.approx(wilson(2, 3))


def test_pass_k_is_the_chance_that_k_trials_of_a_seed_all_succeed():
    summary = summarize(evaluation("+++", "++-", "-?-"))
    assert summary.pass_k == pytest.approx({1: 5 / 9, 2: 4 / 9, 3: 1 / 3})
    assert summary.details == ["pass^1 56%, pass^2 44%, pass^3 33%"]


def test_a_comparison_pairs_the_seeds_that_both_played():
    comparison = compare(evaluation(*"++-++"), evaluation(*"+--!"))
    assert (comparison.seeds, comparison.difference) == (3, pytest.approx(1 / 3))
    assert [each.seed for each in comparison.disagreements] == [1]
    assert compare(evaluation("+"), evaluation("+", button="sw1")) is None


def test_a_comparison_says_when_the_scenario_was_edited_in_between():
    before = evaluation("+")
    assert compare(before, before).unlike == ()
    assert "scenario code" in compare(before, before.but(plan=before.plan.but(code="edited"))).unlike[0]


def test_the_interval_of_a_difference_is_bonett_and_prices():
    """With 7 and 1 discordant pairs of 21, the adjusted shares are 8/23 and 2/23."""
    half = 1.959964 * ((10 / 23 - (6 / 23) ** 2) / 23) ** 0.5
    assert difference_interval([1] * 7 + [-1] + [0] * 13) == pytest.approx((6 / 23 - half, 6 / 23 + half))


def test_an_agent_that_garbles_every_other_episode_scores_half_and_is_not_played_again():
    with MagmaServer(*[press("sw0"), garbled] * 2) as server:
        done = evaluated(server, seeds=4)
    assert (summarize(done).rate_of_all, done.due(), done.episodes[1].cause) == (0.5, [], "reported an error")


@pytest.mark.magma
@pytest.mark.parametrize(("rules", "cause"), [(None, "gave an empty reply"), ("playground", "had its moves refused")])
def test_magmas_scenarios_go_by_benchs_rules_unless_told_otherwise(rules, cause):
    with MagmaServer(then=NOTHING) as server:
        done = evaluated(server, "magma.press_button.ButtonPressOrdered", rules=rules)
    assert (done.episodes[0].cause, list(done.plan.rules.values())) == (cause, [rules or "bench"])


def test_request_fields_and_tokens_are_recorded_and_a_model_that_never_calls_gets_a_hint(monkeypatch):
    with ChatServer(NOTHING, then=say("I cannot.")) as server:
        connect(server, monkeypatch)
        done = evaluated(server, seeds=2, request_fields={"temperature": 0})
    assert server.requests[0]["temperature"] == 0 and done.plan.request_fields == {"temperature": 0}
    assert summarize(done).tokens == (300, 21) and "llama.cpp" in summarize(done).hints[0]


@pytest.mark.parametrize(
    ("answer", "rules", "cause"),
    [
        (call("push"), None, "had its moves refused"),
        (call("press_button", id="sw0") + call("press_button", id="sw1"), "bench", "made no physical call in 3 turns"),
        (Raw(body={"choices": [{"message": {}, "finish_reason": "length"}]}), "bench", "had its replies cut off"),
        (Raw(400, {"error": {"code": "context_length_exceeded"}}), None, "outgrew its context"),
        (Raw(400, {"error": {"code": 400, "type": "exceed_context_size_error"}}), None, "outgrew its context"),
        (Raw(400, {"error": {"code": "tool_use_failed"}}), None, "garbled a tool call"),
    ],
)
def test_a_models_own_failure_is_counted_by_its_cause_and_gets_no_hint_about_lost_tools(
    monkeypatch, answer, rules, cause
):
    with ChatServer(then=answer) as server:
        connect(server, monkeypatch)
        done = evaluated(server, rules=rules)
    summary = summarize(done)
    assert (summary.rate_of_all, done.due(), done.episodes[0].cause, summary.hints) == (0, [], cause, ())


def test_the_last_turn_is_kept_when_the_server_fails():
    with MagmaServer(NOTHING, Raw(400)) as server:
        done = evaluated(server)
    episode, turn = episode_of(Store(), done.id, done.episodes[0].run)
    assert episode.result == "server_failure" and "empty" in turn.refused[0]
    assert [exchange["reply"] is None for exchange in turn.exchanges] == [False, True]


def test_an_episode_never_changes_and_playing_on_saves_a_copy_that_outlives_it():
    with MagmaServer(press("sw0"), Raw(400), say("No.")) as server:
        done = evaluated(server, SEQUENCE)
        store, run_id = Store(), done.episodes[0].run
        before = store.export_file(run_id), store.list(done.id)
        saved, recorder = store.open(run_id, catalog())
        recorder.save(saved.run.root)
        assert not store.list()
        move = Call(name="press_button", arguments={"id": "sw3"})
        recorder.save(Session(saved.run, saved.run.root, IDEAL).make(move))
        assert (store.export_file(run_id), store.list(done.id)) == before
        carried_on = evaluated(server, SEQUENCE)
    assert (carried_on.id, carried_on.episodes[0].result) == (done.id, "failed")
    assert [(run.name, run.steps) for run in store.list()] == [(f"{SEQUENCE}, seed 0, played on", 2)]
