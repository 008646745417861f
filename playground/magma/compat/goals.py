"""MAGMA's built-in goals. They read where a thing is from the scene, and have no radius to set."""

import inspect

from playground.contract import goals
from playground.contract import standard_goals as ours
from playground.contract.arguments import ButtonName, CubeName, Location
from playground.magma.compat.counterpart import NeedsMagmaError, SavedAsOurs, authored, words

RADIUS = 0.1
"""MAGMA's default `thresh`, in metres."""
PORTING = "Or port it: subclass playground.BaseGoal, and return 1, 0 or -1 from verify(self, scene)."


def check_radius(owner: object, thresh: float | None, default: float = RADIUS) -> None:
    if thresh not in (None, default):
        raise NeedsMagmaError(f"{type(owner).__name__} has thresh={thresh!r}, but goals measure no distance here.")


def takes_a_scene(cls: type, method: str) -> bool:
    """Whether the method is ours, or an author wrote it for the playground."""
    return not authored(cls, [method]) or list(inspect.signature(getattr(cls, method)).parameters)[1:2] == ["scene"]


class BaseGoal(SavedAsOurs, goals.BaseGoal):
    """A subclass plays only if it defines `verify(self, scene)`."""

    magma_hooks = words("_from_spec_arguments")

    def __init__(self, name: str | None = None, metadata: str | None = None) -> None:
        self.name, self.metadata = name or type(self).__name__, metadata or "no info"

    @classmethod
    def check_subclass(cls) -> None:
        if not takes_a_scene(cls, "verify"):
            raise NeedsMagmaError(f"{cls.__name__} reads MAGMA's observation, which does not exist here.", PORTING)


class At(BaseGoal, ours.At):
    """A cube is at a location."""

    def __init__(self, obj_name: CubeName, location: Location, thresh: float = RADIUS) -> None:
        check_radius(self, thresh)
        BaseGoal.__init__(self, "At", f"{obj_name} to {location}")
        ours.At.__init__(self, obj_name, location)
        self.obj, self.thresh = obj_name, thresh


class NotAt(BaseGoal, ours.NotAt):
    """A cube is at none of some locations."""

    def __init__(self, obj_name: CubeName, locations: list[str], strict: bool, thresh: float = RADIUS) -> None:
        check_radius(self, thresh)
        BaseGoal.__init__(self, "NotAt", f"{obj_name} not in any {locations}")
        ours.NotAt.__init__(self, obj_name, locations, strict)
        self.obj, self.thresh = obj_name, thresh


class AtLeastCountAt(BaseGoal, ours.AtLeastCountAt):
    """At least `minimum` of some cubes are at a location."""

    def __init__(self, objects: list[str], location: Location, minimum: int, thresh: float = RADIUS) -> None:
        check_radius(self, thresh)
        BaseGoal.__init__(self, "AtLeastCountAt")
        ours.AtLeastCountAt.__init__(self, objects, location, minimum)
        self.thresh = thresh


class ExactCountAt(BaseGoal, ours.ExactCountAt):
    """Exactly `expected` of some cubes are at a location."""

    def __init__(self, objects: list[str], location: Location, expected: int, thresh: float = RADIUS) -> None:
        check_radius(self, thresh)
        BaseGoal.__init__(self, "ExactCountAt")
        ours.ExactCountAt.__init__(self, objects, location, expected)
        self.thresh = thresh


class MaxAt(BaseGoal, ours.MaxAt):
    """At most `maximum` of some cubes are at a location."""

    def __init__(
        self, objects: list[str], location: Location, maximum: int, strict: bool = True, thresh: float = RADIUS
    ) -> None:
        check_radius(self, thresh)
        if maximum < 0:
            raise ValueError(f"MaxAt's maximum is {maximum}. Use 0 or more.")
        BaseGoal.__init__(self, "MaxAt", f"max {maximum} of {objects} at {location}")
        ours.MaxAt.__init__(self, objects, location, maximum, strict)
        self.thresh = thresh


class And(BaseGoal, ours.And):
    """Every goal holds."""

    def __init__(self, goal_list: list[goals.BaseGoal]) -> None:
        BaseGoal.__init__(self, "AND")
        ours.And.__init__(self, goal_list)
        self.goals = self.goal_list


class Or(BaseGoal, ours.Or):
    """Some goal holds."""

    def __init__(self, goal_list: list[goals.BaseGoal]) -> None:
        BaseGoal.__init__(self, "OR")
        ours.Or.__init__(self, goal_list)
        self.goals = self.goal_list


class Pressed(BaseGoal, ours.Pressed):
    """A button is down."""

    def __init__(self, btn: ButtonName) -> None:
        BaseGoal.__init__(self, "Pressed", f"btn={btn}")
        ours.Pressed.__init__(self, btn)
        self.btn = btn
