"""`playground check`, through its real entry point."""

import json
import sys

import pytest

from playground.catalog import Catalog
from playground.checks.checker import rebuilding, saving
from playground.cli import main
from playground.runs import Store
from playground.runs.recorder import CHECKS
from tests.support.drafts import write_draft


@pytest.fixture
def run(monkeypatch, capsys):
    monkeypatch.setattr(rebuilding, "HASH_SEEDS", ())  # Each takes a process.

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["playground", "check", *map(str, words)])
        with pytest.raises(SystemExit) as ended:
            main()
        return ended.value.code, *capsys.readouterr()

    return run


def test_an_error_exits_with_1_and_is_merged_over_seeds_with_a_run_that_opens(run, tmp_path):
    file = write_draft(tmp_path, "stage(RED, target=1, limit=1)", "print('loading')")
    code, out, _ = run(f"{file}:Draft", "--seeds", 2, "--json")
    (finding,) = json.loads(out)["findings"]
    assert (code, finding["code"], finding["stage"], finding["seeds"]) == (1, "budget-too-small", 0, [0, 1])
    saved, _ = Store().open(finding["run"], Catalog([file]))
    assert saved.run.leaves()[0].state.slots[0].row.efficiency == "EXCEEDED"


def test_the_findings_of_a_seed_share_one_run_apart_from_peoples_own(run, tmp_path):
    file = write_draft(tmp_path, "stage(RED, target=None, limit=2), then(RED, BLUE, target=None, limit=2)")
    findings = [
        each
        for each in json.loads(run(f"{file}:Draft", "--seeds", 1, "--json")[1])["findings"]
        if each["code"] == "no-target"
    ]
    assert Store().list() == []
    (kept,) = Store().list(CHECKS)
    assert [finding["run"] for finding in findings] == [kept.id] * 2
    assert [Store().open(kept.id, Catalog([file]), each["step"])[0].head.depth for each in findings] == [2, 4]


def test_the_oldest_runs_of_checks_are_deleted(run, tmp_path, monkeypatch):
    monkeypatch.setattr(saving, "MOST_KEPT", 1)
    file = write_draft(tmp_path, "stage(At('red_cube_1', 'table'))")
    runs = [json.loads(run(f"{file}:Draft", "--seeds", 1, "--json")[1])["findings"][0]["run"] for _ in range(3)]
    assert [kept.id for kept in Store().list(CHECKS)] == runs[:0:-1]


def test_people_get_the_shortest_solution_beside_the_budgets(run):
    code, out, _ = run("press_button.FirstTask", "--button", "sw3", "--seeds", 1)
    assert code == 0 and "0 errors" in out
    assert out.splitlines()[2].split() == ["1.", "ButtonCheckpoint", "1", "1", "3", "passed"]


def test_one_seed_can_be_checked_alone(run):
    _, out, _ = run("press_button.FirstTask", "press_button.ButtonSequence", "--seed", 37, "--json")
    assert [report["seed"] for report in json.loads(out)["reports"]] == [37, 37]


def test_arguments_reach_the_preset(run):
    _, out, _ = run("press_button.FirstTask", "--json", "--button=sw3", "--seeds", 1)
    assert json.loads(out)["reports"][0]["stages"][0]["solution"][0]["arguments"] == {"id": "sw3"}


@pytest.mark.slow
def test_a_scenarios_id_means_its_presets_and_workers_change_no_result(run):
    one, two = (json.loads(run("press_button", "--seeds", 1, "--workers", n, "--json")[1])["reports"] for n in (1, 2))
    assert one == two
    assert [report["preset"] for report in one] == [ref for ref in Catalog().presets if ref.startswith("press_button.")]


def test_a_scenario_that_does_not_load_is_invalid(run, tmp_path):
    code, out, _ = run(f"{write_draft(tmp_path, 'stage(RED)', '1 / 0')}:Draft", "--json")
    (finding,) = json.loads(out)["findings"]
    assert (code, finding["code"], finding["stage"], finding["run"]) == (1, "invalid", None, None)
    assert "ZeroDivisionError" in finding["message"]


@pytest.mark.parametrize(
    "words",
    [["press_button.Nope"], ["missing.yaml"], ["missing.py:Task"], ["press_button.FirstTask", "--x", "1"], ["--x"]],
)
def test_bad_usage_exits_with_2_and_one_message(run, words):
    code, out, err = run(*words)
    assert (code, out, len(err.splitlines())) == (2, "", 1)


def test_a_store_that_cannot_be_written_is_only_a_note(run, tmp_path, monkeypatch):
    (tmp_path / "file").write_text("")
    monkeypatch.setenv("PLAYGROUND_HOME", str(tmp_path / "file" / "home"))
    code, out, _ = run("press_button.InterruptedSequence", "--seeds", 1, "--json")
    data = json.loads(out)
    assert (code, data["findings"][0]["run"]) == (0, None) and "not saved" in data["notes"][0]
