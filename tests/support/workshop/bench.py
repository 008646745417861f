"""Two blocks, two mats, and a lamp that is only saved state."""

import sapien
import torch
from magma_core.simulation.envs import DefaultEnv
from mani_skill.utils.building import actors
from mani_skill.utils.registration import register_env
from mani_skill.utils.scene_builder.table import TableSceneBuilder


@register_env("Workshop-v1")
class Workshop(DefaultEnv):
    def __init__(self, *args, **kwargs):
        super().__init__(*args, robot_uids="panda", robot_init_qpos_noise=0, **kwargs)

    def _load_scene(self, options):
        self.table = TableSceneBuilder(self)
        self.table.build()
        self.things = [actors.build_cube(self.scene, 0.02, (0.6, 0.4, 0.2, 1), name) for name in ("oak", "pine")]
        self.things += [self.build_a_zone(0.08, 0.08, name=name) for name in ("near", "far")]

    def _initialize_episode(self, env_idx, options):
        self.table.initialize(env_idx)
        self.lamp = torch.zeros(1, dtype=torch.bool)
        for thing, (x, y) in zip(self.things, [(-0.1, -0.1), (-0.1, 0.0), (-0.1, 0.3), (0.35, 1.0)], strict=True):
            thing.set_pose(sapien.Pose([x, y, 0]))

    def get_magma_extra_state(self):
        return {"lamp": self.lamp.clone()}

    def set_magma_extra_state(self, state):
        self.lamp = state["lamp"].clone()

    def _get_obs_extra(self, info):
        return {"agent_tcp": self.agent.tcp.pose.raw_pose, "lamp": self.lamp} | {
            thing.name: thing.pose.raw_pose for thing in self.things
        }
