import pytest

from playground.engine.events import Called, Verified, WorkChanged
from playground.engine.moves import NEXT, Call, Inject
from playground.engine.step import step
from playground.engine.turn import RefusedError, events_of
from playground.solver.choices import outside_stages
from playground.world.ideal import IDEAL
from tests.support.magma import magma_game

pytestmark = pytest.mark.magma


def with_a_fault(game, name="OneShotToolFailureError"):
    game.make(Inject(what="fault", text=name, specs=(game.task.own_faults()[name],)))
    return game


def test_an_error_fails_a_call_once_is_forgiven_and_strikes_again_after_a_rewind():
    game = with_a_fault(magma_game("workshop.Stack"))
    armed = game.head
    for _ in range(2):
        game.head = armed
        (failed,) = game.type('carry("oak", "pine")').last(Called)
        assert (failed.ok, failed.blame, failed.forgiven) == (False, "fault", True)
        assert game.type('carry("oak", "pine")').outcome == "succeeded"


def test_a_search_meets_no_error_that_strikes_by_chance():
    game = with_a_fault(magma_game("workshop.Stack"))
    call = Call(name="carry", arguments={"name": "oak", "target": "pine"})
    assert step(game.state, call, IDEAL, planning=True).state.outcome == "succeeded"


def test_a_search_does_meet_an_item_that_cannot_be_grasped():
    game = with_a_fault(magma_game("make_coffee.ConstrainedPreset").type("agree"), "GraspCapsuleFailureError")
    (name,) = game.state.faults[0].ungraspable
    result = step(game.state, Call(name="load_capsule", arguments={"name": name}), IDEAL, planning=True)
    assert events_of(Called, result.events)[0].blame == "fault"


def test_a_pose_out_of_reach_stops_the_arm_and_the_verifier_says_so():
    game = magma_game("workshop.Stack").type('carry("oak", "far")')
    (called,) = game.last(Called)
    assert (called.ok, called.blame, game.objects["oak"]) == (False, "physics", "gripper")


def test_an_item_that_a_tool_may_not_move_is_put_back():
    game = magma_game("workshop.Stack").type("nudge()")
    assert game.head.motions[0].outcome.scene.objects["pine"] == "near"
    assert game.head.scene.item("pine") == game.run.root.scene.item("pine")


def test_taking_a_second_item_drops_the_first():
    game = magma_game("laundry.LaundryFromDetergentPreset").type("agree", 'take("cap")', 'take("jeans")')
    assert [item.name for item in game.head.scene.items_at("gripper")] == ["jeans"]
    assert game.head.scene.place_of("cap") == "table"


def test_a_tool_can_fail_the_stage():
    assert magma_game("workshop.Stack").type("smash()").outcome == "failed"


def test_a_skill_is_told_magmas_own_status():
    game = with_a_fault(magma_game("workshop.Stack")).type('fetch("oak")')
    assert game.last(WorkChanged)[-1].message.startswith("panda, INJECTION_ERROR: The requested action failed")
    assert game.type('fetch("oak")').last(WorkChanged)[-1].message == "panda, NONE: oak to near"


def test_an_enabled_skill_hides_its_tools_from_all_but_itself():
    game = magma_game("warehouse_sorting.NoManuPreset", skills_hide_tools=True).type("agree")
    assert "take_obj" not in game.state.setup.tools
    with pytest.raises(RefusedError, match="Call launch_cycle"):
        game.type('take_obj("ref_obj_1")')
    name, area = next(iter(game.state.active.stage.original.assignment.items()))
    game.type(f'launch_cycle({{"{name}": "{area}"}})').make(NEXT)
    assert game.objects[name] == area


def test_calls_of_one_move_are_prepared_from_one_observation_and_keep_off_each_others_cell():
    game = magma_game("bi_robot_sorting.PrepareRecipe").type("agree")
    left, right = (game.head.scene.items_at(zone)[0].name for zone in ("left_zone", "right_zone"))
    game.type(f'arm1.deplace("{left}", "mutual_zone"); arm2.deplace("{right}", "mutual_zone")')
    assert [called.ok for called in game.last(Called)] == [True, True]
    assert (game.objects[left], game.objects[right]) == ("mutual_zone", "mutual_zone")
    assert game.last(Verified)[0].stage == game.last(Called)[0].stage


def test_a_hall_that_one_robot_leaves_is_still_taken_for_the_other_in_that_move():
    game = magma_game("hall_sorting.SortTypesByHall").type("agree", 'robot1.move_to("Hall3"); robot2.move_to("Hall1")')
    assert [called.ok for called in game.last(Called)] == [True, False]


def test_a_teleport_moves_the_robot_its_tray_and_what_is_on_it():
    game = magma_game("hall_sorting.SortTypesByHall").type("agree")
    name = game.head.scene.items_at("Hall1")[0].name
    scene = game.type(f'robot1.pick_to_tray("{name}")', 'robot1.move_to("Hall3")').head.scene
    assert (scene.robot("robot1").position, scene.place("tray-0").position) == ((1.7, -0.3, 0), (1.7, 0.25))
    assert scene.location_of(name) == "tray-0"


def test_a_box_is_fetched_filled_brought_back_and_marked():
    game = magma_game("delivery_box.SimplePreset").type("agree")

    state, kind = outside_stages(game.state), game.head.scene.items[0].kind
    there, back = {"target": "packages_slot"}, {"target": "products_slot"}
    calls = [
        ("move_to", there),
        ("take_box", {"package": "package_2"}),
        ("move_to", back),
        ("take", {"type_obj": kind}),
    ]
    calls += [("put", {"target": "package"}), ("move_to", there), ("drop_box", {})]
    for name, arguments in calls:
        state = step(state, Call(name=name, arguments=arguments), IDEAL).state
    assert [item.kind for item in state.scene.items_at("package_2")] == [kind]
    marked = step(
        state, Call(name="mark_package", arguments={"package": "package_2", "manufacturing_order": "A"}), IDEAL
    )
    assert marked.state.full_log.as_list()[-1].content["products"][kind] == 1
    assert marked.state.scene.key == outside_stages(game.state).scene.with_robot(state.scene.robot()).key


def test_parameters_suggest_names_and_attributes_and_take_any_text():
    game = magma_game("workshop.Shelves")
    (shelf,), target = game.state.setup.tools["note"].parameters, game.state.setup.tools["carry"].parameters[1]
    assert shelf.choices(game.head.scene) is None
    assert target.suggestions(game.head.scene, game.state.attributes) == ["table", "near", "far", "oak", "pine", "top"]
