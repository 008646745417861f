"""An import or a constructor that hangs is stopped, and holds up no other thread meanwhile."""

import inspect
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from playground.catalog import Catalog, Source
from playground.contract import seeding
from playground.contract.specs import LOADED
from playground.engine import time_limit
from playground.engine.authors import TimeLimitError
from tests.support.authors import PRESET, write

HANGS = {
    "import": f"{PRESET}\nwhile True: pass  # here\n",
    "constructor": f"{PRESET}        while True: pass  # here\n",
}
STAGE = "\nclass Own(GoalStage):\n    'The first version.'\n"
WAIT = f"from {__name__} import GATE; GATE.reached.set(); GATE.opened.wait(30)"
GATE = SimpleNamespace()


@pytest.fixture(autouse=True)
def new_gate():
    GATE.reached, GATE.opened = threading.Event(), threading.Event()
    yield
    GATE.opened.set()


@pytest.mark.parametrize("where", HANGS)
def test_a_hang_is_located_and_mending_the_file_recovers(tmp_path, monkeypatch, where):
    monkeypatch.setattr(time_limit, "seconds", 0.2)
    catalog = Catalog([write(tmp_path, {"mine.py": HANGS[where]}) / "mine.py"])
    with pytest.raises(TimeLimitError) as caught:
        catalog.start(Source(preset="mine.Mine"))
    assert (caught.value.file, caught.value.source) == (str(tmp_path / "mine.py"), "while True: pass  # here")
    write(tmp_path, {"mine.py": PRESET})
    assert catalog.refresh()
    assert catalog.start(Source(preset="mine.Mine")).state.active


def test_other_threads_see_the_last_good_version_during_an_import(tmp_path):
    catalog = Catalog([write(tmp_path, {"mine.py": PRESET + STAGE}) / "mine.py"])
    write(tmp_path, {"mine.py": f"{PRESET}{STAGE.replace('first', 'second')}{WAIT}"})
    loading = ThreadPoolExecutor(1).submit(catalog.refresh)
    assert GATE.reached.wait(30)
    catalog.refresh_unless_busy()
    assert catalog.start(Source(preset="mine.Mine")).state.active
    assert LOADED["authored.mine.mine:Own"].__doc__ == "The first version."
    assert not loading.done()
    GATE.opened.set()
    assert loading.result()
    assert LOADED["authored.mine.mine:Own"].__doc__ == "The second version."


def test_other_threads_build_tasks_during_a_constructor(tmp_path):
    write(tmp_path, {"slow.py": f"{PRESET}        {WAIT}", "mine.py": PRESET})
    catalog = Catalog([tmp_path])
    building = ThreadPoolExecutor(1).submit(catalog.task, Source(preset="slow.Mine"))
    assert GATE.reached.wait(30)
    assert all(catalog.task(Source(preset=ref)).stages for ref in ("mine.Mine", "press_button.FirstTask"))
    assert not building.done()


def test_builds_that_overlap_each_draw_what_their_seed_gives(monkeypatch):
    monkeypatch.setattr(seeding, "PATIENCE", 0)

    def slow():
        GATE.reached.set()
        GATE.opened.wait(30)
        return random.random()

    def overtaking():
        drawn = random.random()
        GATE.opened.set()
        return drawn

    first = ThreadPoolExecutor(1).submit(seeding.build_seeded, 1, slow)
    assert GATE.reached.wait(30)
    assert seeding.build_seeded(2, overtaking) == random.Random(2).random()
    assert first.result() == random.Random(1).random()


@pytest.mark.parametrize("mistake", ["def (", "1 / 0"])
def test_the_source_in_use_is_quoted_after_a_broken_file_is_saved(tmp_path, mistake):
    catalog = Catalog([write(tmp_path, {"mine.py": PRESET + STAGE}) / "mine.py"])
    own = LOADED["authored.mine.mine:Own"]
    before = inspect.getsourcelines(own)
    write(tmp_path, {"mine.py": f"\n\n{mistake}\n{PRESET}{STAGE}"})
    assert inspect.getsourcelines(own) == before
    catalog.refresh()
    assert inspect.getsourcelines(own) == before
    assert catalog.scenarios["mine"].error.source == mistake
