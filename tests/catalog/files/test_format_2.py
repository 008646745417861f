import json
import re

import pytest

from playground import BaseTask, InitializationParameters, ItemOptions, KindOptions, ScenarioError
from playground.catalog import Catalog, Source
from playground.catalog.files import ScenarioFileError, load_scenario, read_scenario, scenario_of, to_python, to_yaml

CATALOG = Catalog()
YAML = """\
format: 2
environment: tabletop
scene:
  kinds:
    jar: {shape: cylinder, size: [0.05, 0.05, 0.07], states: {dirty: false, level: 0, lid: "on"}}
  places:
    sink: {kind: bin, capacity: 2, sets: {dirty: false}}
  items:
    jam:
      kind: jar
      color: "#aa2233"
      at: table
      states: {dirty: true, level: 1}
stages:
  - type: GoalStage
    arguments:
      instruction: Wash the jar.
      target_tool_calls: 2
      goals:
        - {type: At, arguments: {obj_name: jam, location: sink}}
        - {type: HasState, arguments: {name: jam, state: dirty, value: false}}
"""
DATA = read_scenario(YAML)


def scene_of(data):
    return CATALOG.start(Source(scenario=data)).state.scene


def test_a_state_keeps_its_type():
    assert json.dumps(scene_of(DATA).states) == '{"jam": {"dirty": true, "level": 1, "lid": "on"}}'


@pytest.mark.parametrize(
    "text",
    [
        YAML.replace("true", "Yes").replace("false", "no"),
        re.sub(r"\b(true|false|\d[\d.]*)(?=[],}\n])", r'"\1"', YAML),
        YAML.replace("kind: jar", "Kind: Jar").replace("at: table", "AT: Table").replace("cylinder", "Cylinder"),
        YAML.replace("format: 2\n", ""),
        YAML.replace("\n", "\r\n").encode("utf-16"),
        json.dumps(DATA),
        to_yaml(DATA),
    ],
)
def test_each_way_of_writing_gives_the_same_scene(text):
    assert scene_of(read_scenario(text)).model_dump_json() == scene_of(DATA).model_dump_json()


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("0.05, 0.05,", "0.09, 0.09,", 5, 'the kind "jar": at 0.09 m it is too wide'),
        ("0.05, 0.05,", "0.05,", 5, "a list of 3 values"),
        ("shape: cylinder", "mesh: /etc/jar.obj", 5, "names no mesh file"),
        ("kind: bin", "kind: bni", 7, 'Did you mean "bin"'),
        ("kind: jar", "kind: jarr", 10, 'the item "jam": there is no kind "jarr". Did you mean "jar"?'),
        ('"#aa2233"', "#aa2233", 11, "in quotes"),
        ("color:", "colour:", 11, 'Did you mean "color"'),
        ("at: table", "at: jam", 12, "cycle"),
        ("level: 1", "levl: 1", 13, 'Did you mean "level"'),
        ("location: sink", "location: snik", 20, 'Did you mean "sink"'),
        ("state: dirty", "state: dirt", 21, 'no state "dirt"'),
    ],
)
def test_a_mistake_is_refused_on_loading_with_its_line(tmp_path, old, new, line, cause):
    (tmp_path / "mine.yaml").write_text(YAML.replace(old, new))
    with pytest.raises(ScenarioFileError, match=f"line {line}: .*{re.escape(cause)}"):
        load_scenario(tmp_path / "mine.yaml")


def test_of_two_goals_of_one_type_the_faulty_one_is_marked(tmp_path):
    second = "        - {type: HasState, arguments: {name: jam, state: dirt, value: false}}"
    lines = YAML.split("\n")
    (tmp_path / "mine.yaml").write_text("\n".join([*lines[:21], second, *lines[21:]]))
    with pytest.raises(ScenarioFileError, match="line 22: "):
        load_scenario(tmp_path / "mine.yaml")


def test_stored_data_cannot_name_a_mesh_either():
    with pytest.raises(ScenarioError, match="names no mesh file"):
        scene_of(DATA | {"scene": {"kinds": {"jar": {"mesh": "jar.obj"}}}})


def test_the_export_to_python_gives_the_same_task():
    module = {}
    exec(to_python(DATA | {"name": "Wash"}), module)
    task = module["Wash"]()
    assert task.starting_scene() == scene_of(DATA)
    assert [stage.to_spec() for stage in task.stages] == CATALOG.specs(Source(scenario=DATA))


def test_a_task_is_written_in_the_oldest_format_that_holds_it_without_its_defaults():
    class Task(BaseTask):
        environment = "tabletop"
        initialization_parameters = InitializationParameters(
            {"kinds": {"urn": KindOptions(like="can")}, "items": {"tea": ItemOptions(kind="urn")}}
        )

    data = scenario_of(Task())
    assert (data["format"], data["scene"]) == (
        2,
        {"kinds": {"urn": {"like": "can"}}, "items": {"tea": {"kind": "urn"}}},
    )
    assert scenario_of(CATALOG.task(Source(preset="color_sorting.CleanTablePreset")))["format"] == 1
