"""Starting a draft from a preset or a run, what its forms offer, and what it is told about its mistakes."""

from typing import Annotated

import pytest

from playground import AcknowledgeStage, At, DeliverCubes, GoalStage, Masking, OneShotFailure, Pressed, ReleaseButton
from playground.agents.autopilot import Autopilot
from playground.app.author import starts
from playground.app.author.review import NO_STAGES, review
from playground.app.author.shapes import FormChoices, fields_of
from playground.catalog import Catalog, Source
from playground.catalog.files import read_scenario
from playground.contract.arguments import Choices, Parameter
from playground.contract.faults import BaseError
from playground.contract.goals import BaseGoal
from playground.contract.stages import BaseTaskStage
from playground.contract.transitions import BaseStageEnvironmentTransition
from playground.engine.moves import Budget, Inject, Withdraw
from playground.engine.run import Run
from playground.play.session import Session
from playground.runs import SavedRun
from playground.world.ideal import IDEAL
from tests.support.authors import forgetting_authors, manifest, write

CATALOG = Catalog()
SEQUENCE = Source(preset="press_button.ButtonSequence")
SORTING = Source(preset="color_sorting.CleanTablePreset", seed=3)


def session_of(source, catalog=CATALOG):
    run = Run.starting_with(catalog.start(source))
    return Session(run, run.root, IDEAL)


def outline(state):
    rows = [slot.row for slot in state.slots if slot.row.status != "skipped"]
    return [(row.name, row.instruction, row.target, row.limit, row.resets, row.has_event) for row in rows]


def losses(draft):
    """The notes, but for those on how stages are grouped."""
    return [note for note in draft.notes if "joins the request" not in note]


def injecting(what, *things, **options):
    return Inject(what=what, text="Do it.", specs=tuple(thing.to_spec() for thing in things), **options)


def drafted(source, *moves):
    """The draft of a run after these moves, the run's stages, and the draft's own."""
    session = session_of(source)
    for move in moves:
        session.make(move(session.state) if callable(move) else move)
    draft = starts.from_run(CATALOG, SavedRun(source, session.run, session.head, "A run"))
    assert read_scenario(draft.version.text) == draft.version.data
    return draft, outline(session.state), outline(CATALOG.start(draft.source).state)


def scenario(*stages, environment="press_button", **more):
    specs = [stage if isinstance(stage, dict) else stage.to_spec() for stage in stages]
    return Source(scenario={"environment": environment, "stages": specs, **more})


@pytest.mark.parametrize(
    "ref", [ref for ref, preset in CATALOG.presets.items() if not (preset.exercise or preset.magma)]
)
def test_a_preset_becomes_a_draft_with_the_same_scene_and_stages(ref):
    source = Source(preset=ref, seed=5)
    draft = starts.from_preset(CATALOG, source)
    theirs, ours = CATALOG.start(source).state, CATALOG.start(draft.source).state
    assert (ours.scene, outline(ours)) == (theirs.scene, outline(theirs))
    assert read_scenario(draft.version.text) == draft.version.data


def test_a_run_brings_its_injected_stages_and_the_draft_can_be_played():
    draft, run, own = drafted(SEQUENCE, injecting("request", GoalStage([Pressed("sw4")], "Press sw4.")))
    assert own == run and len(own) == 4 and not losses(draft)
    session = session_of(draft.source)
    while session.state.outcome == "running":
        session.follow(Autopilot())
    assert session.state.outcome == "succeeded"


def test_an_interaction_that_an_unlinked_request_splits_gets_a_note():
    apart, linked = (drafted(SORTING, injecting("request", AcknowledgeStage("Hi.", way)))[0] for way in (False, True))
    assert [note.split(".")[0] for note in apart.notes] == [
        "Stage 3 (SortByColorStage): it now joins the request before it"
    ]
    assert not linked.notes


def test_a_withdrawn_injection_is_left_out():
    request = injecting("request", GoalStage([Pressed("sw4")], "Press sw4."))
    draft, run, own = drafted(SEQUENCE, request, lambda state: Withdraw(injection=state.injections[0].id))
    assert own == run and len(draft.version.stages) == 2


@pytest.mark.parametrize(
    "move",
    [injecting("change", GoalStage([Pressed("sw4")], "Press sw4.")), injecting("stop", AcknowledgeStage("Stop."))],
)
def test_replaced_stages_are_left_out(move):
    draft, run, own = drafted(SEQUENCE, move)
    assert own == run and "sw1\n" not in draft.version.text and not losses(draft)


@pytest.mark.parametrize("what", ["request", "stop"])
def test_a_completion_answer_that_an_injection_put_off_or_dropped_stays_so(what):
    source = scenario(GoalStage([Pressed("sw0")], "Press sw0.", answer_after=True, reset_at_end=True))
    draft, run, own = drafted(source, injecting(what, AcknowledgeStage("Listen.")))
    assert own == run and not losses(draft)


def raising(state):
    budget = Budget(stage=state.slots[1].row.id, target=7, limit=9)
    return injecting("request", AcknowledgeStage("Listen."), raises=(budget,))


def test_a_raised_budget_is_carried_where_the_constructor_takes_it():
    draft, run, own = drafted(SORTING, raising)
    assert own == run and own[2][2:4] == (7, 9) and not losses(draft)


def test_what_a_constructor_cannot_carry_is_said():
    moves = raising, injecting("fault", OneShotFailure(1)), injecting("event", ReleaseButton("sw0"))
    fault, event, budget = losses(drafted(SEQUENCE, *moves)[0])
    assert fault.startswith("Stage 1 (ButtonCheckpoint): the injected fault OneShotFailure is left out")
    assert event.startswith("Stage 2 (AcknowledgeStage): the injected event ReleaseButton is left out")
    assert budget.startswith("Stage 3 (ButtonCheckpoint): the run raised its budget to a target of 7 and a limit of 9")


def test_injected_events_and_faults_become_arguments():
    first, second = GoalStage([At("red_cube_1", "red_tray")], "Sort."), GoalStage([At("red_cube_2", "red_tray")])
    moves = injecting("fault", Masking(["blue_cube_1"])), injecting("event", DeliverCubes({"red": 2}))
    draft, run, own = drafted(scenario(first, second, environment="color_sorting"), *moves)
    first, second = (stage["arguments"] for stage in draft.version.stages)
    assert first["faults"] == [{"type": "Masking", "arguments": {"cubes": ["blue_cube_1"]}}]
    assert second["entry_transition"] == {"type": "DeliverCubes", "arguments": {"cubes": {"red": 2}}}
    assert own == run and "With faults on" in draft.notes[0]


def test_an_event_outside_any_stage_is_said_to_be_left_out():
    draft, *_ = drafted(Source(preset="color_sorting.FreePlay"), injecting("event", DeliverCubes({"red": 1})))
    assert 'The event "Do it." is left out' in draft.notes[0]


def problems(source):
    return [(problem.stage, problem.text) for problem in review(CATALOG, source).problems]


def test_a_blank_draft_is_told_what_a_stage_is():
    assert problems(starts.blank(CATALOG, "press_button").source) == [(None, NO_STAGES)]


def test_one_mistake_hides_no_other_and_the_mends_are_not_python():
    source = scenario(
        {"type": "GoalStage", "arguments": {"goals": []}},
        {"type": "AcknowledgeStage", "arguments": {"instruction": ""}},
        {"type": "GoalStage", "arguments": {"goals": [Pressed("sw0").to_spec()], "target_tool_calls": None}},
        scene={"composition": {"table": {"red": 99}}},
    )
    scene, *stages = problems(source)
    assert scene[0] is None and "table is full" in scene[1]
    assert stages == [
        (0, "Nothing tells when this stage is passed. Add a goal, or an expected log."),
        (1, "The user's words are missing. Fill in the instruction or the question."),
        (2, "It has no budget of tool calls. Fill in the target, the limit (max), or both."),
    ]


def test_a_rule_between_stages_points_to_its_stage():
    [(stage, text)] = problems(
        scenario(GoalStage([Pressed("sw0")], "Go.", answer_after=True), GoalStage([Pressed("sw1")]))
    )
    assert stage == 1 and text.startswith("Its instruction is empty, but the stage before it has the answer flag")


def test_a_flagged_stage_is_prepared_as_two():
    prepared = review(CATALOG, starts.from_preset(CATALOG, SEQUENCE).source).prepared
    assert [[row.origin for row in rows] for rows in prepared] == [["authored"], ["authored", "completion"]]


def test_delivered_cubes_are_among_the_choices():
    stage = GoalStage([At("red_cube_1", "red_tray")], "Go.", entry_transition=DeliverCubes({"green": 1}))
    offer = FormChoices(review(CATALOG, scenario(stage, environment="color_sorting")))
    assert "green_cube_1" in offer.shape(fields_of(At)[0]).choices


@pytest.mark.parametrize("family", [BaseTaskStage, BaseGoal, BaseError, BaseStageEnvironmentTransition])
def test_every_built_in_class_has_a_form_without_json_and_starts_valid(family):
    source = scenario(environment="color_sorting", scene={"buttons": ["sw0"]})
    offer = FormChoices(review(CATALOG, source))
    ours = {name: cls for name, cls in offer.classes(family).items() if cls.__module__.startswith("playground.")}
    assert len(ours) >= 3
    for name, cls in ours.items():
        assert "json" not in [offer.shape(parameter).kind for parameter in fields_of(cls)], name
        spec = offer.new_spec(name, cls)
        spec["arguments"] = {key: "Words." if value == "" else value for key, value in spec["arguments"].items()}
        assert isinstance(family.from_spec(spec), cls)


def test_choices_that_do_not_suit_the_scene_leave_a_plain_field():
    tray = Parameter("tray", Annotated[str, Choices(lambda scene: [scene.trays[0].name])])
    assert FormChoices(review(CATALOG, scenario())).shape(tray).kind == "text"


def test_changing_a_type_keeps_the_arguments_that_both_take():
    offer = FormChoices(review(CATALOG, scenario()))
    old = {"type": "ButtonCheckpoint", "arguments": {"button": "sw3", "instruction": "Go.", "answer_after": True}}
    assert offer.new_spec("GoalStage", GoalStage, old)["arguments"] == {
        "goals": [{"type": "Pressed", "arguments": {"button": "sw0"}}],
        "instruction": "Go.",
        "answer_after": True,
    }


OWN = """
from playground import BaseTask, GoalStage, Pressed


class Knock(GoalStage):
    def __init__(self, button, times=2, extra=None):
        super().__init__([Pressed(button)], "Knock.", target_tool_calls=4 // times)


class Mine(BaseTask):
    environment = "press_button"

    def __init__(self):
        super().__init__()
        self.stages = [Knock("sw0"), GoalStage([Pressed("sw1")], "Press it.")]
"""


def test_an_authors_own_class_gets_a_form_and_its_mistakes_their_line(tmp_path):
    with forgetting_authors():
        catalog = Catalog([write(tmp_path, {"manifest.py": manifest("own"), "presets.py": OWN})])
        draft = starts.from_preset(catalog, Source(preset="own.Mine"))
        assert len(draft.version.stages) == 1 and draft.notes[0].startswith("Each Knock is left out.")
        offer = FormChoices(review(catalog, draft.source))
        knock = offer.classes(BaseTaskStage)["Knock"]
        assert [offer.shape(parameter).kind for parameter in fields_of(knock)] == ["choice", "whole", "json"]
        draft.add_stage(offer.new_spec("Knock", knock))
        assert not review(catalog, draft.source).problems
        draft.set(("stages", 1, "arguments", "times"), 0)
        [problem] = review(catalog, draft.source).problems
        assert "ZeroDivisionError" in problem.text and "presets.py, line 7" in problem.text
