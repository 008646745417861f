"""What holds in every run, however calls, skills, controls, injections and faults are mixed."""

from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from playground import (
    AcknowledgeStage,
    AskingBaseStage,
    At,
    BaseStageEnvironmentTransition,
    GoalStage,
    GraspFailure,
    Masking,
    OneShotFailure,
)
from playground.agents.agent import AgentError
from playground.engine.events import Called, Instructed, SceneChanged, StageEnded, WorkChanged
from playground.engine.moves import CANCEL, NEXT, PASS, RESUME, SUSPEND, Adjust, Call, Plan, Withdraw
from playground.engine.step import MAX_FORGIVEN
from playground.engine.turn import RefusedError, events_of
from tests.support.playing import LOOK, TWO_EACH, cubes, injection, put, say, sort, take

pytestmark = pytest.mark.slow
CUBES = st.sampled_from(["red_cube_1", "red_cube_2", "blue_cube_1", "blue_cube_2"])
PLACES = st.sampled_from(["red", "blue", "table"])
CALLS = st.just(LOOK) | CUBES.map(take) | PLACES.map(put)


class Nudge(BaseStageEnvironmentTransition):
    """Moves a cube to the table, and signs its event so that a second run of it would show."""

    def __init__(self, mark: str, cube: str):
        self.mark, self.cube = mark, cube

    def apply(self, scene):
        return scene.move_cube(self.cube, "table")

    def describe(self, before, after):
        return self.mark


def dump(value):
    """Everything reachable from a state, as text, authors' objects included."""
    if isinstance(value, list | tuple):
        return [dump(item) for item in value]
    if hasattr(value, "__dict__") and not callable(value) and not hasattr(value, "model_dump"):
        return {name: dump(item) for name, item in vars(value).items() if name != "setup"}
    return repr(value)


class AnyRun(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 99), faults=st.booleans())
    def start(self, seed, faults):
        roomy = {"assignment": TWO_EACH, "max_tool_calls": 7}
        stages = [
            sort(1, "Sort.", **roomy),
            sort(2, **roomy),
            sort(2, "Go on.", entry_transition=Nudge("authored", "red_cube_1"), **roomy),
            AskingBaseStage("Colour?", "red", reset_at_end=False),
            sort(3, **roomy),
            sort(4, last=True, **roomy),
        ]
        self.game = cubes(*stages, composition={"table": {"red": 2, "blue": 2}}, seed=seed, faults=faults)
        self.dumps = {}

    def attempt(self, *moves):
        for move in moves:
            self.dumps.setdefault(self.game.head, dump(self.game.state))
            with suppress(RefusedError):
                self.game.make(move)

    @rule(call=CALLS)
    def call(self, call):
        self.attempt(call)

    @rule(
        first=st.just(Call(name="sort_cubes"))
        | st.lists(CALLS, min_size=1, max_size=4).map(lambda calls: Plan(calls=calls)),
        more=st.integers(0, 5),
    )
    def work(self, first, more):
        self.attempt(first, *[NEXT] * more)

    @rule(control=st.sampled_from([NEXT, PASS, RESUME, CANCEL, SUSPEND]) | CALLS.map(lambda call: Adjust(call=call)))
    def control(self, control):
        self.attempt(control)

    @precondition(lambda self: self.game.board.hidden or (self.game.board.stage.kind != "action"))
    @rule()
    def reply(self):
        self.attempt(say("red"))

    @rule(moves=st.integers(1, 4))
    def make_progress(self, moves):
        for _ in range(moves):
            with suppress(AgentError):
                self.attempt(self.game.autopilot.next_move(self.game.state))

    @rule(what=st.sampled_from(["request", "question", "change", "stop", "event", "fault"]), cube=CUBES, data=st.data())
    def inject(self, what, cube, data):
        errand = GoalStage([At(cube, "red_tray")], "Fetch.", max_tool_calls=6)
        part = {
            "question": AskingBaseStage("Colour?", "red", reset_at_end=False),
            "stop": AcknowledgeStage("Stop."),
            "event": Nudge(f"injected {len(self.game.run.nodes)}", cube),
            "fault": data.draw(st.sampled_from([OneShotFailure(1), Masking([cube]), GraspFailure([cube])])),
        }.get(what, errand)
        after = data.draw(st.none() | st.sampled_from(self.game.column("id")))
        self.attempt(injection(what, part, after=after))

    @precondition(lambda self: self.game.board.queued)
    @rule(data=st.data())
    def withdraw(self, data):
        self.attempt(Withdraw(injection=data.draw(st.sampled_from(self.game.board.queued)).id))

    @precondition(lambda self: self.game.outcome == "failed")
    @rule(steps=st.integers(1, 3))
    def rewind(self, steps):
        self.game.head = self.game.head.recent(steps + 1)[0]

    @invariant()
    def the_last_result_comes_in_an_earlier_step_than_an_interrupting_instruction(self):
        for node in self.game.head.path():
            if any(event.interruption for event in events_of(Instructed, node.events)):
                assert not events_of(Called, node.events)
            if events_of(Called, node.events):
                assert not any(events_of(Instructed, node.events))

    @invariant()
    def held_work_runs_at_most_once_and_is_never_lost(self):
        waiting = set()
        for node in self.game.head.path():
            assert len(events_of(Called, node.events)) <= 1
            for event in events_of(WorkChanged, node.events):
                if event.change in ("held", "parked"):
                    waiting.add(event.work)
                elif event.change in ("resumed", "adjusted"):
                    waiting.remove(event.work)
                    assert [called.call for called in events_of(Called, node.events)] == [event.call]
                elif event.change == "cancelled":
                    waiting.discard(event.work)
        state = self.game.state
        assert waiting == {work.id for work in (state.held, *state.parked) if work}
        assert state.outcome == "running" or not (waiting or state.running)

    @invariant()
    def a_skill_that_started_is_under_way_or_has_a_recorded_end(self):
        changes, state = self.game.all(WorkChanged), self.game.state
        started = {event.work for event in changes if event.change == "started"}
        ended = {event.work for event in changes if event.change in ("finished", "cancelled")}
        assert started - ended == {
            work.id for work in (state.running, state.held, *state.parked) if work and work.skill
        }

    @invariant()
    def a_transition_runs_once_and_an_instruction_is_given_once(self):
        for happened in (
            [event.text for event in self.game.all(SceneChanged)],
            [event.stage for event in self.game.all(Instructed)],
            [event.stage for event in self.game.all(StageEnded)],
        ):
            assert len(happened) == len(set(happened))

    @invariant()
    def budgets_add_up(self):
        calls = self.game.all(Called)
        counted, forgiven = (
            Counter(call.stage for call in calls),
            Counter(call.stage for call in calls if call.forgiven),
        )
        assert sum(self.game.column("calls")) == len(calls)
        for row in self.game.board.stages:
            assert (row.calls, row.forgiven) == (counted[row.id], forgiven[row.id])
            assert row.forgiven <= MAX_FORGIVEN
            assert row.status == "failed" or row.effective_calls <= row.limit

    @invariant()
    def one_stage_is_active_while_the_run_goes(self):
        statuses, index = self.game.column("status"), self.game.board.index
        assert statuses.count("active") == (self.game.outcome == "running")
        assert "waiting" not in statuses[:index]

    def teardown(self):
        for node, before in getattr(self, "dumps", {}).items():
            assert dump(node.state) == before, "an earlier state changed"


TestAnyRun = AnyRun.TestCase
TestAnyRun.settings = settings(max_examples=60, stateful_step_count=30, derandomize=True, database=None, deadline=None)
