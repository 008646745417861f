from magma_core.simulation.data_structures import SituationInit, StageInput, UserInstruction
from magma_core.simulation.goals import At, BaseGoal, MaxAt, On, Or
from magma_core.simulation.stage import BaseStageEnvironmentTransition, BaseTaskStage, ModifAttributesBaseStage
from magma_core.simulation.tasks import BaseTask

from .tools import Tools

BUILT = []


class Stage(BaseTaskStage):
    target_tool_calls, max_tool_calls = 1, 6

    def __init__(self, *goals, **more):
        super().__init__(list(goals), "Meet the goals.", StageInput(UserInstruction("Go."), False), **more)


class Lit(BaseGoal):
    def verify(self, obs):
        return obs["extra"]["lamp"]


class Blackout(BaseStageEnvironmentTransition):
    def apply(self, env_state, env_ids):
        env_state["magma_extra_state"]["lamp"][env_ids] = False
        env_state["actors"]["oak"][env_ids, 1] = 0.3
        return env_state


class TwoLogs(Stage):
    """Counts the calls that it has verified, on itself."""

    seen = 0

    def verif_log_completion(self, stage_log, full_log):
        self.seen += 1
        return self.seen

    def combine_stage_completion(self, task_completion, log_completion):
        return log_completion >= 2


class Base(BaseTask):
    maniskill_env_id, Tools_cls = "Workshop-v1", Tools
    situation_init = SituationInit({"shelves": ["top"]}, memory={"memory_list": ["Mind the lamp."]})


class Stack(Base):
    """Stack one block on the other."""

    def __init__(self, top: str = "oak"):
        super().__init__()
        self.stages = [Stage(Or([On(top, "pine"), At(top, "far")]), MaxAt(["oak", "pine"], "near", 1))]


class Lamp(Base):
    def __init__(self):
        super().__init__()
        self.stages = [Stage(Lit()), Stage(Lit(), entry_transition=Blackout())]


class Shelves(Base):
    def __init__(self):
        super().__init__()
        said = StageInput(UserInstruction("Note the low shelf."), False)
        self.stages = [ModifAttributesBaseStage("ADD", said, "low", "shelves"), Stage(Lit())]


class Counting(Base):
    def __init__(self):
        super().__init__()
        self.stages = [TwoLogs()]


class Leaky(Base):
    def __init__(self):
        super().__init__()
        BUILT.append("again")
        self.situation_init.attributes["shelves"] += BUILT
        self.stages = [Stage(Lit())]
