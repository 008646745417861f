import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest

from playground.world.errors import GaveWayError, SceneError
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


def test_a_motion_made_early_is_handed_over_once_and_only_for_that_very_scene(world):
    early = world.perform_early(SCENE, press("sw0"))
    others = [world.perform(SCENE.but(), press("sw0")), world.perform(SCENE, pick("red_cube_1"))]
    assert world.perform(SCENE, press("sw0")) is early
    others.append(world.perform(SCENE, press("sw0")))
    assert early == PHYSICS.perform(SCENE, press("sw0")) and all(other is not early for other in others)


@pytest.mark.parametrize("wanted", [press("sw0"), pick("red_cube_1")], ids=["the same", "another"])
def test_an_early_motion_is_joined_by_a_call_for_it_and_dropped_for_any_other(world, wanted):
    world.perform(SCENE, pick("blue_cube_1"))
    (worker,) = workers()
    worker.suspend()  # so that both are asked for before either is made
    with ThreadPoolExecutor(2) as pool:
        early = pool.submit(world.perform_early, SCENE, press("sw0"))
        while not world._early:
            time.sleep(0.005)
        real = pool.submit(world.perform, SCENE, wanted)
        while not world._callers:
            time.sleep(0.005)
        with pytest.raises(GaveWayError):
            world.perform_early(SCENE, pick("red_cube_2"))
        worker.resume()
    assert real.result() == PHYSICS.perform(SCENE, wanted)
    assert early.result() is real.result() if wanted == press("sw0") else isinstance(early.exception(), GaveWayError)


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
