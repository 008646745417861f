"""The expected values are what torch and SAPIEN's conventions give."""

from copy import deepcopy
from math import pi

import numpy as np
import pytest

from playground.magma.standins.backend import REAL_TORCH, torch
from playground.magma.standins.chance import drawing_from
from playground.magma.standins.environments import Panda
from playground.magma.standins.lacking import LackingError
from playground.magma.standins.poses import Pose, euler2quat
from playground.magma.standins.sets import SortedSet


def test_numbers_are_single_precision_unless_doubles_were_given():
    made = [torch.tensor([0.5]), torch.tensor([1]) / 2, torch.tensor([1]) * 0.5, torch.tensor(np.zeros(1)) + 1]
    assert [each.dtype for each in made] == [torch.float32] * 3 + [torch.float64]


def test_a_slice_is_a_view_and_a_clone_or_a_deep_copy_is_not():
    rows = torch.zeros((1, 3))
    copies = rows.clone(), deepcopy(rows)
    rows[0][..., :2] += 1
    assert (rows.tolist(), [copy.tolist() for copy in copies]) == ([[1, 1, 0]], [[[0, 0, 0]]] * 2)


def test_size_view_and_repeat_mean_what_they_do_in_torch():
    row = torch.tensor([1, 2, 3])
    assert (tuple(row.view(1, 3).size()), row.repeat(2, 1).tolist()) == ((1, 3), [[1, 2, 3]] * 2)


def test_draws_follow_the_runs_generator():
    def drawn(seed):
        with drawing_from(seed):
            return torch.randperm(5).tolist(), torch.randint(0, 99, (2,)).tolist(), torch.rand((1, 2)).tolist()

    assert drawn(1) == drawn(1) != drawn(2)


@pytest.mark.skipif(REAL_TORCH, reason="the real torch lacks nothing")
def test_what_the_layer_lacks_is_named_with_the_way_on():
    with pytest.raises(LackingError, match=r"torch\.einsum .* Install torch"):
        torch.einsum("i,i", torch.ones(1), torch.ones(1))
    with pytest.raises(LackingError, match=r"torch\.Tensor\.svd"):
        torch.ones(1).svd()


def test_a_pose_turns_and_then_shifts_and_its_inverse_undoes_it():
    pose = Pose((1, 0, 0), euler2quat(0, 0, pi / 2))
    assert (pose * Pose((1, 0, 0))).p == pytest.approx((1, 1, 0), abs=1e-6)
    assert (pose.inv() * pose).p == pytest.approx((0, 0, 0), abs=1e-6)


def test_a_grasp_from_above_is_half_a_turn_about_x():
    assert Panda.build_grasp_pose((0, 0, -1), (0, -1, 0), (1, 2, 3)).q == pytest.approx((0, 1, 0, 0))


def test_a_scenarios_sets_are_sorted_also_after_set_operations():
    assert list(({"d"} | SortedSet("cab")) - {"b"}) == ["a", "c", "d"]
    assert isinstance({1}, SortedSet)
