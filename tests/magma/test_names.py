import inspect
import sys
from importlib import import_module
from types import ModuleType

import pytest

import playground
from playground import BaseGoal, BaseTaskStage, ScenarioError
from playground.catalog import Catalog, Source, magma_names
from playground.catalog.files import read_scenario, scenario_of, to_python, to_yaml
from playground.magma.names import NAMES
from tests.support.authors import write

SORTING = """
from magma_core.simulation.tasks import BaseTask, InitializationParameters
from magma_scenarios.scenarios.color_sorting.instance_cs_tool import InstanceColorTools


class OneGreen(BaseTask):
    maniskill_env_id = "PartialSixCubesTwoBoxesOnTable"
    Tools_cls = InstanceColorTools

    def __init__(self):
        from magma_scenarios.scenarios.color_sorting import cs_stages

        super().__init__()
        scene = {"colors": ["green"], "composition": {"table": {"green": 1}}}
        self.initialization_parameters = InitializationParameters(env_options=scene)
        self.stages = [cs_stages.SortByColorStage(1, {"green_tray": {"green": 1}}, "Put it away.")]
"""


def magma_modules():
    return [name for name in sys.modules if name.startswith("magma_")]


def test_every_name_in_the_table_is_one_of_ours_with_its_source():
    with magma_names():
        found = [getattr(import_module(module), name) for module, names in NAMES.items() for name in names]
    assert all(each.__module__.startswith("playground.") and inspect.getsource(each) for each in found)


def test_the_names_leave_nothing_behind_and_put_back_what_they_hid(monkeypatch):
    monkeypatch.setitem(sys.modules, "magma_core", real := ModuleType("magma_core"))
    finders = list(sys.meta_path)
    with pytest.raises(KeyError), magma_names(), magma_names():
        from magma_core.simulation.goals import At

        raise KeyError
    assert issubclass(At, playground.At)
    assert (magma_modules(), sys.modules["magma_core"], sys.meta_path) == (["magma_core"], real, finders)


def test_an_import_inside_a_function_works_after_loading(tmp_path):
    catalog = Catalog([write(tmp_path, {"green.py": SORTING})])
    assert catalog.start(Source(preset="green.OneGreen")).state.scene.objects == {"green_cube_1": "table"}
    assert not magma_modules()


@pytest.mark.parametrize("given", [".", "src", "src/provider", "src/provider/manifest.py"])
def test_a_provider_loads_from_any_level_of_its_layout(tmp_path, given):
    files = {
        "src/provider/scenarios/cubes/green.py": SORTING,
        "src/provider/scenarios/cubes/more.py": """
            from provider.scenarios.cubes.green import OneGreen
            class Again(OneGreen): pass
        """,
        "src/provider/manifest.py": """
            from magma_scenarios.manifest import ScenarioManifest
            SCENARIO = ScenarioManifest(
                id="greens",
                presets={"Again": "provider.scenarios.cubes.more:Again"},
                environments={"PartialSixCubesTwoBoxesOnTable": "magma_scenarios.envs.anything"},
            )
        """,
    }
    catalog = Catalog([write(tmp_path, files) / given])
    assert len(catalog.start(Source(preset="greens.Again")).state.slots) == 1
    assert catalog.resolve(f"{tmp_path}/src/provider/scenarios/cubes/more.py:Again").preset == "more.Again"


@pytest.mark.parametrize(
    ("code", "named", "advice"),
    [
        ("import torch", "torch", "BaseGoal"),
        ("import sapien.physx", "sapien", "self.robot.pick"),
        ("from magma_core.simulation.data_structures import ToolExecution", "ToolExecution", "BaseToolsAPI"),
        ("from magma_core.simulation.utils.env_utils import anything", "env_utils", "reads a scene"),
        ("from magma_scenarios.scenarios.laundry.tool import Tool", "laundry", "color_sorting and press_button"),
        ("from magma_core.simulation.stage import BaseStageComposite", "BaseStageComposite", "list of stages"),
        ("from magma_core.simulation.stage import BaseTaskStag", "BaseTaskStag", 'mean "BaseTaskStage"'),
        (SORTING.replace("PartialSix", "Laundry"), "LaundryCubes", "An Environment of your own"),
        (
            "from magma_core.simulation.goals import BaseGoal\n"
            "class Lifted(BaseGoal):\n    def verify(self, obs): return obs['extra']['cube'][:, 2] > 0" + SORTING,
            "Lifted",
            "verify(self, scene)",
        ),
        (
            "from magma_core.simulation.stage import CompletionAnswerStage\nstages = [CompletionAnswerStage()]",
            "stages but no preset",
            "subclass of BaseTask",
        ),
    ],
)
def test_what_is_not_offered_is_named_with_our_equivalent(tmp_path, code, named, advice):
    catalog = Catalog()
    with pytest.raises(ScenarioError) as raised:
        catalog.start(catalog.resolve(str(write(tmp_path, {"theirs.py": code}) / "theirs.py")))
    assert named in str(raised.value)
    assert advice in str(raised.value)
    assert "--magma" in str(raised.value) or "no preset" in named


def test_specs_that_magma_saved_load():
    Catalog()
    sort = {
        "type": "magma_scenarios.scenarios.color_sorting.cs_stages:SortByColorStage",
        "arguments": {"n": 1, "assignment": {"red_tray": {"red": 1}}, "instruction": "Go.", "thresh": 0.3},
    }
    pressed = {"type": "magma_scenarios.scenarios.press_button.button_stages:Pressed", "arguments": {"btn": "sw2"}}
    places = {"__magma_type__": "tuple", "value": ["table"]}
    away = {
        "type": "magma_core.simulation.goals.failure:NotAt",
        "arguments": {"obj_name": "red_cube_1", "locations": places, "strict": False, "thresh": 0.1},
    }
    assert BaseTaskStage.from_spec(sort).n == 1
    assert BaseGoal.from_spec(pressed).button == "sw2"
    assert list(BaseGoal.from_spec(away).locations) == ["table"]
    data = {"environment": "color_sorting", "stages": [sort, {"type": "GoalStage", "arguments": {"goals": [away]}}]}
    assert Catalog().specs(Source(scenario=read_scenario(to_yaml(data)))) == Catalog().specs(Source(scenario=data))


def test_a_stage_that_takes_a_stage_input_is_saved_and_loaded(tmp_path):
    code = """
        from magma_core.simulation.data_structures import StageInput, UserInstruction
        from magma_core.simulation.stage import BaseTaskStage
        from playground import BaseTask, Pressed

        class Given(BaseTaskStage):
            target_tool_calls = 1
            def __init__(self, said: StageInput):
                super().__init__([Pressed("sw0")], "Down.", said)
            def _to_spec_arguments(self):
                return {"said": self.stage_input}

        class Task(BaseTask):
            environment = "press_button"
            stages = [Given(StageInput(UserInstruction("2"), True))]
    """
    catalog = Catalog([write(tmp_path, {"given.py": code})])
    source = Source(preset="given.Task")
    data = read_scenario(to_yaml(scenario_of(catalog.task(source))))
    write(tmp_path, {"again.py": to_python(data)})
    assert catalog.specs(source) != [None]
    assert catalog.specs(Source(scenario=data)) == catalog.specs(source)
    assert catalog.specs(catalog.resolve(f"{tmp_path}/again.py")) == catalog.specs(source)
