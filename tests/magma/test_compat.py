"""Under MAGMA's names a thing behaves as in magma-core 2.0.1, or is refused with a pointer to --magma."""

from collections.abc import Mapping
from copy import deepcopy
from textwrap import dedent

import pytest

import playground
from playground import CallTick, ScenarioError, SkillSpec, ToolStatus
from playground.catalog import Catalog, Source, magma_names
from playground.catalog.files.classes import goal_classes, stage_classes
from playground.contract.specs import LOADED
from playground.engine.moves import Call
from playground.engine.step import step
from playground.magma.names import NAMES
from playground.world.ideal import IDEAL
from tests.support.authors import write

PRELUDE = "".join(f"from {module} import *\n" for module in NAMES) + dedent("""
    SAID = StageInput(UserInstruction("Press sw0."), False)

    class Press(BaseTaskStage):
        target_tool_calls = 1
        def __init__(self):
            super().__init__([Pressed(btn="sw0")], "Down.", SAID)

    class _Task(BaseTask):
        maniskill_env_id = "PressButtonBasic-v1"
        Tools_cls = Tool
        stages = [Press()]
""")


@pytest.fixture(autouse=True)
def forget_declared_classes():
    yield
    for name in [name for name in LOADED if name.startswith("provider:")]:
        del LOADED[name]


def declared(code=""):
    names = {"__name__": "provider"}
    with magma_names():
        exec(PRELUDE + dedent(code), names)
    return names


def started(folder, code):
    catalog = Catalog([write(folder, {"theirs.py": f"{PRELUDE}class Task(_Task): pass\n{dedent(code)}"})])
    return catalog.start(Source(preset="theirs.Task")).state


@pytest.mark.parametrize(
    "holds",
    [
        'SituationInit({}, {"all": 1}).memory == {}',
        'SituationInit({}, {"all": 1}, {"rule": 2}).memory == {"rule": 2}',
        'SituationInit({"a": 1}).all_task_attributes == {"a": 1}',
        'UserInstruction("Go.", 3, True).has_constraint',
        'UserInstruction("Go.", has_constraint=True).get_content() == "Go."',
        '(EmptyInstruction().content, EmptyInstruction().get_content()) == ("", "")',
        'InitializationParameters({}, {}, ["arm"]).agent_names == ["arm"]',
        '(_Task().name, _Task().tools_constant, _Task().task_metadata.styles) == ("_Task", {}, [])',
        'ScenarioManifest("x", {"D": "m:D"}, {"P": "m:P"}).presets == {"P": "m:P"}',
        '(At("a", "b", 0.1).obj, At("a", "b").name, Pressed(btn="sw1").btn) == ("a", "At", "sw1")',
        'len(Or([At("a", "b"), NotAt("a", ["b"], True, thresh=0.1)]).goals) == 2',
        'CountCubes({"table": {"red": 1}}, 1, 0.3).minimum == 1',
        "(Press().get_max_tool_calls(), Press().should_reset_at_end()) == (2, False)",
        'AskingBaseStage("Why?", "So.").get_stage_input().instruction.get_content() == "Why?"',
        "AskingBaseStage.max_tool_calls == 1",
        'isinstance(AskingBaseStage("Why?", "So."), BaseTaskStage)',
        "isinstance(CompletionAnswerStage().stage_input.instruction, EmptyInstruction)",
        'not isinstance(AskingBaseStage("Why?", "So."), Press)',
        'isinstance(BaseGoal.from_spec(At("a", "b").to_spec()), At)',
        '"sw0" in Log("sw0").to_string()',
    ],
)
def test_signatures_defaults_and_attributes_are_magmas(holds):
    assert eval(holds, declared())


def test_a_manifests_fields_default_to_mappings():
    manifest = declared()["ScenarioManifest"]("x")
    assert all(isinstance(getattr(manifest, x), Mapping) for x in ("definitions", "presets", "skills", "environments"))


def test_a_stages_input_can_be_changed_and_a_copy_has_its_own():
    stage = declared()["AskingBaseStage"]("Why?", "So.")
    copied = deepcopy(stage)
    stage.get_stage_input().flag_answer_to_user = True
    assert (stage.stage_input.flag_answer_to_user, copied.stage_input.flag_answer_to_user) == (True, False)


def test_parameters_on_a_stages_class_are_kept(tmp_path):
    code = """
        class Resets(Press):
            global_parameters = StageGlobalParameters(reset_at_end=True)
        Task.stages = [Resets(), Press()]
    """
    assert [slot.row.resets for slot in started(tmp_path, code).slots] == [True, False]


def test_the_agent_is_told_the_robots_name(tmp_path):
    assert started(tmp_path, "").attributes == {"known_robots": ["panda"]}


def test_a_ported_skill_plays_and_one_that_reads_magmas_status_is_refused():
    class Again(declared()["BaseSkill"]):
        spec = SkillSpec("again", "Repeat a call.", ["press_button"])

        def tick(self, status):
            return status.call if status.ok else status.mess

    call = CallTick("press_button")
    assert (Again.spec.hides_tools, Again().tick(ToolStatus(call, True, ""))) == (True, call)
    with pytest.raises(ScenarioError, match="--magma"):
        Again().tick(ToolStatus(call, False, ""))


def test_of_the_sorting_tools_only_looking_logs(tmp_path):
    code = """
        Task.maniskill_env_id, Task.Tools_cls = "PartialSixCubesTwoBoxesOnTable", InstanceColorTools
        Task.stages = [SortByColorStage(2, {"red_tray": {"red": 2}}, "Sort.")]
    """
    state = started(tmp_path, code)
    for name, arguments in [
        ("take", {"name": "red_cube_1"}),
        ("put", {"target": "red_tray"}),
        ("get_object_state", {}),
    ]:
        state = step(state, Call(name=name, arguments=arguments), IDEAL).state
    assert state.scene.objects["red_cube_1"] == "red_tray"
    assert [log.function for log in state.full_log] == ["get_object_state"]


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("class S(Press):\n def _verif_env_completion(self, obs): ...", "_verif_env_completion"),
        ("class M:\n def get_stage_state(self, *a): ...\nclass S(M, Press): pass", "get_stage_state"),
        ("class S(AskingBaseStage):\n def get_max_tool_calls(self): return 3", "get_max_tool_calls"),
        ("class S(SortByColorStage):\n def should_reset_at_end(self): return True", "should_reset_at_end"),
        ("Press().active_error_arguments_override = {}", "active_error_arguments_override"),
        ("Press().get_description()", "get_description"),
        ("class T(_Task):\n def combine_stage_verif_scores(self, *a): ...", "combine_stage_verif_scores"),
        ("class G(BaseGoal):\n def verify(self, observation): return helper(observation)", "G reads"),
        ("class G(At):\n def verify(self, obs): return super().verify(obs) * 2", "G reads"),
        ("class X(BaseStageEnvironmentTransition):\n def apply(self, env_state, env_ids): ...", "X edits"),
        ("class E(BaseError):\n def initialize(self, obs, env_id): ...", "initialize"),
        ("class K(BaseSkill):\n def __init__(self, arguments): ...", "K is a skill"),
        ("class I(Instruction): pass", "I is neither"),
        ("class OnlyPut(InstanceColorTools):\n put = InstanceColorTools.put", "OnlyPut"),
        ("register_tool(description='Wave.', params_spec={})", "This tool"),
        ("register_tool('Wave.', {})", "This tool"),
        ("ToolResult(False, 'It slipped.')", "ToolResult"),
        ("At('a', 'b', thresh=0.02)", "thresh=0.02"),
        ("SortByColorStage(1, {'table': {'red': 1}}, 'Go.', False, 0.1)", "thresh=0.1"),
        ("Task.situation_init = SituationInit({}, history=['Hello.'])", "history"),
        ("Task.initialization_parameters = InitializationParameters(agent_names=['a', 'b'])", "2 robots"),
        ("ScenarioManifest('x', definitions={'D': 'm:D'})", "only task definitions"),
        ("ScenarioManifest('x', environments={'PressButtonBasic-v1': 'mine.env'})", "its own environment"),
        ("from magma_core.simulation.stage import ConstraintBaseStage", "ConstraintBaseStage"),
    ],
)
def test_what_would_behave_otherwise_is_refused_with_a_pointer(tmp_path, code, named):
    with pytest.raises(ScenarioError, match="--magma") as raised:
        started(tmp_path, code)
    assert named in str(raised.value)
    assert "AcknowledgeStage" not in str(raised.value)


def test_a_count_as_a_verdict_is_refused_with_a_pointer(tmp_path):
    code = "class S(Press):\n def verif_log_completion(self, stage_log, full_log): return 2\nTask.stages = [S()]"
    with pytest.raises(ScenarioError, match=r"returned 2.*--magma"):
        step(started(tmp_path, code), Call(name="press_button", arguments={"id": "sw0"}), IDEAL)


def test_a_definition_is_refused_with_a_pointer_and_the_presets_play(tmp_path):
    manifest = """
        from magma_scenarios.manifest import ScenarioManifest
        SCENARIO = ScenarioManifest("mine", {"Drawn": "mine.drawn:Drawn"}, {"Task": "mine.task:_Task"})
    """
    catalog = Catalog([write(tmp_path, {"mine/manifest.py": manifest, "mine/task.py": PRELUDE})])
    assert catalog.start(Source(preset="mine.Task")).state.slots
    with pytest.raises(ScenarioError, match=r"task definition.*--magma"):
        catalog.resolve("mine.Drawn")


def test_goals_and_tools_that_were_ported_still_play(tmp_path):
    code = """
        class Down(BaseGoal):
            def verify(self, scene):
                return int(scene.button("sw1").pressed)

        class Mine(BaseToolsAPI):
            @register_tool(description="Press sw1.")
            def second(self):
                self.robot.press("sw1")
                return ToolResult("Done.", log=Log("sw1"))

        Task.Tools_cls, Task.stages[0].goals = Mine, [Down()]
    """
    assert step(started(tmp_path, code), Call(name="second"), IDEAL).state.outcome == "succeeded"


def test_specs_and_forms_know_only_our_classes():
    names = declared()
    assert names["At"]("a", "b").to_spec() == playground.At("a", "b").to_spec()
    assert names["AskingBaseStage"]("Why?", "So.").to_spec() == playground.AskingBaseStage("Why?", "So.").to_spec()
    assert not [cls for cls in (goal_classes() | stage_classes()).values() if "compat" in cls.__module__]
