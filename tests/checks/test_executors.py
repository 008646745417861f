import multiprocessing
import os
import socket
import sys
import threading

import pytest

from playground.catalog import Catalog
from playground.checks import executors
from playground.checks.executors import catalog_paths, executor
from playground.contract.errors import ScenarioError
from tests.support import jobs
from tests.support.authors import forgetting_authors, manifest, write
from tests.support.runs import AUTHORED


@pytest.mark.parametrize(("workers", "numbers"), [(1, [2, 3]), (2, [2])])
def test_one_worker_or_one_job_runs_in_this_process(workers, numbers, capfd):
    with executor(workers) as pool:
        assert list(pool.run(jobs.noisy_square, numbers)) == [(each, (each**2, os.getpid())) for each in numbers]
    assert capfd.readouterr().out == ""


def test_workers_give_every_result_pass_on_errors_and_print_to_stderr(capfd):
    with executor(2) as pool:
        results = dict(pool.run(jobs.noisy_square, range(5)))
        list(pool.run(jobs.print_from_c, range(2)))
        with pytest.raises(ScenarioError, match="a job's own error"):
            list(pool.run(jobs.complain, range(2)))
    assert {job: square for job, (square, _) in results.items()} == {each: each**2 for each in range(5)}
    assert os.getpid() not in {pid for _, pid in results.values()}
    printed = capfd.readouterr()
    assert printed.out == "" and "from Python" in printed.err and "from C" in printed.err


def test_results_come_as_they_finish_and_an_interrupt_leaves_no_process():
    before = set(multiprocessing.active_children())
    with pytest.raises(KeyboardInterrupt), executor(2) as pool:
        for job, _ in pool.run(jobs.nap, [600, 0, 600, 600]):
            assert job == 0
            raise KeyboardInterrupt
    assert set(multiprocessing.active_children()) <= before


def test_a_worker_that_dies_gives_a_clear_error():
    with executor(2) as pool, pytest.raises(ScenarioError, match="worker process died"):
        list(pool.run(os._exit, [1, 1]))


def test_workers_know_the_files_that_resolve_loaded(tmp_path):
    write(tmp_path, {"mine.py": AUTHORED, "f/manifest.py": manifest("f", ".presets:Task"), "f/presets.py": AUTHORED})
    with forgetting_authors(), executor(2) as pool:
        catalog = Catalog()
        named = {catalog.resolve(f"{tmp_path}/{text}").preset for text in ("mine.py:Task", "f/manifest.py:Mine")}
        for _, presets in pool.run(jobs.presets_at, [catalog_paths(catalog)] * 2):
            assert named <= set(presets)


def test_a_cluster_without_the_extra_names_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ScenarioError, match=r"scenario-playground\[cluster\]"), executor(cluster="tcp://127.0.0.1:1"):
        pass


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:{}", "nonsense://127.0.0.1:{}", ""])
def test_a_cluster_that_does_not_answer_is_named(monkeypatch, address):
    monkeypatch.setattr(executors, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(ScenarioError, match="scheduler"), executor(cluster=address.format(deaf.getsockname()[1])):
            pass


@pytest.mark.slow
def test_a_scheduler_with_no_workers_and_a_lost_one_each_get_a_message(monkeypatch, capfd):
    from distributed import LocalCluster

    monkeypatch.setattr(executors, "WORKER_WAIT_SECONDS", 1.0)
    monkeypatch.setattr(executors, "CONNECT_SECONDS", 2.0)
    with LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address=None) as cluster:
        with pytest.raises(ScenarioError, match="has no workers"), executor(cluster=cluster.scheduler_address) as pool:
            list(pool.run(abs, [1]))
        monkeypatch.setattr(executors, "WORKER_WAIT_SECONDS", 60.0)
        with pytest.raises(ScenarioError, match="was lost"), executor(cluster=cluster.scheduler_address) as pool:
            threading.Timer(0.7, cluster.close).start()
            list(pool.run(abs, [1]))
    errors = capfd.readouterr().err
    assert "Waiting 1 s for one" in errors and "Traceback" not in errors


def test_on_windows_the_pool_keeps_within_61_workers(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with executor(128) as pool:
        assert pool._workers == 61
