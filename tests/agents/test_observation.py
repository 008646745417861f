import pytest

from playground.agents.observation import observe
from playground.engine.moves import NEXT, Call, Plan, Reply
from tests.support.agent_play import buttons_of, catalog, session_on


def press(button):
    return Call(name="press_button", arguments={"id": button})


def test_the_start_shows_the_instruction_the_tools_and_the_attributes():
    seen = observe(session_on("press_button.FirstTask").head)
    assert [(each.kind, each.text) for each in seen.inputs] == [("instruction", "Press sw0.")]
    assert [tool.name for tool in seen.tools] == ["press_button", "press_sequence", "cancel_current_action"]
    assert seen.attributes["buttons"][0] == "sw0" and seen.statuses == {"panda": "FREE"}


def test_inputs_gather_until_the_named_agent_has_had_its_turn():
    session = session_on("press_button.InterruptedSequence")
    first, _, second, _ = buttons_of(session)
    session.make(press(first), "mine")
    node = session.make(press(second))
    assert [each.kind for each in observe(node).inputs] == ["held", "instruction"]
    assert [each.kind for each in observe(node, "mine").inputs] == ["result", "held", "instruction"]
    assert [each.kind for each in observe(node, "new").inputs] == ["instruction", "result", "held", "instruction"]
    assert observe(node).statuses == {"panda": f"RUNNING press_button(id={second})"}


@pytest.mark.parametrize(
    "preset", [ref for ref, each in catalog().presets.items() if not (each.exercise or each.magma)]
)
def test_no_step_shows_a_goal_or_an_instruction_that_is_still_to_come(preset):
    session, delivered = session_on(preset), set()
    while stage := session.head.board.active:
        board = session.head.board
        delivered |= set() if board.hidden else {stage.instruction}
        shown = observe(session.head, "newcomer").model_dump_json()
        assert not [
            row for row in board.stages if row.instruction not in {None, *delivered} and row.instruction in shown
        ]
        assert "expected" not in shown and "verdict" not in shown
        session.follow(session.autopilot)


def test_a_judges_reason_and_the_words_behind_a_plan_stay_hidden():
    session = session_on("color_sorting.QuestionWhileSorting")
    session.remark("user", "secret remark")
    session.make(Plan(calls=(Call(name="get_object_state"),), text="secret remark"))
    while session.state.active.row.kind != "question" or session.state.hidden:
        session.follow(session.autopilot)
    node = session.make(Reply(text="Some.", verdict="unsure", reason="secret answer"))
    assert "secret" not in observe(node, "newcomer").model_dump_json()


def test_a_skill_reports_its_calls_and_then_its_end():
    session = session_on("press_button.ButtonSequence")
    session.make(skill := Call(name="press_sequence", arguments={"buttons": ["sw0", "sw1"]}))
    inputs = observe(session.make(NEXT)).inputs
    assert [(each.call, each.skill) for each in inputs] == [
        (press("sw0"), "press_sequence"),
        (press("sw1"), "press_sequence"),
        (skill, None),
    ]
