"""Goals: checks that read a scene and nothing else."""

from collections.abc import Iterable
from typing import Any

from playground.contract.arguments import summary_of
from playground.contract.specs import Specified
from playground.world.record import Record
from playground.world.scene import Scene


class Explanation(Record):
    """How far a goal is from holding. The solver is guided by `need - have`."""

    text: str
    """What is wanted, in plain words."""
    have: int
    need: int
    missing: str = ""
    """What stands in the way, if anything."""
    objects: tuple[str, ...] = ()
    """What to highlight in the scene."""
    parts: tuple["Explanation", ...] = ()
    cumulative: bool = False
    """Whether `have` is a running count and `need` a threshold on it. The progress chart follows such a count."""
    goal: str = ""
    """The goal's class. `BaseGoal.report` fills in this and the verdict."""
    verdict: int | None = None

    @property
    def shortfall(self) -> int:
        return 0 if self.verdict == 1 else max(1, self.need - self.have)


class BadVerdictError(TypeError):
    """An author's method returned something other than 1, 0 or -1."""

    def __init__(self, method: object, value: object) -> None:
        name = getattr(method, "__qualname__", method)
        problem = f"{name} returned {value!r:.80}. A verdict is 1 (passed), 0 (not yet) or -1 (failed)."
        advice = getattr(getattr(method, "__self__", None), "verdict_advice", "")
        super().__init__(f"{problem} {advice}".strip())
        self.method = method


def whole_number(value: Any) -> int | None:
    """An integer or a boolean, Python's or NumPy's, as an int."""
    if getattr(value, "shape", None) == () and hasattr(value, "item"):
        value = value.item()
    return int(value) if isinstance(value, int) else None


def checked_verdict(method: object, value: object) -> int:
    """`value` as a verdict. True is 1 and False is 0. NumPy's integers and booleans count."""
    if (number := whole_number(value)) is not None and -1 <= number <= 1:
        return number
    raise BadVerdictError(method, value)


class BaseGoal(Specified):
    """Define `verify`. Define `explain` too, to show progress and to guide the solver."""

    def verify(self, scene: Scene) -> int:
        """1 if the goal holds, 0 if it does not yet, -1 if the stage has failed."""
        raise NotImplementedError(f"{type(self).__name__} must define verify(self, scene).")

    def explain(self, scene: Scene) -> Explanation:
        text = summary_of(type(self)).rstrip(".") or f"{type(self).__name__}({', '.join(self._simple_data())})"
        return Explanation(text=text, have=int(self.verdict(scene) == 1), need=1, objects=tuple(self.named_objects()))

    def named_objects(self) -> Iterable[str]:
        """The objects and locations that the goal names. Validation checks that they exist."""
        return ()

    def measured_from(self, scene: Scene) -> "BaseGoal":
        """The goal to verify in a stage that begins in `scene`. One about change returns a copy that keeps it."""
        return self

    def check_against(self, scene: Scene) -> None:
        """Raise a SceneError if the goal asks for a kind or a state that the scene cannot have. Validation calls it."""

    def _simple_data(self) -> list[str]:
        return [f"{value!r:.30}" for value in vars(self).values() if isinstance(value, str | int)][:4]

    def verdict(self, scene: Scene) -> int:
        return checked_verdict(self.verify, self.verify(scene))

    def report(self, scene: Scene) -> Explanation:
        """The explanation, with the goal's name and verdict."""
        return self.explain(scene).but(goal=type(self).__name__, verdict=self.verdict(scene))
