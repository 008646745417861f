"""What the wrappers around MAGMA's goals, stages and errors share."""

from copy import deepcopy
from functools import cache
from typing import Any, Self, TypeVar

from playground.contract.specs import Spec
from playground.magma.simulation import MagmaSimulation

_Wrapper = TypeVar("_Wrapper", bound="Wrapper")


class Wrapper:
    """One of MAGMA's objects in our contract. It goes by that object's class name, and no spec can name it."""

    original: Any
    simulation: MagmaSimulation

    def __init_subclass__(cls) -> None:
        pass

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """MAGMA's own classes keep nothing on `self` once they are built, so only an author's need copying."""
        twin = memo[id(self)] = object.__new__(type(self))
        if self.simulation.importer.is_authored:
            vars(twin).update(deepcopy(vars(self), memo))
        else:
            vars(twin).update(vars(self))
        return twin

    def to_spec(self) -> Spec:
        spec: Spec = self.original.to_spec()
        return spec


def named_after(original: object, wrapper: type[_Wrapper]) -> type[_Wrapper]:
    return _subclass(wrapper, type(original).__name__)  # type: ignore[arg-type]


@cache
def _subclass(wrapper: type, name: str) -> type:
    return type(name, (wrapper,), {"__module__": wrapper.__module__})


def number(result: Any) -> Any:
    """A verdict or a count out of a batch of one. A boolean is 1 or 0."""
    result = result.item() if hasattr(result, "item") else result
    return int(result) if isinstance(result, bool | float) and result == int(result) else result
