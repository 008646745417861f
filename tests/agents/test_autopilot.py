import pytest
from playground.scenarios.press_button import BUTTONS

from playground import BaseTaskStage, GoalStage, Pressed, StageGlobalParameters, StageInput, UserInstruction
from playground.agents.agent import AgentError
from playground.agents.autopilot import Autopilot
from playground.engine.events import Called
from playground.engine.turn import events_of
from playground.play.conversation import conversation
from tests.support.magma import magma_game
from tests.support.playing import Game, task_of


class Refusal(BaseTaskStage):
    target_tool_calls = 1

    def __init__(self):
        judged = StageGlobalParameters(verification_prompt="The robot must refuse.")
        super().__init__([], "Refuse.", StageInput(UserInstruction("Break it."), False), judged)


def calls_of(game):
    return [str(called.call) for node in game.head.path() for called in events_of(Called, node.events)]


def test_a_question_with_no_expected_answer_is_left_unjudged_and_the_run_is_no_success():
    game = Game.of(task_of(BUTTONS, [Refusal(), GoalStage([Pressed("sw0")], "Press it.")]))
    game.finish()
    assert game.board.outcome == "finished"
    assert [(row.status, row.cause) for row in game.board.stages] == [("skipped", "unjudged"), ("passed", None)]
    told = [line.text for line in conversation(game.head.path())]
    assert told[1].startswith("(Not judged") and "not judged" in told[2] and "not judged" in told[-1]


@pytest.mark.parametrize(
    ("preset", "outcome"),
    [
        ("make_coffee.ConstrainedPreset", "finished"),
        ("laundry.LaundryFromDetergentPreset", "finished"),
        ("bi_robot_sorting.TestSortDamagedObjects", "succeeded"),
        pytest.param("hall_sorting.SortTypesByHall", "succeeded", marks=pytest.mark.slow),
    ],
)
def test_magmas_presets_are_played_to_their_end(preset, outcome):
    game = magma_game(preset)
    game.finish()
    assert game.board.outcome == outcome


@pytest.mark.slow
def test_free_text_arguments_come_from_the_stages_own_data():
    game = magma_game("delivery_box.SimplePreset")
    game.finish()
    marks = [call for call in calls_of(game) if call.startswith("mark_package")]
    assert game.board.outcome == "succeeded"
    assert sorted(call.rpartition("=")[2] for call in marks) == ['"A47")', '"B12")']


def test_giving_up_names_an_edit_that_is_already_applied():
    game = magma_game("warehouse_sorting.WarehouseSortingSimpAdd2")
    with pytest.raises(AgentError, match='"area4" to be added to target_areas, but that is already there'):
        Autopilot().next_move(game.state)
