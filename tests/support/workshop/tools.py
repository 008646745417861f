import sapien
import torch
from magma_core.simulation.data_structures import EnvStateUpdate, Log, ToolExecution, ToolResult
from magma_core.simulation.skills import BaseSkill, CallTick, MessTick, SkillSpec
from magma_core.simulation.tools import BaseToolsAPI, register_tool
from magma_core.simulation.utils.env_utils import is_object_inside_target
from magma_scenarios.templates.errors import OneShotToolFailureError
from magma_scenarios.utils import compute_grasp_drop_trajectory


def texts(*names):
    return {name: {"description": f"Its {name}.", "type": str} for name in names}


class Tools(BaseToolsAPI):
    @register_tool("Move a block.", texts("name", "target"), errors=[OneShotToolFailureError])
    def carry(self, obs, env_id, params):
        name, target, extra = params["name"], params["target"], obs.maniskill_obs["extra"]
        above = sapien.Pose(extra[target][env_id, :3] + torch.tensor((0, 0, 0.05)), [0, 1, 0, 0])
        poses = compute_grasp_drop_trajectory(self.get_agent(), extra[name][env_id], above, approach_seuil=0.1)

        def verifier(new_obs):
            arrived = is_object_inside_target(new_obs["extra"][name], new_obs["extra"][target], 0.03)
            return ToolResult(arrived, f"{name} to {target}", Log(name))

        return ToolExecution(poses, verifier)

    @register_tool("Switch the lamp on.")
    def light(self, obs, env_id, params):
        update = EnvStateUpdate(("magma_extra_state", "lamp"), True)
        return ToolExecution(["OK"], lambda _: ToolResult(True, "lit", Log("lamp"), state_updates=[update]))

    @register_tool("Nudge the pine block, which it may not.")
    def nudge(self, obs, env_id, params):
        moved = self.carry(obs, env_id, {"name": "pine", "target": "near"})
        moved.allowed_moving_actors = ["oak"]
        return moved

    @register_tool("Note a shelf.", texts("shelf"))
    def note(self, obs, env_id, params):
        known = f"known before: {obs.task_attributes['shelves']}"
        return ToolExecution(["OK"], lambda _: ToolResult(True, known, Log(("shelves", params["shelf"]), "ADD")))

    @register_tool("Break something.")
    def smash(self, obs, env_id, params):
        execution = ToolExecution([], None)
        execution.fail("It broke.", must_fail_stage=True)
        return execution


class Fetch(BaseSkill):
    spec = SkillSpec("fetch", "Bring a block near.", ["carry"], {"name": {"type": "str", "description": "Which."}})

    def start(self):
        return CallTick("carry", {"name": self.arguments["name"], "target": "near"})

    def tick(self, status):
        return MessTick(
            f"{status.robot_name}, {status.error_flag.name}: {status.mess}", status.result, status.error_flag
        )
