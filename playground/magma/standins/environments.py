"""ManiSkill's environment, its Panda and its table, with nothing behind them but poses."""

from collections.abc import Callable
from math import pi
from typing import Any, TypeVar

import numpy as np

from playground.magma.standins.backend import torch
from playground.magma.standins.bodies import ActorBuilder, ArticulationBuilder, Body
from playground.magma.standins.lacking import LackingError, StandIn, ignored
from playground.magma.standins.poses import Pose, euler2quat, numbers
from playground.magma.standins.urdf import URDFLoader

_Class = TypeVar("_Class", bound=type)

PANDA_AT_REST = (0.0, pi / 8, 0.0, -pi * 5 / 8, 0.0, pi * 3 / 4, pi / 4, 0.04, 0.04)
TABLE_SIZE = (2.418, 1.209, 0.9196429)
"""ManiSkill's table, in metres."""


class Panda(StandIn):
    """`robot` is its base and joints, and `tcp` the point between its fingers."""

    stands_for = "Panda"

    def __init__(self, name: str, pose: Any) -> None:
        self.uid = "panda"
        self.robot = Body(name, "kinematic", [], pose, articulated=True)
        self.robot.values = PANDA_AT_REST
        self.tcp = Body(f"{name}-tcp", "kinematic", [], None, articulated=False)

    @property
    def tcp_pose(self) -> Any:
        return self.tcp.pose

    def reset(self, init_qpos: Any = None) -> None:
        self.robot.values = PANDA_AT_REST if init_qpos is None else numbers(init_qpos)

    @staticmethod
    def build_grasp_pose(approaching: Any, closing: Any, center: Any) -> Pose:
        (a, b, c), (x, y, z), frame = closing, approaching, np.eye(4)
        frame[:3] = np.transpose(((b * z - c * y, c * x - a * z, a * y - b * x), closing, approaching, center))
        return Pose(frame)


class MultiAgent(StandIn):
    stands_for = "MultiAgent"

    def __init__(self, agents: list[Panda]) -> None:
        self.agents, self.agents_dict = agents, {f"panda-{index}": agent for index, agent in enumerate(agents)}

    def __class_getitem__(cls, members: object) -> type:
        return cls


class ManiSkillScene(StandIn):
    stands_for = "ManiSkillScene"
    parallel_in_single_scene = gpu_sim_enabled = False
    set_ambient_light = add_directional_light = add_point_light = add_spot_light = ignored

    def __init__(self) -> None:
        self.bodies: list[Body] = []

    def create_actor_builder(self) -> ActorBuilder:
        return ActorBuilder(self.bodies)

    def create_articulation_builder(self) -> ArticulationBuilder:
        return ArticulationBuilder(self.bodies)

    def create_urdf_loader(self) -> URDFLoader:
        return URDFLoader(self.bodies)


class BaseEnv(StandIn):
    """It builds nothing until `reset`, which builds everything."""

    stands_for = "BaseEnv"
    num_envs = 1
    obs_mode = "state_dict"
    gpu_sim_enabled = False
    _setup_sensors = _load_lighting = _load_scene = _initialize_episode = ignored

    def __init__(self, *arguments: object, robot_uids: str | tuple[str, ...] = "panda", **options: object) -> None:
        self.robot_uids, self.device, self.unwrapped = robot_uids, torch.device("cpu"), self

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.scene, self._episode_rng = ManiSkillScene(), np.random.RandomState((seed or 0) % 2**32)
        self._load_agent(options or {})
        self._load_scene(options or {})
        self._initialize_episode(torch.arange(1), options or {})

    def _load_agent(self, options: dict[str, Any], initial_agent_poses: Any = None) -> None:
        uids = [self.robot_uids] if isinstance(self.robot_uids, str) else self.robot_uids
        if other := next((uid for uid in uids if uid not in ("panda", "panda_wristcam")), None):
            raise LackingError(f'The robot "{other}"')
        poses = initial_agent_poses if isinstance(initial_agent_poses, list) else [initial_agent_poses] * len(uids)
        names = uids if len(uids) == 1 else [f"{uid}-agent-{index}" for index, uid in enumerate(uids)]
        self.pandas = [Panda(name, pose) for name, pose in zip(names, poses, strict=True)]
        self.agent = self.pandas[0] if len(uids) == 1 else MultiAgent(self.pandas)

    def evaluate(self) -> dict[str, Any]:
        return {}

    def _get_obs_extra(self, info: dict[str, Any]) -> dict[str, Any]:
        return {}

    def get_obs(self) -> dict[str, Any]:
        return {"extra": self._get_obs_extra(self.evaluate())}

    def _saved(self) -> list[tuple[str, Body]]:
        bodies = [*(panda.robot for panda in self.pandas), *self.scene.bodies]
        return [("articulations" if b.articulated else "actors", b) for b in bodies if b.px_body_type != "static"]

    def get_state_dict(self) -> dict[str, Any]:
        state: dict[str, Any] = {}
        for group, body in self._saved():
            state.setdefault(group, {})[body.name] = body.get_state()
        return state

    def set_state_dict(self, state: dict[str, Any], env_idx: object = None) -> None:
        for group, body in self._saved():
            if body.name in state.get(group, {}):
                body.set_state(state[group][body.name])


def register_env(uid: str, *arguments: object, **options: object) -> Callable[[_Class], _Class]:
    """Marks the class with its ids. There is no registry, so that two tasks' classes never meet."""

    def mark(cls: _Class) -> _Class:
        cls.registered_as = (*vars(cls).get("registered_as", ()), uid)  # type: ignore[attr-defined]
        return cls

    return mark


class SceneBuilder(StandIn):
    stands_for = "SceneBuilder"

    def __init__(self, env: BaseEnv, robot_init_qpos_noise: float = 0.02) -> None:
        self.env, self.scene, self.robot_init_qpos_noise = env, env.scene, robot_init_qpos_noise


class TableSceneBuilder(SceneBuilder):
    """A table whose top is z = 0, and the places where ManiSkill stands one Panda or two."""

    stands_for = "TableSceneBuilder"
    table_width, table_length, table_height = TABLE_SIZE

    def build(self) -> None:
        builder = self.scene.create_actor_builder()
        builder.add_box_collision(Pose((0, 0, self.table_height / 2)), np.divide(TABLE_SIZE, 2))
        builder.set_initial_pose(Pose((-0.12, 0, -self.table_height), euler2quat(0, 0, pi / 2)))
        self.table = builder.build_kinematic("table-workspace")

    def initialize(self, env_idx: object) -> None:
        facing = [Pose((0, 0.75 * side, 0), euler2quat(0, 0, -side * pi / 2)) for side in (-1, 1)]
        poses = {1: [Pose((-0.615, 0, 0))], 2: facing}.get(len(self.env.pandas), [])
        for panda, pose in zip(self.env.pandas, poses, strict=False):
            panda.reset()
            panda.robot.set_pose(pose)


def build_ground(scene: ManiSkillScene, *arguments: object, name: str = "ground", **options: object) -> Body:
    """The floor is not drawn, and stays out of the scene."""
    return Body(name, "static", [], None, articulated=False)


def _build(
    scene: ManiSkillScene,
    form: str,
    size: dict[str, Any],
    color: Any,
    name: str,
    body_type: str = "dynamic",
    add_collision: bool = True,
    scene_idxs: object = None,
    initial_pose: Any = None,
) -> Body:
    builder = scene.create_actor_builder()
    getattr(builder, f"add_{form}_visual")(**size, material=color)
    if add_collision:
        getattr(builder, f"add_{form}_collision")(**size)
    return builder.set_initial_pose(initial_pose).set_physx_body_type(body_type).build(name)


def build_box(scene: ManiSkillScene, half_sizes: Any, *rest: Any, **options: Any) -> Body:
    return _build(scene, "box", {"half_size": half_sizes}, *rest, **options)


def build_cube(scene: ManiSkillScene, half_size: float, *rest: Any, **options: Any) -> Body:
    return build_box(scene, (half_size,) * 3, *rest, **options)


def build_sphere(scene: ManiSkillScene, radius: float, *rest: Any, **options: Any) -> Body:
    return _build(scene, "sphere", {"radius": radius}, *rest, **options)


def build_cylinder(scene: ManiSkillScene, radius: float, half_length: float, *rest: Any, **options: Any) -> Body:
    return _build(scene, "cylinder", {"radius": radius, "half_length": half_length}, *rest, **options)
