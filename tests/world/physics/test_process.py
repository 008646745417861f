import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest

from playground.world.errors import SceneError
from playground.world.physics import PHYSICS
from playground.world.physics.process import PhysicsProcess
from tests.support.worlds import pick, place, play, press, scene_of

SCENE = scene_of(table={"red": 2, "blue": 1}, buttons=("sw0",))


def workers(of=None):
    children = psutil.Process(of).children()
    return [child for child in children if child.status() != "zombie" and PhysicsProcess.__module__ in child.cmdline()]


@pytest.fixture
def world():
    with closing(PhysicsProcess()) as started:
        yield started
    assert not workers()


def test_each_thread_gets_the_outcome_that_physics_gives_in_this_process(world):
    jobs = [(SCENE, pick(cube.name)) for cube in SCENE.cubes]
    jobs += [(SCENE, press("sw0")), (play(PHYSICS, SCENE, pick("red_cube_1")), place("red_tray"))]
    with ThreadPoolExecutor(len(jobs)) as pool:
        assert list(pool.map(lambda job: world.perform(*job), jobs)) == [PHYSICS.perform(*job) for job in jobs]
    assert len(workers()) == 1


def test_what_did_not_move_is_shared_and_a_bad_scene_is_refused_as_usual(world):
    after = world.perform(SCENE, pick("red_cube_1")).scene
    assert after.cube("blue_cube_1") is SCENE.cube("blue_cube_1")
    with pytest.raises(SceneError, match="red_cube_1 is more than 10 m from the arm"):
        world.perform(SCENE.with_cube(SCENE.cube("red_cube_1").but(position=(99, 0, 0))), press("sw0"))


def test_a_killed_worker_costs_no_motion_and_is_replaced(world):
    expected = world.perform(SCENE, press("sw0"))
    (first,) = workers()
    first.kill()
    assert [world.perform(SCENE, press("sw0")) for _ in range(2)] == [expected] * 2
    assert [worker.pid != first.pid for worker in workers()] == [True]


def test_the_worker_ends_with_a_killed_owner_and_imports_nothing_from_the_working_folder(tmp_path):
    (tmp_path / "pydantic.py").write_text("raise SystemExit('imported')")
    code = f"from {PhysicsProcess.__module__} import *; (p := PhysicsProcess()).warm_up(); print(flush=True); input()"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-P", "-c", code], cwd=tmp_path, **pipes) as owner:
        owner.stdout.readline()
        assert len(workers(owner.pid)) == 1
        owner.kill()
        assert owner.communicate(timeout=30)[1] == b""  # The pipe closes only once the worker has gone too.
