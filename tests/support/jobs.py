"""Jobs that worker processes can import, and a real Dask cluster on this machine."""

import os
import time
from contextlib import contextmanager

from playground.checks.executors import worker_catalog
from playground.contract.errors import ScenarioError


def noisy_square(number):
    print("from Python")
    return number * number, os.getpid()


def print_from_c(_):
    os.write(1, b"from C\n")


def nap(seconds):
    time.sleep(seconds)


def complain(_):
    raise ScenarioError("a job's own error")


def presets_at(paths):
    return sorted(worker_catalog(paths).presets)


@contextmanager
def dask_cluster():
    """The scheduler's address."""
    from distributed import LocalCluster

    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster:
        yield cluster.scheduler_address
