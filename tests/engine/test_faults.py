import pytest
from playground.scenarios.color_sorting import ColorTools

from playground import BaseError, GraspFailure, Masking, OneShotFailure, StageErrorParameters
from playground.engine.events import Called, FaultsActivated
from playground.engine.moves import Call
from tests.support.playing import LOOK, TWO_EACH, cubes, four_cubes, injection, sort, take

FOUR = {"table": {"red": 2, "blue": 2}}


def with_faults(*faults, n=1, active=1, **options):
    stage = sort(n, "Sort.", TWO_EACH, max_tool_calls=50)
    stage.error_parameters = StageErrorParameters(list(faults), active, active)
    return cubes(stage, composition=FOUR, faults=True, **options)


def test_faults_are_off_unless_switched_on():
    assert four_cubes().finish().all(FaultsActivated) == []


def test_the_same_seed_and_moves_give_the_same_faults_and_other_seeds_give_others():
    def history(seed):
        return [node.events for node in four_cubes(seed=seed, faults=True).finish().head.path()]

    assert all(history(seed) == history(seed) for seed in range(5))
    assert len({str(four_cubes(seed=seed, faults=True).board.faults) for seed in range(12)}) > 3


def test_a_draw_depends_on_the_calls_number_and_not_on_what_was_called():
    for seed in range(20):
        looks = with_faults(OneShotFailure(), seed=seed).play(*[LOOK] * 5).all(Called)
        takes = with_faults(OneShotFailure(), seed=seed).play(*[take("ghost")] * 5).all(Called)
        assert [call.blame for call in looks] == [call.blame for call in takes]


def test_a_one_shot_failure_strikes_one_call_in_five_and_only_once():
    runs = [with_faults(OneShotFailure(), seed=seed).play(*[LOOK] * 4).all(Called) for seed in range(200)]
    assert 25 <= sum(not calls[0].ok for calls in runs) <= 55
    assert max(sum(call.forgiven for call in calls) for calls in runs) == 1


def test_a_masked_cube_is_missing_from_detection_and_unknown_to_take():
    game = with_faults(Masking(["red_cube_1"])).play(LOOK)
    assert game.last(Called)[0].message == (
        "table contains red_cube_2, blue_cube_1, blue_cube_2. red_tray contains no cube. blue_tray contains no cube."
    )
    (failed,) = game.play(take("red")).last(Called)
    assert failed.forgiven and failed.message.endswith("Cubes here: red_cube_2, blue_cube_1, blue_cube_2.")
    assert not game.play(take("ghost")).last(Called)[0].forgiven


def test_taking_by_colour_passes_over_a_cube_that_cannot_be_grasped():
    game = with_faults(GraspFailure(["red_cube_1"]), tools=ColorTools)
    assert (
        game.play(Call(name="take", arguments={"obj_color": "red", "source": "table"})).objects["red_cube_2"]
        == "gripper"
    )


@pytest.mark.parametrize("n", [1, 2, 3, 4])
def test_drawn_faults_leave_enough_cubes_to_pass_the_stage(n):
    for seed in range(5):
        game = with_faults(GraspFailure(), Masking(), n=n, active=2, seed=seed)
        blocked = {*game.board.hidden_cubes, *game.board.ungraspable_cubes}
        assert min(1, 4 - n) <= len(blocked) <= 4 - n
        assert game.finish().column("calls") == [2 * n]


def test_a_fault_ends_with_its_stage():
    game = four_cubes().play(injection("fault", Masking(["red_cube_1"])))
    assert game.board.hidden_cubes == ("red_cube_1",)
    assert game.play(take("blue"), Call(name="put", arguments={"target": "blue_tray"})).board.faults == ()


def test_an_author_can_write_a_fault():
    class NoLooking(BaseError):
        def before_call(self, tool_name, arguments, rng):
            return "the lens is dirty." if tool_name == "get_object_state" else None

    game = with_faults(NoLooking()).play(*[LOOK] * 5)
    assert (game.column("calls"), game.column("forgiven")) == ([5], [3])
