"""The checker's shortcuts must never disagree with plainly trying every call."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playground.scenarios.color_sorting import CountCubes

from playground import At, ExactCountAt, GoalStage, HasState, MaxAt, MoveCube, NotAt, Or
from playground.catalog import Catalog, Source
from playground.checks.checker import check
from playground.engine.step import step
from playground.solver import calls_offered
from playground.world.ideal import IDEAL
from tests.support.drafts import write_draft
from tests.support.tabletops import KITCHEN, TWO_ARMS, on_tabletop

CATALOG = Catalog()
CUBES = ["red_cube_1", "red_cube_2", "blue_cube_1"]
cubes, places, counts = st.sampled_from(CUBES), st.sampled_from(["red_tray", "table"]), st.integers(0, 2)
simple_goals = (
    st.builds(At, cubes, places)
    | st.builds(NotAt, cubes, st.lists(places, min_size=1, max_size=1), st.booleans())
    | st.builds(ExactCountAt, st.just(CUBES), places, counts)
    | st.builds(MaxAt, st.just(CUBES[:2]), places, counts, st.booleans())
    | st.builds(CountCubes, st.just({"red_tray": {"red": 2, "blue": 1}}), st.integers(1, 3))
)
goals = simple_goals | st.builds(Or, st.lists(simple_goals, min_size=2, max_size=2))
stages = st.fixed_dictionaries(
    {
        "goals": st.lists(goals, min_size=1, max_size=2),
        "max_tool_calls": st.integers(1, 4),
        "reset_at_end": st.sampled_from([False, False, True]),
        "entry_transition": st.none() | st.builds(MoveCube, cubes, places),
    }
)


def can_be_finished(start):
    pending, seen = [start], set()
    while pending:
        state = pending.pop()
        key = (state.index, state.slots[state.index].row.calls, tuple(state.scene.objects.values()))
        if state.outcome == "succeeded":
            return True
        if state.outcome == "running" and key not in seen:
            seen.add(key)
            pending += [step(state, call, IDEAL, planning=True).state for call in calls_offered(state)[0]]
    return False


@pytest.mark.slow
@settings(max_examples=20, derandomize=True, deadline=None, database=None)
@given(st.lists(stages, min_size=2, max_size=3))
def test_there_is_an_error_exactly_where_no_calls_finish_the_run(declared):
    specs = [
        GoalStage(instruction=None if index else "Go.", target_tool_calls=None, **arguments).to_spec()
        for index, arguments in enumerate(declared)
    ]
    scene = {"colors": ["red"], "composition": {"table": {"red": 2, "blue": 1}}}
    source = Source(scenario={"environment": "color_sorting", "scene": scene, "stages": specs})
    report = check(CATALOG, source)
    assert {finding.code for finding in report.findings}.isdisjoint({"undecided", "invalid", "physics-disagrees"})
    assert bool(report.errors) != can_be_finished(CATALOG.start(source).state)


@pytest.mark.slow
def test_a_hand_over_that_the_limit_has_no_room_for_is_an_error():
    (error,) = check(CATALOG, on_tabletop(TWO_ARMS, At("left_can_0", "crate"), limit=3)).errors
    assert "has a limit of 3 calls, but it takes 4" in error.message


@pytest.mark.slow
def test_a_state_that_no_place_gives_is_unsolvable_with_the_tabletops_tools():
    (error,) = check(CATALOG, on_tabletop(KITCHEN, HasState("honey", "dirty", True))).errors
    assert error.code == "unsolvable" and "honey is dirty" in error.message


RARE_TOOL = '''
from playground.scenarios.tabletop import TabletopTools

class Tools(TabletopTools):
    def soil(self, password: str):
        """Make the honey jar dirty."""
        if password != "hard to guess at all":
            raise ToolError("No.")
        self.robot.set_state("honey", "dirty", True)
        return "Soiled."

class Soiled(BaseTask):
    environment, Tools_cls = "tabletop", Tools

    def __init__(self):
        super().__init__()
        kinds = {"mug": {"states": {"dirty": False}}}
        self.initialization_parameters = InitializationParameters({"kinds": kinds, "items": {"honey": {"kind": "mug"}}})
        self.stages = [stage(HasState("honey", "dirty", True), target=1)]
'''


def test_a_state_that_a_tool_may_set_is_undecided(tmp_path):
    catalog = Catalog()
    source = catalog.resolve(f"{write_draft(tmp_path, 'stage(RED)', RARE_TOOL)}:Soiled")
    assert [finding.code for finding in check(catalog, source).findings] == ["undecided"]
