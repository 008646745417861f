import inspect
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from playground import ScenarioError
from playground.catalog import Catalog, Source
from playground.contract.environments import DECLARED
from playground.contract.specs import LOADED
from playground.engine.authors import AuthorError
from tests.support.authors import PRESET, manifest, write

GOAL = """
from playground import BaseGoal, Environment
from playground.scenarios.press_button import ButtonTools

Environment("{name}_table", ButtonTools)

class {name}(BaseGoal):
    def verify(self, scene):
        return 1
"""
FILE = "environment: press_button\nstages: [{type: ButtonCheckpoint, arguments: {button: sw1, instruction: Go.}}]\n"


def button_of(catalog, ref="mine.Mine"):
    return catalog.task(Source(preset=ref)).stages[0].goals[0].button


@pytest.fixture
def mine(tmp_path):
    return write(tmp_path / "mine", {"manifest.py": manifest("mine"), "presets.py": PRESET})


def test_every_built_in_scenario_loads_under_the_playground_package():
    scenarios = [each for each in Catalog().scenarios.values() if not each.magma]
    assert {"color_sorting", "press_button"} <= {scenario.id for scenario in scenarios}
    assert all(each.error is None and each.package.startswith("playground.scenarios.") for each in scenarios)


def test_an_unknown_preset_suggests_the_nearest():
    with pytest.raises(ScenarioError, match=r'Did you mean "press_button\.ButtonSequence"'):
        Catalog().preset("press_button.ButonSequence")
    with pytest.raises(ScenarioError, match=r'Did you mean "color_sorting\.CleanTablePreset"'):
        Catalog().preset("CleanTablePreset")


def test_command_line_text_becomes_each_arguments_type(tmp_path):
    signature = "self, n: int = 0, names: list[str] = (), label: str = '', limit: int | None = 1, loose=1, word='a'"
    write(tmp_path, {"task.py": PRESET.replace("(self)", f"({signature})")})
    given = {"n": "2", "names": '["a"]', "label": "[1]", "limit": "None", "loose": "3", "word": "3"}
    source = Catalog().resolve(f"{tmp_path}/task.py:Mine", given)
    assert source.arguments == {"n": 2, "names": ["a"], "label": "[1]", "limit": None, "loose": 3, "word": "3"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"cubes_per_color": "0"}, "greater than or equal to 1"), ({"cubes_per_colour": 1}, 'mean "cubes_per_color"')],
)
def test_bad_arguments_are_refused_wherever_they_come_from(arguments, message):
    with pytest.raises(ScenarioError, match=message):
        Catalog().resolve("color_sorting.CleanTablePreset", arguments)
    with pytest.raises(ScenarioError, match=message):
        Catalog().task(Source(preset="color_sorting.CleanTablePreset", arguments=arguments))


def test_a_file_gets_a_ref_that_a_later_catalog_finds(tmp_path):
    file = write(tmp_path, {"my task.py": PRESET}) / "my task.py"
    source = Catalog().resolve(f"{file}:Mine")
    assert button_of(Catalog([file]), source.preset) == "sw0"


def test_a_source_never_causes_an_import(tmp_path, monkeypatch):
    write(tmp_path, {"planted.py": "open(__file__ + '.ran', 'w')"})
    monkeypatch.syspath_prepend(tmp_path)
    named = {"environment": "press_button", "stages": [{"type": "planted:Stage", "arguments": {}}]}
    for source in (Source(preset=f"{tmp_path}/planted.py:Mine"), Source(scenario=named)):
        with pytest.raises(ScenarioError):
            Catalog().start(source)
    assert not (tmp_path / "planted.py.ran").exists()


def test_a_preset_that_uses_the_global_random_follows_the_seed(mine):
    write(mine, {"presets.py": "import random\n" + PRESET.replace('"sw0"', "f'sw{random.randrange(5)}'")})
    catalog = Catalog([mine])
    first, again = ([catalog.specs(Source(preset="mine.Mine", seed=seed)) for seed in range(6)] for _ in range(2))
    assert first == again
    assert any(specs != first[0] for specs in first)


def test_an_exception_in_a_preset_has_its_file_and_line(mine):
    write(mine, {"presets.py": PRESET.replace('"sw0"', "1 / 0")})
    with pytest.raises(AuthorError, match="ZeroDivisionError") as raised:
        Catalog([mine]).start(Source(preset="mine.Mine"))
    assert (raised.value.file, raised.value.line) == (str(mine / "presets.py"), 10)


def test_an_authors_task_gets_its_environments_skills(mine):
    assert list(Catalog([mine]).start(Source(preset="mine.Mine")).state.setup.skills) == ["press_sequence"]


def test_exercises_and_starters_come_from_the_manifest(mine):
    write(mine, {"manifest.py": manifest("mine", more="exercises=['Mine'], starters={'one': 'starters/one'}")})
    catalog = Catalog([mine])
    assert catalog.preset("mine.Mine").exercise
    assert catalog.scenarios["mine"].starters == {"one": mine / "starters" / "one"}


@pytest.mark.parametrize("packaged", [False, True])
@pytest.mark.parametrize(
    "line",
    [
        "from .words import BUTTON",
        "from words import BUTTON",
        "from ..shared import BUTTON",
        "from scenarios.shared import BUTTON",
        "from scenarios.one import words; BUTTON = words.BUTTON",
        "import scenarios.one.words; BUTTON = scenarios.one.words.BUTTON",
        "import scenarios.one.words as w; BUTTON = w.BUTTON",
    ],
)
def test_a_folder_called_scenarios_imports_itself_in_any_way(tmp_path, line, packaged):
    files = {
        "shared.py": "BUTTON = 'sw3'",
        "one/words.py": "BUTTON = 'sw3'",
        "one/manifest.py": manifest("mine", "scenarios.one.presets:Mine"),
        "one/presets.py": line + PRESET.replace('"sw0"', "BUTTON"),
    }
    folder = write(tmp_path / "scenarios", files | ({"__init__.py": "", "one/__init__.py": ""} if packaged else {}))
    before = sys.modules.get("scenarios")
    catalog = Catalog([folder])
    assert button_of(catalog) == "sw3"
    assert inspect.getsource(catalog.preset("mine.Mine").cls).startswith("class Mine")
    assert sys.modules.get("scenarios") is before


def test_one_broken_scenario_is_listed_with_its_error_and_the_others_load(tmp_path):
    files = {
        "a/manifest.py": manifest("first"),
        "a/presets.py": "x = 1\nclass (",
        "b/manifest.py": manifest("second"),
        "b/presets.py": PRESET,
        "exits.py": "import playground\nraise SystemExit(3)",
        "good.py": PRESET,
        "helper.py": "from playground import At",
        "script.py": "raise RuntimeError('not a scenario')",
        "fine.yaml": FILE,
        "typo.yaml": FILE.replace("button:", "buton:"),
        "settings.json": '{"environment": "production"}',
    }
    catalog = Catalog([write(tmp_path, files)])
    lines = {id: each.error and each.error.line for id, each in catalog.scenarios.items() if not each.built_in}
    assert lines == {"first": 2, "second": None, "exits": 2, "good": None, "fine": None, "typo": 2}
    assert button_of(catalog, "fine.Fine") == "sw1"
    with pytest.raises(AuthorError, match="SyntaxError"):
        catalog.preset("first.Mine")


def test_a_taken_id_or_a_built_in_environment_is_never_replaced(tmp_path):
    files = {
        "a/manifest.py": manifest("press_button"),
        "a/presets.py": PRESET,
        "other.py": PRESET + GOAL.format(name="X").replace("X_table", "press_button"),
    }
    catalog = Catalog([write(tmp_path, files)])
    assert catalog.scenarios["press_button"].built_in
    assert "Rename it" in str(catalog.scenarios["press_button_2"].error)
    assert "is built in" in str(catalog.scenarios["other"].error)
    assert DECLARED["press_button"].module.startswith("playground.")


def test_a_path_with_nothing_to_load_is_refused(tmp_path):
    with pytest.raises(ScenarioError, match="no file or folder"):
        Catalog([tmp_path / "missing"])
    with pytest.raises(ScenarioError, match="holds no manifest"):
        Catalog([tmp_path])


def test_an_installed_package_registers_through_its_entry_point(tmp_path, monkeypatch):
    files = {
        "shelf-1.dist-info/METADATA": "Name: shelf\nVersion: 1\n",
        "shelf-1.dist-info/entry_points.txt": "[playground.scenarios]\nshelf = shelf.manifest:M\nlost = nowhere:M\n",
        "shelf/__init__.py": "",
        "shelf/manifest.py": manifest("shelf"),
        "shelf/presets.py": PRESET,
    }
    monkeypatch.syspath_prepend(write(tmp_path, files))
    catalog = Catalog()
    assert button_of(catalog, "shelf.Mine") == "sw0"
    assert "nowhere" in str(catalog.scenarios["lost"].error)


def test_an_edit_of_the_same_length_in_the_same_second_is_seen(mine):
    catalog = Catalog([mine])
    assert not catalog.refresh()
    for version, button in enumerate(["sw1", "sw2"], 1):
        write(mine, {"presets.py": PRESET.replace("sw0", button)})
        assert catalog.refresh()
        assert (button_of(catalog), catalog.version) == (button, version)
    assert not catalog.refresh()
    assert not list(mine.rglob("*.pyc"))


def test_an_error_keeps_the_last_good_version_and_its_classes(mine):
    write(mine, {"presets.py": "from . import goals" + PRESET, "goals.py": GOAL.format(name="Old")})
    catalog = Catalog([mine])
    old = LOADED["authored.mine.goals:Old"]
    write(mine, {"goals.py": GOAL.format(name="Old") + GOAL.format(name="New") + "import not_there"})
    assert catalog.refresh()
    assert not catalog.refresh()
    error = catalog.scenarios["mine"].error
    assert (error.file, error.source) == (str(mine / "goals.py"), "import not_there")
    assert button_of(catalog) == "sw0"
    assert LOADED["authored.mine.goals:Old"] is old is sys.modules["authored.mine.goals"].Old
    assert "authored.mine.goals:New" not in LOADED
    assert "New_table" not in DECLARED

    write(mine, {"goals.py": GOAL.format(name="New")})
    assert catalog.refresh()
    assert catalog.scenarios["mine"].error is None
    assert "authored.mine.goals:Old" not in LOADED
    assert {"Old_table", "New_table"} & catalog.environments().keys() == {"New_table"}


def test_creating_a_missing_module_mends_its_import(mine):
    write(mine, {"presets.py": "from . import later" + PRESET})
    catalog = Catalog([mine])
    assert catalog.scenarios["mine"].error
    write(mine, {"later.py": ""})
    assert catalog.refresh()
    assert button_of(catalog) == "sw0"


def test_an_edited_scenario_file_is_read_again(tmp_path):
    catalog = Catalog([write(tmp_path, {"one.yaml": FILE})])
    for text in (FILE.replace("sw1", "sw4"), "stages: ["):
        write(tmp_path, {"one.yaml": text})
        assert catalog.refresh()
        assert button_of(catalog, "one.One") == "sw4"
    assert catalog.scenarios["one"].error.line == 1


def test_scenario_folders_come_and_go_in_the_watched_folder(tmp_path):
    catalog = Catalog(watch_folder=tmp_path)
    write(tmp_path, {"unrelated/manifest.py": "raise SystemExit", "loose.py": PRESET})
    assert not catalog.refresh()
    write(tmp_path, {"mine/presets.py": PRESET, "mine/manifest.py": manifest("mine")})
    assert catalog.refresh()
    assert button_of(catalog) == "sw0"
    (tmp_path / "mine" / "manifest.py").unlink()
    assert catalog.refresh()
    assert "mine" not in catalog.scenarios


def test_a_search_finds_what_was_added_to_a_given_folder(tmp_path):
    catalog = Catalog([write(tmp_path, {"first.py": PRESET})])
    write(tmp_path, {"second.py": PRESET, "mine/presets.py": PRESET, "mine/manifest.py": manifest("mine")})
    assert not catalog.refresh() and catalog.refresh(search=True) and not catalog.refresh(search=True)
    assert button_of(catalog) == "sw0" and catalog.scenarios["second"].presets


def test_threads_build_tasks_while_another_reloads(mine):
    catalog = Catalog([mine])
    with ThreadPoolExecutor(2) as pool:
        readers = [pool.submit(lambda: {button_of(catalog) for _ in range(200)}) for _ in range(2)]
        for number in range(20):
            write(mine, {"presets.py": PRESET.replace("sw0", f"sw{number % 2}") + "(" * (number % 3 == 0)})
            catalog.refresh()
        assert all(reader.result() <= {"sw0", "sw1"} for reader in readers)
