from math import inf

import pytest

from playground.engine.authors import AuthorError
from playground.engine.step import step
from playground.solver import Effort, solve, unlimited, ways_to_pass
from playground.solver.lower_bounds import lower_bound
from playground.world.ideal import IDEAL
from tests.support.drafts import draft


@pytest.fixture
def begin(tmp_path):
    def begin(stages, code="", **options):
        catalog, source = draft(tmp_path, stages, code, **options)
        return catalog.start(source).state

    return begin


def solved(state):
    """The calls of a solution, which must succeed when played."""
    solution = solve(state)
    for move in solution.moves:
        state = step(state, move, IDEAL).state
    assert (solution.status, state.outcome) == ("solved", "succeeded")
    return [(call.name, *call.arguments.values()) for call in solution.calls]


def test_looking_ahead_avoids_a_dead_end(begin):
    state = begin("stage(Or([Pressed('sw0'), Pressed('sw1')])), then(Up('sw0'), Pressed('sw2'))", buttons=True)
    assert str(next(ways_to_pass(state, Effort(100))).calls[0]) == 'press_button(id="sw0")'
    assert solved(state) == [("press_button", "sw1"), ("press_button", "sw2")]


def test_a_later_verifier_of_the_full_log_decides_an_earlier_order(begin):
    code = """
    class History(Logged):
        def verif_log_completion(self, stage_log, full_log):
            return int([entry.content for entry in full_log] == ["sw1", "sw0", "sw2"])
    """
    state = begin("stage(Pressed('sw0'), Pressed('sw1'), limit=2), History(say=None, budget=1)", code, buttons=True)
    assert [button for _, button in solved(state)] == ["sw1", "sw0", "sw2"]


def test_a_search_that_hits_its_bound_is_undecided(begin):
    state = begin("stage(CountCubes(sorted_(2), 4), target=8)", each=2)
    assert solve(state, bound=5).status == "undecided"
    assert len(solved(state)) == 8


def test_only_a_complete_search_says_unsolvable(begin):
    state = begin("stage(RED), then(RED, BLUE, target=1, limit=1, entry_transition=MoveCube('blue_cube_1', 'table'))")
    solution = solve(state)
    assert (solution.status, solution.end.index) == ("unsolvable", 1)
    assert solve(unlimited(state)).status == "solved"


def test_what_a_goal_remembers_keeps_equal_scenes_apart(begin):
    code = """
    class ThereAndBack(BaseGoal):
        been = False

        def verify(self, scene):
            self.been = self.been or scene.location_of("red_cube_1") == "blue_tray"
            return int(self.been and scene.location_of("red_cube_1") == "table")
    """
    state = begin("stage(ThereAndBack(), target=4)", code)
    assert [target for _, target in solved(state)] == ["red_cube_1", "blue_tray", "red_cube_1", "table"]
    assert not state.active.stage.goals[0].been
    assert lower_bound(state.active.stage, state.scene).motions <= 4


def test_a_stage_that_counts_its_own_checks_is_solved(begin):
    code = """
    class Third(Logged):
        checks = 0

        def combine_stage_completion(self, task_completion, log_completion):
            self.checks += 1
            return int(self.checks == 3 and task_completion == 1)
    """
    assert len(solved(begin("Third([Pressed('sw0')])", code, buttons=True))) == 3


def test_an_order_that_only_the_log_shows_is_found(begin):
    order = ["blue_cube_2", "red_cube_1", "blue_cube_1", "red_cube_2"]
    calls = solved(begin(f"stage(CountCubes(sorted_(2), 4), target=8, expected_log={order})", each=2))
    assert [cube for tool, cube in calls if tool == "take"] == order


MOVE = '''
class Tools(BaseToolsAPI):
    def move(self, cube: CubeName, to: Location):
        """Carry a cube somewhere."""
        self.robot.pick(cube)
        self.robot.place(to)
        return "Moved."
'''


@pytest.mark.parametrize("code", [MOVE, MOVE.replace("CubeName", "str").replace("Location", "str")])
def test_an_authors_own_tools_are_used(begin, code):
    calls = solved(begin("stage(RED, BLUE)", code, tools="Tools"))
    assert sorted(calls) == [("move", "blue_cube_1", "blue_tray"), ("move", "red_cube_1", "red_tray")]


def test_guessed_arguments_never_prove_a_stage_unsolvable(begin):
    state = begin("stage(RED, BLUE, target=1, limit=1)", MOVE.replace("CubeName", "str"), tools="Tools")
    assert solve(state).status == "undecided"


def test_an_error_in_an_authors_code_is_raised_unless_it_is_collected(begin):
    state = begin("stage(Up('sw9'))", buttons=True)
    with pytest.raises(AuthorError, match="sw9"):
        solve(state)
    effort = Effort(100, mishaps=[])
    assert list(ways_to_pass(state, effort)) == []
    assert len(effort.mishaps) == 1 and not effort.exhaustive


PICKY = """
class Picky(BaseGoal):
    def verify(self, scene):
        return int([cube.name for cube in scene.cubes_at("red_tray")] == ["red_cube_2"])
"""


@pytest.mark.parametrize(
    ("goals", "motions"),
    [
        ("CountCubes(sorted_(4), 8)", 16),
        ("CountCubes(sorted_(5), 9)", inf),
        ("RED, NotAt('red_cube_1', ['red_tray'], False)", inf),
        ("Or([And([RED, BLUE]), At('red_cube_2', 'gripper')])", 1),
        ("AtLeastCountAt(['red_cube_1', 'red_cube_2', 'blue_cube_1'], 'red_tray', 3), BLUE", inf),
        ("Picky()", 2),
    ],
)
def test_the_lower_bound_is_the_fewest_motions_that_meet_the_goals(begin, goals, motions):
    state = begin(f"stage({goals})", PICKY, each=4)
    assert lower_bound(state.active.stage, state.scene).motions == motions


def test_one_stage_that_needs_24_cubes_moved_is_solved(begin):
    assert len(solved(begin("stage(CountCubes(sorted_(12), 24), target=48, limit=48)", each=12))) == 48


def test_a_goal_that_shows_no_progress_is_solved_on_eight_cubes(begin):
    code = """
    class AllSorted(BaseGoal):
        def verify(self, scene):
            return int(all(cube.location == f"{cube.color}_tray" for cube in scene.cubes))
    """
    assert len(solved(begin("stage(AllSorted(), target=16, limit=16)", code, each=4))) == 16
