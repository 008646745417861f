"""Reading a URDF file's links, joints and shapes."""

from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np

from playground.magma.standins.bodies import ArticulationBuilder, Body, BodyShape, Joint, LinkBuilder
from playground.magma.standins.lacking import LackingError, StandIn, ignored
from playground.magma.standins.poses import Pose, Row, euler2quat


def _read(element: Element | None, name: str, default: str) -> Row:
    return tuple(map(float, (default if element is None else element.get(name, default)).split()))


class URDFLoader(StandIn):
    stands_for = "sapien.URDFLoader"
    set_material = set_density = set_link_material = set_link_density = ignored

    def __init__(self, bodies: list[Body]) -> None:
        self._bodies, self.name, self.scale, self.fix_root_link = bodies, "", 1.0, True

    def load(self, urdf_file: str, name: str | None = None) -> Body:
        return self._builder(Path(urdf_file)).build(name or self.name)

    def parse(self, urdf_file: str) -> dict[str, list[Any]]:
        return {"articulation_builders": [self._builder(Path(urdf_file))], "actor_builders": [], "cameras": []}

    def _builder(self, file: Path) -> ArticulationBuilder:
        robot, builder = ElementTree.parse(file).getroot(), ArticulationBuilder(self._bodies, self.fix_root_link)
        links = {link.get("name"): link for link in robot.findall("link")}
        joints = {child.get("link"): joint for joint in robot.findall("joint") for child in joint.findall("child")}
        parents = {name: parent.get("link") for name, joint in joints.items() for parent in joint.findall("parent")}

        def add(name: str | None, parent: LinkBuilder | None) -> None:
            link = builder.create_link_builder(parent)
            link.visual_records = [self._shape(each, file.parent) for each in links[name].findall("visual")]
            link.collision_records = [self._shape(each, file.parent) for each in links[name].findall("collision")]
            if name in joints:
                link.joint = self._joint(joints[name])
            for child in (child for child in parents if parents[child] == name):
                add(child, link)

        add(next(name for name in links if name not in joints), None)
        return builder

    def _origin(self, element: Element) -> Pose:
        origin = element.find("origin")
        roll, pitch, yaw = _read(origin, "rpy", "0 0 0")
        return Pose(np.multiply(_read(origin, "xyz", "0 0 0"), self.scale), euler2quat(roll, pitch, yaw))

    def _joint(self, element: Element) -> Joint:
        kind, limit = element.get("type", "fixed"), element.find("limit")
        limits = (*_read(limit, "lower", "-inf"), *_read(limit, "upper", "inf"))
        if kind == "prismatic":
            limits = tuple(self.scale * bound for bound in limits)
        return Joint(kind, limits, self._origin(element), axis=_read(element.find("axis"), "xyz", "1 0 0"))

    def _shape(self, element: Element, folder: Path) -> BodyShape:
        geometry, pose = element.findall("geometry/*")[0], self._origin(element)
        color = _read(element.find("material/color"), "rgba", "")[:3] or None
        width = 2 * self.scale * _read(geometry, "radius", "0")[0]
        match geometry.tag:
            case "mesh":
                scale = tuple(self.scale * each for each in _read(geometry, "scale", "1 1 1"))
                return BodyShape("mesh", scale, pose, color, folder / geometry.get("filename", ""))
            case "box":
                return BodyShape("box", tuple(self.scale * edge for edge in _read(geometry, "size", "")), pose, color)
            case "cylinder":
                return BodyShape(
                    "cylinder", (width, width, self.scale * _read(geometry, "length", "0")[0]), pose, color
                )
            case "sphere":
                return BodyShape("sphere", (width,) * 3, pose, color)
        raise LackingError(f"The URDF shape <{geometry.tag}>")
