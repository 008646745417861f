"""The names in each module that is stood in for."""

from typing import Any

import numpy as np

from playground.magma.standins import bodies, environments, poses, tensors, urdf
from playground.magma.standins.lacking import Settings, ignored, lacking


def _from(module: object, names: str) -> dict[str, Any]:
    return {name: getattr(module, name) for name in names.split()}


_BUILDERS = _from(bodies, "ActorBuilder ArticulationBuilder LinkBuilder") | _from(urdf, "URDFLoader")
_STRUCTS = {"Pose": poses.BatchedPose, "Actor": bodies.Body, "Articulation": bodies.Body}
_PANDA, _FETCH = _from(environments, "Panda"), {"Fetch": type("Fetch", (), {})}

CONTENTS: dict[str, dict[str, Any]] = {
    "torch._tensor": _from(tensors, "Tensor"),
    "transforms3d.euler": _from(poses, "euler2quat"),
    "gymnasium": {"make": lacking("gymnasium.make")},
    "sapien": _BUILDERS | _from(poses, "Pose"),
    "sapien.render": {"RenderMaterial": Settings},
    "sapien.physx": {"PhysxMaterial": Settings},
    "mani_skill.agents.base_agent": {"BaseAgent": environments.Panda},
    "mani_skill.agents.multi_agent": _from(environments, "MultiAgent"),
    "mani_skill.agents.robots": _PANDA | _FETCH,
    "mani_skill.agents.robots.panda": _PANDA,
    "mani_skill.agents.robots.panda.panda": _PANDA,
    "mani_skill.agents.robots.fetch": _FETCH,
    "mani_skill.agents.robots.fetch.fetch": _FETCH,
    "mani_skill.envs.sapien_env": _from(environments, "BaseEnv"),
    "mani_skill.envs.scene": _from(environments, "ManiSkillScene"),
    "mani_skill.sensors.camera": {"CameraConfig": Settings},
    "mani_skill.utils.building": _BUILDERS,
    "mani_skill.utils.building.articulation_builder": _BUILDERS,
    "mani_skill.utils.building.actors": _from(environments, "build_box build_cube build_cylinder build_sphere"),
    "mani_skill.utils.building.actors.ycb": {"get_ycb_builder": lacking("get_ycb_builder, with the YCB models,")},
    "mani_skill.utils.building.ground": _from(environments, "build_ground"),
    "mani_skill.utils.common": {"to_numpy": np.asarray},
    "mani_skill.utils.registration": _from(environments, "register_env"),
    "mani_skill.utils.sapien_utils": {"look_at": ignored},
    "mani_skill.utils.scene_builder": _from(environments, "SceneBuilder"),
    "mani_skill.utils.scene_builder.table": _from(environments, "TableSceneBuilder"),
    "mani_skill.utils.structs": _STRUCTS,
    "mani_skill.utils.structs.actor": _STRUCTS,
    "mani_skill.utils.structs.pose": _STRUCTS,
    "mani_skill.utils.structs.types": {"GPUMemoryConfig": Settings, "SimConfig": Settings},
}
