"""What MAGMA's button and colour-sorting scenarios offer, on our two tables of the same names."""

from dataclasses import replace
from importlib import import_module

from playground.contract.arguments import CubeName, Location
from playground.contract.tools import ToolResult, register_tool
from playground.contract.transitions import BaseStageEnvironmentTransition
from playground.magma.compat.goals import BaseGoal, check_radius
from playground.magma.compat.stages import BaseTaskStage
from playground.magma.compat.tools import BaseToolsAPI

# By name, as the catalog loads them: only the wheel has the scenarios inside this package.
_buttons = import_module("playground.scenarios.press_button")
_sorting = import_module("playground.scenarios.color_sorting")

TRAY_RADIUS = 0.3
"""The default `thresh` of MAGMA's colour sorting, in metres."""


class Tool(BaseToolsAPI, _buttons.ButtonTools):  # type: ignore[misc, name-defined]
    """The button table's one tool."""


class InstanceColorTools(BaseToolsAPI, _sorting.InstanceTools):  # type: ignore[misc, name-defined]
    """As in MAGMA, only looking leaves an entry for log verifiers."""

    @register_tool
    def take(self, name: CubeName) -> ToolResult:
        """Pick up a cube. The gripper must be empty.

        name: The cube's name.
        """
        result: ToolResult = super().take(name)
        return replace(result, log=None)

    @register_tool
    def put(self, target: Location) -> ToolResult:
        """Put down the cube that is in the gripper.

        target: A tray's name, or "table".
        """
        result: ToolResult = super().put(target)
        return replace(result, log=None)


class CountCubes(BaseGoal, _sorting.CountCubes):  # type: ignore[misc, name-defined]
    """At least `minimum` cubes are where the assignment wants them."""

    def __init__(self, assignment: dict[str, dict[str, int]], minimum: int, thresh: float = TRAY_RADIUS) -> None:
        check_radius(self, thresh, TRAY_RADIUS)
        BaseGoal.__init__(self, "TypedCubePlacementGoal", f"minimum={minimum}")
        _sorting.CountCubes.__init__(self, assignment, minimum)
        self.thresh = thresh


class SortByColorStage(BaseTaskStage, _sorting.SortByColorStage):  # type: ignore[misc, name-defined]
    """At least `n` cubes are where the assignment wants them."""

    def __init__(
        self,
        n: int,
        assignment: dict[str, dict[str, int]],
        instruction: str,
        last: bool = False,
        thresh: float | None = TRAY_RADIUS,
        target_tool_calls: int | None = None,
        max_tool_calls: int = 4,
        linked_to_prev: bool = False,
        reset_at_end: bool = False,
        entry_transition: BaseStageEnvironmentTransition | None = None,
    ) -> None:
        check_radius(self, thresh, TRAY_RADIUS)
        ours_only = (max_tool_calls, linked_to_prev, reset_at_end, entry_transition)
        _sorting.SortByColorStage.__init__(
            self, n, assignment, instruction, last, thresh, target_tool_calls, *ours_only
        )
