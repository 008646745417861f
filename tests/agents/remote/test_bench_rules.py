"""One scripted agent plays through our BENCH rules, and through magma-bench's own runner.

There, the runner, the skill manager, the HTTP client and the protocol's models are MAGMA's. Only the simulator behind
them is replaced, by `ButtonExecutor`.
"""

import json
from types import SimpleNamespace

import pytest
from playground.scenarios.press_button import BUTTONS, ButtonCheckpoint, PressSequence

from playground import AcknowledgeStage, BaseTask
from playground.agents.remote.stuck import StuckError
from playground.engine.run import Run
from playground.engine.step import start
from playground.magma import installation
from playground.magma.importer import Importer
from playground.play.session import Session
from playground.world.ideal import IDEAL
from tests.conftest import skip_unless_in_ci
from tests.support.agent_play import connect, play_out, press
from tests.support.agent_servers import CANCEL, NOTHING, MagmaServer, call, garbled, say

pytestmark = pytest.mark.magma

BENCH = installation.Wheel("magma_bench", "2.0.1", "ce8310fba96547bec82b0f77ca6a2b045ee2b9518b0e971cded16011751794e9")
STAGES = [("sw0", "Press sw0, then sw1."), ("sw2", "Wait, sw2 first."), ("sw1", None), (None, None), (None, "Thanks.")]
"""Each stage's button and instruction. With no button it wants a reply."""


@pytest.fixture(scope="module")
def magma():
    try:
        folder = installation.install((BENCH,))
    except installation.InstallationError as error:
        skip_unless_in_ci(f"magma-bench cannot be fetched: {error}")
    importer = Importer(installation.packages() | {"magma_bench": folder / "magma_bench"})
    importer.modules["magma_bench.executor"] = SimpleNamespace(ToolsEvalExecutor=object)
    importer.modules["magma_bench.runner.runner"] = SimpleNamespace(BenchmarkRunner=object)
    return importer


class ButtonExecutor:
    nb_env = 1

    def __init__(self, magma):
        self.core, self.skills = (magma.module(f"magma_core.simulation.{x}") for x in ("data_structures", "skills"))
        self.bench, self.index = magma.module("magma_bench.data_structures"), 0
        self.attributes = {"known_robots": ["panda"]}

    def initialize_group(self, *_, **__): ...

    def release_idx(self, _): ...

    def register(self, episode):
        situation = self.bench.EpisodeSituation([], dict(self.attributes), {}, self.stage_input().instruction)
        return self.bench.EpisodeData(episode.episode_id, self.bench.RunningState.RUNNING, situation, 0)

    def get_skill_api_provider(self, _):
        tools = [({"name": "press_button"}, "press_button")]
        return SimpleNamespace(get_tools_with_real_names=lambda: tools, get_skill_vocabulary_translator=lambda: None)

    def get_skill_execution_context(self, _, attributes):
        return self.skills.SkillExecutionContext(self.index, dict(attributes))

    def stage_input(self):
        text = STAGES[self.index][1]
        return self.core.StageInput(self.core.UserInstruction(text) if text else self.core.EmptyInstruction(), False)

    def execute(self, request):
        pressed = request.calls[0].arguments["id"] if request.calls else None
        robot, message = ("panda", f"{pressed} is pressed.") if pressed else ("", "")
        robots = [self.core.RobotToolStatus(robot, message, True, self.core.ToolErrorFlag.NONE)]
        status = self.core.ToolStatus(robots, self.index, dict(self.attributes), [""])
        status.stage_success = self.core.StageSuccess(1 if pressed == STAGES[self.index][0] else -1)
        self.index += 1
        status.next_input = self.stage_input() if self.index < len(STAGES) else None
        return status


def sequence_skill(magma):
    skills = magma.module("magma_core.simulation.skills.skill")

    class Sequence(skills.BaseSkill):
        spec = skills.SkillSpec("press_sequence", "", ["press_button"], {})

        def start(self):
            return skills.CallTick("press_button", {"id": self.arguments["buttons"].pop(0)})

        def tick(self, status):
            done = skills.MessTick("The sequence is done.", True, status.error_flag)
            return self.start() if self.arguments["buttons"] else done

    return Sequence


def through_bench(magma, server, with_skill):
    agent = object.__new__(magma.named("magma_bench.agents.base.benchmark_agent:BenchmarkAgent"))
    vars(agent).update(agent_url=server.url, timeout=10, extra_keys={}, collect_model_logs=False)
    episode, executor, outcomes = SimpleNamespace(episode_id="one"), ButtonExecutor(magma), []
    runner = magma.named("magma_bench.runner.group_runner:GroupRunner")(
        SimpleNamespace(skill_types=[sequence_skill(magma)] if with_skill else []),
        magma.named("magma_bench.loader.group:EpisodeGroup")((episode,), {}, {}),
        executor,
        lambda outcome, _: outcomes.append(outcome),
    )
    statuses, answers = {}, []
    while not outcomes:
        tick = runner.tick(statuses, answers)
        answers = agent.compute_agent_results(tick.to_agents)
        statuses = {env: executor.execute(request) for env, request in tick.to_executor.items()}
    return outcomes[0].success


class Buttons(BaseTask):
    environment = BUTTONS
    stages = [
        *(ButtonCheckpoint(button, text, answer_after=button == "sw1") for button, text in STAGES[:3]),
        AcknowledgeStage(STAGES[-1][1]),
    ]


def through_ours(agent, with_skill):
    run = Run.starting_with(start(Buttons(), skills=[PressSequence] if with_skill else []))
    try:
        return play_out(Session(run, run.root, IDEAL), agent) == "succeeded"
    except StuckError:
        return False


def sequence(*buttons):
    return call("press_sequence", buttons=list(buttons))


def as_heard(server):
    """Each request's statuses, and its message unless that explains a refusal, which each side words in its own way."""
    return [
        (entry["attributes"]["robot_statuses"], entry["instruction"]["type"], without_refusals(entry["instruction"]))
        for entry in server.inputs
    ]


def without_refusals(instruction):
    content = instruction["content"]
    return None if "failed with" in content or "cancelled" in content else content


ENDING = [say("Done."), say("You are welcome.")]
REST = [press("sw1"), CANCEL, press("sw2"), press("sw1"), *ENDING]
WAVE = call("wave")
SCRIPTS = {
    "plain": (True, [press("sw0"), *REST]),
    "speech beside a call": (True, [say("On it.") + press("sw0"), *REST]),
    "two idle turns": (True, [WAVE, CANCEL, press("sw0"), *REST]),
    "three idle turns": (False, [WAVE, CANCEL, WAVE]),
    "a held call and a cancel are idle too": (False, [press("sw0"), press("sw1"), press("sw2"), CANCEL]),
    "an answer as the third idle turn": (False, [press("sw0"), *REST[:4], WAVE, WAVE, say("Done.")]),
    "an empty reply with nothing held": (False, [NOTHING]),
    "an empty reply before an interruption": (False, [press("sw0"), NOTHING]),
    "an empty reply resumes": (True, [press("sw0"), press("sw2"), NOTHING, press("sw1"), *ENDING]),
    "an empty reply says what was cut off": (False, [press("sw0"), say("Done."), NOTHING]),
    "a cancel with a call": (False, [press("sw0"), press("sw1"), CANCEL + press("sw2"), CANCEL + press("sw2")]),
    "two calls for one robot": (False, [press("sw0") + press("sw1"), press("sw0"), press("sw0")]),
    "two calls, and then a cancel": (True, [press("sw0") + press("sw1"), CANCEL, press("sw0"), *REST]),
    "an error": (False, [garbled]),
    "skill: held and cancelled": (True, [sequence("sw0", "sw1"), CANCEL, sequence("sw2", "sw1"), *ENDING]),
    "skill: held and resumed": (True, [sequence("sw0", "sw2", "sw1"), NOTHING, *ENDING]),
    "skill: its tool is hidden": (False, [press("sw0")] * 3),
}


@pytest.mark.parametrize("name", SCRIPTS)
def test_an_agent_hears_and_scores_the_same_here_as_in_bench(magma, monkeypatch, name):
    (succeeds, script), with_skill = SCRIPTS[name], name.startswith("skill")
    with MagmaServer(*script) as theirs, MagmaServer(*script) as ours:
        assert through_bench(magma, theirs, with_skill) == succeeds
        assert through_ours(connect(ours, monkeypatch, rules="bench"), with_skill) == succeeds
    assert not theirs.script and as_heard(ours) == as_heard(theirs)
    assert ours.inputs[0]["memory"] == theirs.inputs[0]["memory"] == {"history": []}
    assert {tool["name"] for tool in ours.inputs[0]["tools"]} == {tool["name"] for tool in theirs.inputs[0]["tools"]}
    for request in ours.requests:
        magma.named("magma_core.protocol.agent:AgentRequest").model_validate_json(json.dumps(request))
