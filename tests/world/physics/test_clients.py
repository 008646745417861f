import multiprocessing
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import pytest

from playground.world.physics import PHYSICS, clients
from playground.world.physics.clients import ClientPool
from playground.world.physics.world import CLIENTS
from playground.world.scene import Scene
from tests.support.worlds import pick, place, press, scene_of


@pytest.fixture(scope="module")
def history():
    """Scenes, primitives and outcomes, as three lists."""
    scene, rows = scene_of(table={"red": 2, "blue": 1}, buttons=("sw0",)), []
    for primitive in (pick("red_cube_1"), place("red_tray"), press("sw0"), pick("red_cube_1"), place("table")):
        outcome = PHYSICS.perform(scene, primitive)
        rows.append((scene, primitive, outcome))
        scene = outcome.scene
    return [list(column) for column in zip(*rows, strict=True)]


def python(code):
    root = Path(__file__).parents[3]
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, timeout=60, cwd=root, check=True
    )


def test_order_and_a_trip_through_json_change_no_bit(history):
    for scene, primitive, outcome in reversed(list(zip(*history, strict=True))):
        assert PHYSICS.perform(Scene.model_validate_json(scene.model_dump_json()), primitive) == outcome


def test_more_threads_than_clients_change_no_bit(history):
    scenes, primitives, outcomes = history
    with ThreadPoolExecutor(5) as threads:
        assert list(threads.map(PHYSICS.perform, scenes * 2, primitives * 2)) == outcomes * 2


@pytest.mark.parametrize(
    "method", [name for name in ("fork", "spawn") if name in multiprocessing.get_all_start_methods()]
)
def test_a_worker_process_gets_the_same_bits_even_if_every_client_was_lent_when_it_began(history, method):
    scenes, primitives, outcomes = history
    with CLIENTS.borrow(), CLIENTS.borrow(), ProcessPoolExecutor(1, multiprocessing.get_context(method)) as workers:
        assert list(workers.map(PHYSICS.perform, scenes, primitives, timeout=60)) == outcomes


def test_a_client_comes_back_when_its_borrower_fails():
    pool = ClientPool(size=1)
    with pytest.raises(ZeroDivisionError), pool.borrow() as first:
        _ = 1 / 0
    with pool.borrow() as second:
        assert second is first


def test_a_worn_client_is_disconnected_and_its_successor_changes_no_bit(history, monkeypatch):
    monkeypatch.setattr(clients, "MAX_LOANS", 2)
    pool = ClientPool(size=1)
    for _ in range(2):
        with pool.borrow() as worn:
            assert worn.isConnected()
    assert not worn.isConnected()
    scenes, primitives, outcomes = history
    assert list(map(PHYSICS.perform, scenes, primitives)) == outcomes


def test_pybullet_is_imported_at_first_use_and_prints_nothing():
    done = python("""
import sys
from playground.world.physics import PHYSICS
from tests.support.worlds import pick, place, play, press, scene_of
assert "pybullet" not in sys.modules and "numpy" not in sys.modules
PHYSICS.warm_up()
assert "pybullet" in sys.modules
play(PHYSICS, scene_of(table={"red": 1}, buttons=("sw0",)), pick("red_cube_1"), place("red_tray"), press("sw0"))
""")
    assert (done.stdout, done.stderr) == ("", "")


def test_what_others_write_while_the_banner_is_hidden_still_arrives():
    done = python("""
import os, sys
from playground.world.physics import PHYSICS
def interject(event, details):
    if event == "import" and details[0] == "pybullet" and details[1] is None:
        os.write(2, b"meanwhile\\n")
sys.addaudithook(interject)
PHYSICS.warm_up()
os.write(2, b"afterwards\\n")
""")
    assert done.stderr == "meanwhile\nafterwards\n"
