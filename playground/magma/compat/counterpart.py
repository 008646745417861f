"""What the classes of this package share: each stands for one of ours, and refuses what only MAGMA can honour."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar

from playground.contract.errors import ScenarioError
from playground.contract.specs import Spec, is_inside

POINTER = "To run it on MAGMA's own code, use --magma in place of --scenarios."


class NeedsMagmaError(ScenarioError):
    """Code that is right under MAGMA would do something else on our classes."""

    def __init__(self, problem: str, advice: str = "") -> None:
        super().__init__(f"{problem} {POINTER} {advice}".strip())

    def __reduce__(self) -> tuple[type[ScenarioError], tuple[str]]:
        return ScenarioError, (str(self),)


def is_counterpart(cls: type) -> bool:
    """Whether it is one of this package's classes, and not an author's subclass."""
    return is_inside(cls.__module__, __package__)


def stands_for(cls: type) -> Any:
    """The class of ours behind a counterpart."""
    return next(base for base in cls.__mro__ if not is_counterpart(base))


def authored(cls: type, names: Iterable[str]) -> list[str]:
    """Those of `names` that an author's class or mixin defines."""
    theirs = [base for base in cls.__mro__ if not is_inside(base.__module__, "playground")]
    return [name for name in names if any(name in vars(base) for base in theirs)]


class _CountsOurs(type):
    """Our objects are instances of their counterparts too, since specs and built-in stages make those."""

    def __instancecheck__(cls, instance: object) -> bool:
        return issubclass(type(instance), cls)

    def __subclasscheck__(cls, subclass: type) -> bool:
        return issubclass(subclass, stands_for(cls)) if is_counterpart(cls) else super().__subclasscheck__(subclass)


class Counterpart(metaclass=_CountsOurs):
    """List it before the class of ours that it stands for."""

    magma_hooks: ClassVar[frozenset[str]] = frozenset()
    """Members that MAGMA's runtime reads and ours does not, so that an override would be ignored."""

    def __init_subclass__(cls) -> None:
        if is_counterpart(cls):
            return  # Specs and forms know it as the class that it stands for.
        if ignored := authored(cls, sorted(cls.magma_hooks)):
            raise NeedsMagmaError(f"{cls.__name__} defines {ignored[0]}, which only MAGMA's runtime reads.")
        cls.check_subclass()
        super().__init_subclass__()

    @classmethod
    def check_subclass(cls) -> None:
        """Raise NeedsMagmaError if an author's subclass cannot work here for any other reason."""

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name in self.magma_hooks:
                raise AttributeError(f"{type(self).__name__}.{name} exists only in MAGMA. {POINTER}")
            return object.__getattribute__(self, name)


class SavedAsOurs(Counterpart):
    """Its spec names our class, so that it loads with or without MAGMA's names."""

    def to_spec(self) -> Spec:
        if not is_counterpart(type(self)):
            return super().to_spec()  # type: ignore[misc, no-any-return]
        plain = object.__new__(stands_for(type(self)))
        vars(plain).update(vars(self))
        return plain.to_spec()  # type: ignore[no-any-return]


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())
