import json
import os
import signal
import subprocess
import sysconfig
import time
from pathlib import Path

import psutil
import pytest

from playground.checks.evaluation import evaluations
from playground.runs import Store
from tests.support.agent_play import press
from tests.support.agent_servers import MagmaServer, Raw, say
from tests.support.authors import playground, write
from tests.support.runs import AUTHORED

FIRST = "press_button.FirstTask"


@pytest.mark.slow
def test_json_is_all_that_workers_and_authors_leave_on_standard_output(tmp_path):
    write(tmp_path, {"mine.py": AUTHORED.replace("return 1", "print('noise'); return 1") + "print('loaded')"})
    options = ["--agent", "autopilot", "--seeds", "2", "--workers", "2", "--json"]
    done = playground(tmp_path, "evaluate", "mine.py:Task", *options)
    report = json.loads(done.stdout)
    assert (done.returncode, report["episodes"], report["succeeded"]) == (0, 2, 2) and "noise" in done.stderr
    assert [report[key] for key in ("seeds", "trials", "faults", "arguments")] == [2, 1, False, {"mine.Task": {}}]


def test_the_report_names_each_failure_and_the_exit_code_is_1(tmp_path):
    with MagmaServer(press("sw3"), say("[bold]No."), Raw(400, b"[/odd]")) as server:
        options = f"--button sw3 --agent {server.agent} --seeds 3 --workers 1"
        done = playground(tmp_path, "evaluate", FIRST, *options.split())
    assert (
        done.returncode == 1
        and "1 of 2 succeeded, 50% (95% interval 9% to 91%); left out for server failures: 1" in done.stdout
    )
    assert "1 failed in stage 1: spoke in an action stage (seeds 1)" in done.stdout and "[/odd]" in done.stdout


@pytest.mark.parametrize(
    ("words", "problem"),
    [
        (f"{FIRST} --agent gpt", "--agent must be"),
        (f"{FIRST} --agent autopilot --colour red", 'no argument "colour"'),
        (f"{FIRST} --agent autopilot --seeds 999999999", "at most 100,000"),
        (f"{FIRST} --agent autopilot --rules strict", "playground or bench"),
        (f"{FIRST} --agent autopilot --request-field temperature", "NAME=VALUE"),
        (f"{FIRST} --agent autopilot --request-field stop=[1e999]", "not JSON"),
        ("--agent autopilot --button sw1", "name a preset"),
        ("press_button.FreePlay --agent autopilot", "no stages"),
    ],
)
def test_bad_usage_gets_one_message_and_the_exit_code_2(tmp_path, words, problem):
    done = playground(tmp_path, "evaluate", *words.split())
    assert (done.returncode, done.stdout) == (2, "") and problem in done.stderr and "Traceback" not in done.stderr


@pytest.mark.slow
def test_after_ctrl_c_no_process_is_left_and_the_same_command_carries_on(tmp_path):
    store = Store(tmp_path / ".home")
    with MagmaServer(press("sw0"), press("sw0"), then=Raw(delay=600)) as server:
        words = ["evaluate", FIRST, "--agent", server.agent, "--seeds", "4", "--workers", "2", "--json"]
        running = subprocess.Popen(
            [Path(sysconfig.get_path("scripts"), "playground"), *words],
            env=os.environ | {"PLAYGROUND_HOME": str(tmp_path / ".home")},
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        try:
            deadline = time.monotonic() + 90
            while len(server.requests) < 4 or sum(len(each.episodes) for each in evaluations(store)) < 2:
                assert time.monotonic() < deadline and running.poll() is None
                time.sleep(0.05)
            children = psutil.Process(running.pid).children()
            os.killpg(running.pid, signal.SIGINT)
            _, said = running.communicate(timeout=60)
        finally:
            running.kill()
        assert running.returncode == 130 and "2 of 4 episodes are left" in said and "Traceback" not in said
        _, alive = psutil.wait_procs(children, timeout=1)
        assert len(children) >= 2 and all(each.status() == psutil.STATUS_ZOMBIE for each in alive)
        server.then = press("sw0")
        assert json.loads(playground(tmp_path, *words).stdout)["succeeded"] == 4
    assert len(server.requests) == 6 and len(evaluations(store)) == 1
