from math import pi

import pytest

from playground.world import geometry
from playground.world.arm import Arm, can_reach, joint_angles
from playground.world.physics import panda
from playground.world.physics.clients import Client
from playground.world.things import Robot

GRASP_LINK = 11


def test_the_closed_form_puts_the_models_grasp_point_where_asked():
    client = Client()
    for point, yaw in [((0.3, 0.0, 0.32), 0.0), ((0.66, 0.225, 0.02), 0.7), ((0.05, -0.5, 0.14), -0.3)]:
        body = panda.add_panda(client, Robot(arm=Arm(joints=(*joint_angles(point, yaw), 0.02, 0.02))))
        position, orientation = client.getLinkState(body, GRASP_LINK, computeForwardKinematics=True)[4:6]
        roll, pitch, heading = client.getEulerFromQuaternion(orientation)
        assert position == pytest.approx(point, abs=1e-5)
        assert (abs(roll), pitch, heading) == pytest.approx((pi, 0.0, yaw), abs=1e-4)


def test_every_cell_is_within_reach():
    in_trays = [(x + dx, y + dy) for x, y in geometry.TRAY_CENTERS for dx, dy in geometry.TRAY_CELLS]
    for cell in (*geometry.TABLE_CELLS, *in_trays):
        assert can_reach((*cell, geometry.CUBE_SIZE / 2), 0.0)
        assert can_reach((*cell, geometry.HOVER_HEIGHT), 0.0)


@pytest.mark.parametrize(
    ("point", "yaw"),
    [((1.0, 0.0, 0.02), 0.0), ((1e200, 0.0, 0.0), 0.0), ((0.15, 0.0, 0.02), 0.0), ((0.05, 0.5, 0.02), -0.7)],
)
def test_too_far_too_near_or_too_twisted_is_out_of_reach(point, yaw):
    assert not can_reach(point, yaw)
