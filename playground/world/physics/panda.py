"""The Panda, from the model that comes with PyBullet."""

from functools import cache
from math import cos, pi, sin
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

import pybullet_data

from playground.world.physics import settings
from playground.world.physics.clients import Client
from playground.world.scene import turned
from playground.world.things import Robot

FINGERS = (9, 10)
JOINTS = (0, 1, 2, 3, 4, 5, 6, *FINGERS)
"""The model's indices of the joints in `Arm.joints`. A link has the index of the joint that moves it."""

_ORIGIN = (0, 0, 0)
_FOREARM = "panda_link5"
_FLANGE_TURN = pi / 4
"""The last link lies along the hand, at this angle to its own axes."""


def add_panda(client: Client, robot: Robot) -> int:
    with TemporaryDirectory() as folder:  # PyBullet reads a model only from a file
        urdf = Path(folder, "panda.urdf")
        urdf.write_bytes(_model())
        body: int = client.loadURDF(
            str(urdf), robot.position, turned(robot.yaw), useFixedBase=True, flags=client.URDF_IGNORE_VISUAL_SHAPES
        )
    for joint, value in zip(JOINTS, robot.arm.joints, strict=True):
        client.resetJointState(body, joint, value)
    # PyBullet ignores the model's mimic joint. Without a gear in its place, the fingers slide sideways together.
    gear = client.createConstraint(body, FINGERS[0], body, FINGERS[1], client.JOINT_GEAR, (1, 0, 0), _ORIGIN, _ORIGIN)
    client.changeConstraint(gear, gearRatio=-1, erp=settings.FINGER_GEAR_STIFFNESS, maxForce=settings.FINGER_GEAR_FORCE)
    return body


@cache
def _model() -> bytes:
    """The URDF, with the links above the hand colliding as their bounding boxes.

    Building their hulls is most of the cost of a load.
    The hand and the fingers keep their meshes.
    """
    folder = Path(pybullet_data.getDataPath(), "franka_panda")
    robot = ElementTree.parse(folder / "panda.urdf").getroot()
    for link in robot.iter("link"):
        for mesh in link.iter("mesh"):
            mesh.set("filename", str(folder / mesh.attrib["filename"].removeprefix("package://")))
        if link.attrib["name"].startswith("panda_link"):
            for collision in link.findall("collision"):
                _box_in(collision, link.attrib["name"])
        if link.attrib["name"] == _FOREARM:
            joint = ElementTree.SubElement(link, "collision")
            ElementTree.SubElement(joint, "origin", xyz="0 0.073 0", rpy=f"{pi / 2} 0 0")
            ElementTree.SubElement(
                ElementTree.SubElement(joint, "geometry"), "cylinder", radius="0.053", length="0.114"
            )
    return bytes(ElementTree.tostring(robot, encoding="utf-8"))


def _box_in(collision: ElementTree.Element, link: str) -> None:
    """Replace a collision element's mesh with its bounding box. The forearm's stops at the wrist, which is round."""
    lines = Path(next(collision.iter("mesh")).attrib["filename"]).read_text(encoding="utf-8").splitlines()
    vertices = [[float(word) for word in line.split()[1:4]] for line in lines if line.startswith("v ")]
    turn = _FLANGE_TURN if link == "panda_link7" else 0.0
    c, s = cos(turn), sin(turn)
    aligned = [(c * x + s * y, c * y - s * x, min(z, 0.0) if link == _FOREARM else z) for x, y, z in vertices]
    spans = [(min(axis), max(axis)) for axis in zip(*aligned, strict=True)]
    x, y, z = ((low + high) / 2 for low, high in spans)
    collision.clear()
    ElementTree.SubElement(collision, "origin", xyz=f"{c * x - s * y} {s * x + c * y} {z}", rpy=f"0 0 {turn}")
    shape = ElementTree.SubElement(collision, "geometry")
    ElementTree.SubElement(shape, "box", size=" ".join(str(high - low) for low, high in spans))
