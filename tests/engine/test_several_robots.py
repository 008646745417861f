import pytest
from playground.scenarios.color_sorting import SORTING

from playground import At, BaseTask, GoalStage
from playground.engine.events import Called, Verified
from playground.engine.step import start, step
from playground.engine.syntax import parse_calls
from playground.engine.turn import RefusedError, events_of
from playground.world.ideal import IDEAL
from playground.world.things import Robot


class TwoArms(BaseTask):
    environment = SORTING
    stages = [GoalStage([At("red_cube_1", "red_tray"), At("blue_cube_1", "blue_tray")], "Sort.", target_tool_calls=4)]

    def starting_scene(self, seed=0):
        return super().starting_scene(seed).but(robots=(Robot(name="left"), Robot(name="arm-2")))


def play(*lines):
    result = start(TwoArms())
    for line in lines:
        result = step(result.state, parse_calls(line, result.state.setup), IDEAL)
    return result


def test_each_call_of_a_move_counts_and_the_stage_is_verified_once():
    taking = 'left.take(name="red_cube_1"); arm-2.take(blue_cube_1)'
    assert play(taking).state.scene.objects["blue_cube_1"] == "arm-2_gripper"
    result = play(taking, "left.put(red_tray); arm-2.put(blue_tray);")
    assert (result.state.outcome, result.state.slots[0].row.calls) == ("succeeded", 4)
    assert [len(events_of(kind, result.events)) for kind in (Called, Verified)] == [2, 1]


def test_a_semicolon_in_quotes_parts_no_calls():
    assert events_of(Called, play('left.take(name="a;b")').events)[0].call.arguments == {"name": "a;b"}


def test_only_a_look_may_leave_its_robot_unnamed():
    assert events_of(Called, play("get_object_state()").events)[0].ok
    assert "Robots here: left, arm-2" in events_of(Called, play("take(red_cube_1)").events)[0].message


@pytest.mark.parametrize(
    ("line", "cause"),
    [("left.take(red_cube_1); left.put(table)", "one call for each robot"), ("middle.take(x)", 'no robot "middle"')],
)
def test_a_move_that_misnames_its_robots_is_refused(line, cause):
    with pytest.raises(RefusedError, match=cause):
        play(line)
