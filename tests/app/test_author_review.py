from playground.app.author.review import review
from playground.catalog import Catalog, Source
from playground.catalog.files import line_of, read_scenario


def delivery(**more):
    goal = {"type": "At", "arguments": {"obj_name": "red_cube_1", "location": "red_tray"}}
    transition = {"type": "DeliverCubes", "arguments": {"cubes": {"red": 1}}}
    arguments = {"goals": [goal], "instruction": "Go.", "entry_transition": transition}
    return {"type": "GoalStage", "arguments": arguments | more}


def test_no_cube_is_offered_that_a_reset_keeps_from_existing():
    scenario = {
        "environment": "color_sorting",
        "scene": {"composition": {"table": {"red": 1}}},
        "stages": [delivery(reset_at_end=True), delivery()],
    }
    found = review(Catalog(), Source(scenario=scenario))
    assert not found.problems
    assert [len(scene.cubes) for scene in found.scenes] == [1, 2, 2]


def test_a_misspelt_name_in_a_draft_leads_to_its_line():
    text = """environment: color_sorting
stages:
  - type: GoalStage
    arguments:
      instruction: Go.
      target_tool_calls: 2
      goals:
        - {type: At, arguments: {obj_name: red_cube_1, location: red_trya}}
"""
    (problem,) = review(Catalog(), Source(scenario=read_scenario(text))).problems
    assert line_of(problem.error, text) == 8
