"""What the stand-ins do not offer, and what they accept and ignore."""

from collections.abc import Callable
from typing import Any, NoReturn

from playground.contract.errors import ScenarioError


class LackingError(ScenarioError, AttributeError):
    """MAGMA's code asked a stand-in for something that it does not have."""

    def __init__(self, what: str) -> None:
        super().__init__(what)

    def __str__(self) -> str:
        what = str(self.args[0])
        if what.startswith("torch"):
            return (
                f"{what} is not in the layer over NumPy that stands in for torch. "
                "Install torch beside the playground, and the real one is used."
            )
        return (
            f"{what} is not in the stand-in simulator, which has bodies, poses and Panda arms, and no physics. "
            "Do without it, or run this scenario in MAGMA itself."
        )


class StandIn:
    """Names the member that it lacks."""

    __slots__ = ()
    stands_for: str

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if isinstance(declared := getattr(type(self), name, None), property):
            return declared.__get__(self)  # It raised, and Python came here. Let its own error through.
        raise LackingError(f"{self.stands_for}.{name}")


def lacking(what: str) -> Callable[..., NoReturn]:
    """Something that may be imported, and not called."""

    def refuse(*arguments: object, **options: object) -> NoReturn:
        raise LackingError(what)

    return refuse


def ignored(*arguments: object, **options: object) -> None:
    """A call that only concerns lights, cameras or forces."""


class Settings:
    """Keeps keyword arguments that only concern lights, cameras, materials or forces."""

    def __init__(self, *arguments: object, **options: object) -> None:
        vars(self).update(options)
