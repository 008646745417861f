"""Builders that record shapes, and the bodies that they build. A body is a name, some shapes, a pose and joints."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np

from playground.magma.standins.backend import batch
from playground.magma.standins.lacking import StandIn, ignored
from playground.magma.standins.poses import IDENTITY, BatchedPose, Pose, Row, about, numbers, pose_of, row_of

Form = Literal["box", "cylinder", "sphere", "mesh"]

_AT_REST = (0.0,) * 6
_ALONG_X = Pose(q=about((0, 1, 0), np.pi / 2))
"""SAPIEN's cylinders lie along x, and ours stand along z."""


@dataclass(frozen=True)
class BodyShape:
    form: Form
    size: Row
    """Full edges in metres, or a mesh's scale."""
    pose: Pose
    color: Row | None = None
    file: Path | None = None


@dataclass
class Joint:
    """It turns about, or slides along, `axis`, in the frame that `in_parent` and `in_child` both give."""

    kind: str = "fixed"
    limits: Row = (-np.inf, np.inf)
    in_parent: Pose = field(default_factory=Pose)
    in_child: Pose = field(default_factory=Pose)
    axis: Row = (1.0, 0.0, 0.0)

    def child_pose(self, value: float) -> Pose:
        value = min(max(value, self.limits[0]), self.limits[1])
        moved = Pose(np.multiply(self.axis, value)) if self.kind == "prismatic" else Pose(q=about(self.axis, value))
        return self.in_parent * moved * self.in_child.inv()


def _color(material: Any) -> Row | None:
    color = getattr(material, "base_color", material)
    return numbers(color)[:3] if isinstance(color, list | tuple | np.ndarray) else None


class ShapeBuilder(StandIn):
    stands_for = "sapien.ActorBuilder"
    set_scene_idxs = set_collision_groups = set_mass_and_inertia = ignored

    def __init__(self) -> None:
        self.name = ""
        self.collision_records: list[BodyShape] = []
        self.visual_records: list[BodyShape] = []

    def set_name(self, name: str) -> Self:
        self.name = name
        return self

    def _add(self, shape: BodyShape, visual: bool, material: Any = None) -> Self:
        (self.visual_records if visual else self.collision_records).append(replace(shape, color=_color(material)))
        return self

    def add_box_collision(self, pose: Any = None, half_size: Any = (1, 1, 1), *rest: Any, **physics: Any) -> Self:
        return self._add(_box(pose, half_size), False)

    def add_box_visual(
        self, pose: Any = None, half_size: Any = (1, 1, 1), material: Any = None, name: str = ""
    ) -> Self:
        return self._add(_box(pose, half_size), True, material)

    def add_sphere_collision(self, pose: Any = None, radius: float = 1, *rest: Any, **physics: Any) -> Self:
        return self._add(BodyShape("sphere", (2 * float(radius),) * 3, pose_of(pose)), False)

    def add_sphere_visual(self, pose: Any = None, radius: float = 1, material: Any = None, name: str = "") -> Self:
        return self._add(BodyShape("sphere", (2 * float(radius),) * 3, pose_of(pose)), True, material)

    def add_cylinder_collision(
        self, pose: Any = None, radius: float = 1, half_length: float = 1, *rest: Any, **physics: Any
    ) -> Self:
        return self._add(_cylinder(pose, radius, half_length), False)

    def add_cylinder_visual(
        self, pose: Any = None, radius: float = 1, half_length: float = 1, material: Any = None, name: str = ""
    ) -> Self:
        return self._add(_cylinder(pose, radius, half_length), True, material)

    def add_convex_collision_from_file(
        self, filename: Any, pose: Any = None, scale: Any = (1, 1, 1), *rest: Any, **physics: Any
    ) -> Self:
        return self._add(BodyShape("mesh", numbers(scale), pose_of(pose), file=Path(filename)), False)

    add_nonconvex_collision_from_file = add_multiple_convex_collisions_from_file = add_convex_collision_from_file

    def add_visual_from_file(
        self, filename: Any, pose: Any = None, scale: Any = (1, 1, 1), material: Any = None, name: str = ""
    ) -> Self:
        return self._add(BodyShape("mesh", numbers(scale), pose_of(pose), file=Path(filename)), True, material)


def _box(pose: Any, half_size: Any) -> BodyShape:
    return BodyShape("box", tuple(2 * half for half in numbers(half_size)), pose_of(pose))


def _cylinder(pose: Any, radius: float, half_length: float) -> BodyShape:
    return BodyShape("cylinder", numbers((2 * radius, 2 * radius, 2 * half_length)), pose_of(pose) * _ALONG_X)


class LinkBuilder(ShapeBuilder):
    stands_for = "sapien.LinkBuilder"
    set_joint_name = ignored

    def __init__(self, parent: "LinkBuilder | None") -> None:
        super().__init__()
        self.parent, self.joint = parent, Joint()

    def set_joint_properties(
        self, type: str, limits: Any, pose_in_parent: Any = None, pose_in_child: Any = None, **physics: Any
    ) -> None:
        self.joint = Joint(type, numbers(limits) or Joint.limits, pose_of(pose_in_parent), pose_of(pose_in_child))


class Body(StandIn):
    """An actor or an articulation, in a batch of one environment."""

    stands_for = "mani_skill.utils.structs.Actor"
    set_collision_group_bit = set_linear_velocity = set_angular_velocity = set_qvel = ignored

    def __init__(self, name: str, body_type: str, links: list[LinkBuilder], pose: Any, *, articulated: bool) -> None:
        self.name, self.px_body_type, self.links, self.articulated = name, body_type, links, articulated
        self.row = IDENTITY if pose is None else row_of(pose)
        self.joints = [link.joint for link in links if link.joint.kind not in ("fixed", "undefined")]
        self.values: Row = (0.0,) * len(self.joints)

    def get_name(self) -> str:
        return self.name

    def get_pose(self) -> BatchedPose:
        return BatchedPose(batch(self.row))

    def set_pose(self, pose: Any) -> None:
        self.row = row_of(pose)

    def get_qpos(self) -> Any:
        return batch(self.values)

    def set_qpos(self, qpos: Any) -> None:
        self.values = numbers(qpos)

    get_root_pose, set_root_pose = get_pose, set_pose
    pose, qpos = property(get_pose, set_pose), property(get_qpos, set_qpos)

    def get_state(self) -> Any:
        """The pose, two velocities, the joints' values and the joints' velocities. Nothing here has any velocity."""
        return batch((*self.row, *_AT_REST, *self.values, *(0.0,) * len(self.values)))

    def set_state(self, state: Any) -> None:
        given = numbers(state)
        self.row, self.values = given[:7], given[13 : 13 + len(self.values)]

    def shapes(self, *, visual: bool) -> Iterator[BodyShape]:
        """In the body's frame, with its joints as they are."""
        values = {id(joint): value for joint, value in zip(self.joints, self.values, strict=False)}
        poses: dict[LinkBuilder | None, Pose] = {None: Pose()}
        for link in self.links:
            poses[link] = poses[link.parent] * link.joint.child_pose(values.get(id(link.joint), 0.0))
            for shape in link.visual_records if visual else link.collision_records:
                yield replace(shape, pose=poses[link] * shape.pose)


class _Placed:
    """What the builders of actors and of articulations share."""

    name: str
    initial_pose: Any = None
    bodies: list[Body]

    def set_initial_pose(self, pose: Any) -> Self:
        self.initial_pose = pose
        return self

    def _build(self, name: str | None, body_type: str, links: list[LinkBuilder], *, articulated: bool) -> Body:
        name = name or self.name
        if not name or any((body.name, body.articulated) == (name, articulated) for body in self.bodies):
            raise ValueError(f'each body needs a name of its own, and "{name}" is not one')
        self.bodies.append(Body(name, body_type, links, self.initial_pose, articulated=articulated))
        return self.bodies[-1]


class ActorBuilder(_Placed, LinkBuilder):
    stands_for = "sapien.ActorBuilder"

    def __init__(self, bodies: list[Body]) -> None:
        super().__init__(None)
        self.bodies, self.physx_body_type = bodies, "dynamic"

    def set_physx_body_type(self, body_type: str) -> Self:
        self.physx_body_type = body_type
        return self

    def build(self, name: str | None = None) -> Body:
        return self._build(name, self.physx_body_type, [self], articulated=False)

    def build_dynamic(self, name: str | None = None) -> Body:
        return self.set_physx_body_type("dynamic").build(name)

    def build_kinematic(self, name: str | None = None) -> Body:
        return self.set_physx_body_type("kinematic").build(name)

    def build_static(self, name: str | None = None) -> Body:
        return self.set_physx_body_type("static").build(name)


class ArticulationBuilder(_Placed, StandIn):
    stands_for = "sapien.ArticulationBuilder"
    set_scene_idxs = ignored

    def __init__(self, bodies: list[Body], fixed: bool = True) -> None:
        self.name, self.bodies, self.fixed = "", bodies, fixed
        self.link_builders: list[LinkBuilder] = []

    def set_name(self, name: str) -> Self:
        self.name = name
        return self

    def create_link_builder(self, parent: LinkBuilder | None = None) -> LinkBuilder:
        self.link_builders.append(LinkBuilder(parent))
        return self.link_builders[-1]

    def build(self, name: str | None = None, fix_root_link: bool | None = None) -> Body:
        fixed = self.fixed if fix_root_link is None else fix_root_link
        return self._build(name, "kinematic" if fixed else "dynamic", self.link_builders, articulated=True)
