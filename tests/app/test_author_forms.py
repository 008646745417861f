"""The Author page's forms, without a browser."""

import pytest
from streamlit.testing.v1 import AppTest

from playground.app.author import starts
from playground.app.author.declarations import GROUPS, Entry
from playground.app.author.editor import DraftEditor
from playground.app.author.shapes import FormChoices
from playground.catalog import Catalog
from playground.catalog.files import read_scenario
from playground.contract.goals import BaseGoal
from playground.contract.stages import BaseTaskStage
from playground.contract.standard_stages import GoalStage
from playground.runs import Store


def script(editor):
    from playground.app.author.panels.controls import Controls
    from playground.app.author.panels.forms import Form
    from playground.app.author.panels.setting import setting_form
    from playground.app.author.panels.stage import stage_form
    from playground.app.author.shapes import FormChoices

    editor.catch_up()
    review = editor.review(draft := editor.draft)
    if draft.chosen is None:
        setting_form(Controls(editor, draft), review)
    else:
        stage_form(Form(Controls(editor, draft), FormChoices(review)), draft.chosen)


class Forms:
    def __init__(self):
        self.editor = DraftEditor(Catalog(), Store())
        self.editor.start(starts.blank, self.editor.catalog, "color_sorting")
        self.draft = self.editor.draft
        self.offer = FormChoices(self.editor.review(self.draft))
        self.app = AppTest.from_function(script, args=(self.editor,), default_timeout=60)

    def run(self):
        assert not self.app.run().exception and not self.editor.problem

    def find(self, kind, label, place=-1):
        self.run()
        return [widget for widget in getattr(self.app, kind) if widget.label.replace("\\", "") == label][place]

    @property
    def data(self):
        self.run()
        assert read_scenario(self.draft.version.text) == self.draft.version.data
        return self.draft.version.data

    @property
    def arguments(self):
        return self.data["stages"][self.draft.chosen]["arguments"]


@pytest.fixture
def forms():
    return Forms()


@pytest.fixture
def stage(forms):
    forms.draft.add_stage(forms.offer.new_spec("GoalStage", GoalStage))
    return forms


@pytest.mark.slow
@pytest.mark.parametrize(("family", "label"), [(BaseGoal, "Type of goal"), (BaseTaskStage, "Type of stage")])
def test_every_type_can_be_chosen_and_its_form_writes_a_readable_file(stage, family, label):
    for name in stage.offer.classes(family):
        stage.find("selectbox", label, 0).set_value(name)
        spec = stage.arguments["goals"][0] if family is BaseGoal else stage.data["stages"][0]
        assert spec["type"] == name


def test_goals_nest_and_are_removed(stage):
    stage.find("selectbox", "Type of goal").set_value("Or")
    stage.find("button", "Add goal", 0).click()
    stage.find("selectbox", "Location").set_value("table")
    stage.find("button", "Remove", 1).click()
    inner = {"type": "At", "arguments": {"obj_name": "red_cube_1", "location": "table"}}
    assert stage.arguments["goals"] == [{"type": "Or", "arguments": {"goal_list": [inner]}}]


def test_a_transition_and_a_fault_are_added_and_what_arrives_can_be_chosen(stage):
    stage.find("button", "Add transition").click()
    stage.find("number_input", "green cubes").set_value(2)
    stage.find("button", "Add fault").click()
    stage.find("selectbox", "Type of fault").set_value("Masking")
    stage.find("multiselect", "Cubes").set_value(["green_cube_2"])
    assert stage.arguments["entry_transition"]["arguments"] == {"cubes": {"red": 1, "green": 2}}
    assert stage.arguments["faults"] == [{"type": "Masking", "arguments": {"cubes": ["green_cube_2"]}}]
    stage.find("button", "Remove", 1).click()
    assert "entry_transition" not in stage.arguments


def test_a_default_value_is_left_out_of_the_file(stage):
    for value, written in ((5, {"target_tool_calls": 5}), (None, {"target_tool_calls": None}), (2, {})):
        stage.find("number_input", "Target, in calls").set_value(value)
        assert {key: item for key, item in stage.arguments.items() if key != "goals"} == written


def test_a_cleared_number_that_cannot_be_none_goes_back_to_its_default(stage):
    stage.find("selectbox", "Type of stage").set_value("SortByColorStage")
    stage.find("number_input", "Limit, in calls").set_value(9)
    stage.find("number_input", "Limit, in calls").set_value(None)
    assert stage.find("number_input", "Limit, in calls").value == 4 and "max_tool_calls" not in stage.arguments


def test_values_that_the_scene_or_a_widget_cannot_hold_are_shown_and_left_alone(stage):
    text = """
    environment: color_sorting
    scene: {colors: [mauve, mauve], composition: {attic: {teal: 1}}}
    stages:
      - {type: GoalStage, arguments: {target_tool_calls: 99999999999999999999, expected_log: [a, a], goals: [
          {type: At, arguments: {obj_name: ghost, location: attic}},
          {type: CountCubes, arguments: {minimum: 1, assignment: {"": {"": 1}, table: {red: -1}}}},
          {type: CountCubes, arguments: {minimum: 1, assignment: {a-b: {c: 1}, a: {b-c: 1}}}}]}}
    """
    stage.draft.type(text)
    assert stage.find("selectbox", "Item").value == "ghost"
    stage.draft.choose(None)
    assert stage.find("number_input", "teal cubes at attic").value == 1
    assert stage.draft.version.text == text


def test_a_value_changed_in_the_text_gets_a_new_widget_so_that_the_old_one_cannot_undo_it(forms):
    before = forms.find("text_input", "Name").key, forms.find("text_input", "Description").key
    forms.draft.type(forms.draft.version.text.replace("My scenario", "Typed"))
    name = forms.find("text_input", "Name")
    assert name.value == "Typed" and name.key != before[0]
    assert forms.find("text_input", "Description").key == before[1]


def test_the_scene_is_set_from_its_form(forms):
    forms.find("number_input", "red cubes at blue tray").set_value(2)
    forms.find("multiselect", "Trays").set_value(["red", "green"])
    assert forms.data["scene"] == {"colors": ["red", "green"], "composition": {"table": {"red": 5, "blue": 3}}}
    forms.find("selectbox", "Environment").set_value("press_button")
    assert forms.data["scene"] == {"buttons": ["sw0", "sw1", "sw2", "sw3", "sw4"]}
    forms.draft.set(("attributes",), dict(forms.data["scene"]))
    forms.find("multiselect", "Buttons").set_value(["sw1"])
    assert forms.data["scene"] == forms.data["attributes"] == {"buttons": ["sw1"]}


def test_changing_the_environment_drops_what_the_agent_was_told_of_the_old_one(forms):
    forms.draft.set(("attributes",), {"locations": ["table", "red_tray"]})
    forms.find("selectbox", "Environment").set_value("cafe")
    assert "attributes" not in forms.data and "scenery" not in forms.data["scene"]
    assert forms.editor.review(forms.draft).scenes[0].scenery


def test_one_switch_continues_a_stage_whatever_its_class_writes_for_that(stage):
    stage.find("selectbox", "Type of stage").set_value("SortByColorStage")
    stage.find("toggle", "Continues the previous stage").set_value(True)
    assert stage.arguments["instruction"] == "none" and stage.find("text_input", "Instruction").value == ""
    labels = [each.label.replace("\\", "") for each in stage.app.number_input]
    assert "Cubes in place, at least" in labels and "Thresh" not in labels
    stage.find("selectbox", "Type of stage").set_value("GoalStage")
    assert "instruction" not in stage.arguments and stage.find("toggle", "Continues the previous stage").value
    stage.find("text_input", "Instruction").set_value("Go.")
    assert not stage.find("toggle", "Continues the previous stage").value


def test_an_item_takes_its_kinds_states_and_a_ready_made_kind_keeps_its_looks_when_resized(forms):
    forms.find("selectbox", "Add a kind").set_value("mug")
    forms.find("text_input", "States").set_value("dirty: false")
    forms.find("number_input", "Diameter, in metres").set_value(0.04)
    forms.find("selectbox", "Add an item").set_value("mug")
    forms.find("checkbox", "Dirty").set_value(True)
    forms.find("selectbox", "Starts at").set_value("red_tray")
    assert forms.data["format"] == 2
    scene = forms.editor.review(forms.draft).scenes[0]
    assert (scene.item("mug").location, scene.item("mug").states) == ("red_tray", {"dirty": True})
    assert scene.kinds["mug"].size == (0.04, 0.04, 0.06) and scene.kinds["mug"].parts


@pytest.mark.parametrize("environment", ["cafe", "workshop", "relay"])
def test_showing_a_things_form_changes_nothing(forms, environment):
    forms.find("selectbox", "Environment").set_value(environment)
    before, scene = forms.data, forms.editor.catalog.environments()[environment].scene
    for group in GROUPS:
        forms.draft.entry = Entry(group, next(iter(getattr(scene, group))))
        assert forms.find("text_input", f"Name of the {group[:-1]}").value == forms.draft.entry.name
    assert forms.data == before
