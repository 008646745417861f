import ast
import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from playground import At, GoalStage, Masking, MoveCube
from playground.catalog import Catalog, Source, files
from playground.catalog.files import read_scenario, scenario_of, to_python, to_yaml
from tests.support.authors import PRESET, write

CATALOG = Catalog()
SOURCES = [
    Source(preset=ref, seed=3) for ref, preset in CATALOG.presets.items() if not (preset.exercise or preset.magma)
]
SOURCES.append(Source(preset="color_sorting.CleanTablePreset", arguments={"tool_mode": "color"}))


def essentials(task):
    specs = [stage.to_spec() for stage in task.stages]
    return specs, task.starting_scene(1), task.get_tools(), task.situation_init, task.free_play


def run_python(data):
    names = {}
    exec(to_python(data), names)
    return names[files.class_name(data)]


@pytest.mark.parametrize("source", SOURCES, ids=lambda source: source.preset)
def test_every_preset_comes_back_from_yaml_and_from_python(source):
    task = CATALOG.task(source)
    data = scenario_of(task)
    assert read_scenario(to_yaml(data)) == data
    assert essentials(CATALOG.task(Source(scenario=data))) == essentials(task)
    assert essentials(run_python(data)()) == essentials(task)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.text(min_size=1).filter(str.strip))
@example('"""\nraise SystemExit\n"""')
@example("'); raise SystemExit #\\")
@example("At")
@example("None")
@example("1e3")
@example("tRue")
@example("null")
@example("a \u2028 b\x85\r\n\xa0 // c /* d */ \\ud83d\\ude42")
def test_users_text_stays_text_in_yaml_json_and_python(text):
    goal = {"type": "At", "arguments": {"obj_name": "red_cube_1", "location": "table"}}
    stage = {"type": "GoalStage", "arguments": {"goals": [goal], "instruction": text}}
    data = {
        "name": text,
        "description": text,
        "environment": "color_sorting",
        "memory": {text: text},
        "stages": [stage],
    }
    assert read_scenario(to_yaml(data).encode()) == data
    assert read_scenario(json.dumps(data)) == read_scenario(json.dumps(data, ensure_ascii=False)) == data
    assert [type(node) for node in ast.parse(to_python(data)).body] == [ast.ImportFrom, ast.ClassDef]
    task = run_python(data)()
    assert (task.name, task.__doc__, task.stages[0].instruction) == (text, text, text)


def test_an_authors_class_that_shares_a_name_with_ours_is_written_in_full(tmp_path):
    own = "import playground\nclass Pressed(playground.Pressed): pass\n"
    code = own + PRESET.replace(", Pressed", "").replace(
        '[Pressed("sw0")]', '[Pressed("sw0"), playground.Pressed("sw1")]'
    )
    catalog = Catalog([write(tmp_path, {"twin.py": code})])
    task = catalog.task(Source(preset="twin.Mine"))
    data = read_scenario(to_yaml(scenario_of(task)))
    assert [goal["type"] for goal in data["stages"][0]["arguments"]["goals"]] == [
        "authored.twin.twin:Pressed",
        "Pressed",
    ]
    assert essentials(run_python(data)()) == essentials(task)
    assert {"Pressed", "authored.twin.twin:Pressed"} <= files.goal_classes().keys()


def test_forms_are_offered_each_family_without_its_bases():
    offered = [files.stage_classes(), files.goal_classes(), files.transition_classes(), files.fault_classes()]
    for classes, member in zip(offered, [GoalStage, At, MoveCube, Masking], strict=True):
        assert classes[member.__name__] is member
        assert not [name for name in classes if name.startswith(("Base", "_"))]
