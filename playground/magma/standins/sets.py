"""The `set` that scenarios see. Python orders a set of names differently in each process, and some draw from one."""

from collections.abc import Callable, Iterator
from typing import Any


class _AnySet(type):
    def __instancecheck__(cls, instance: object) -> bool:
        return isinstance(instance, set)


def _sorted_result(operation: Callable[..., Any]) -> Callable[..., Any]:
    def method(*sets: Any) -> Any:
        result = operation(*sets)
        return result if result is NotImplemented else SortedSet(result)

    return method


class SortedSet(set[Any], metaclass=_AnySet):
    """Sorted is one of the orders that a set may have, so a seed draws the same here in every process."""

    def __iter__(self) -> Iterator[Any]:
        members = list(super().__iter__())
        try:
            return iter(sorted(members))
        except TypeError:
            return iter(sorted(members, key=repr))

    def __repr__(self) -> str:
        return f"{{{', '.join(map(repr, self))}}}" if self else "set()"

    __or__ = __ror__ = _sorted_result(set.__or__)
    __and__ = __rand__ = _sorted_result(set.__and__)
    __xor__ = __rxor__ = _sorted_result(set.__xor__)
    __sub__, __rsub__ = _sorted_result(set.__sub__), _sorted_result(set.__rsub__)
    union, intersection = _sorted_result(set.union), _sorted_result(set.intersection)
    difference, copy = _sorted_result(set.difference), _sorted_result(set.copy)
