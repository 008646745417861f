"""A torch tensor over a NumPy array. It wraps the array, since `size` and `view` mean other things there."""

import operator
from collections.abc import Callable, Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from playground.magma.standins.lacking import StandIn

FLOAT32, FLOAT64 = np.dtype("float32"), np.dtype("float64")


class Device(str):
    """There is only the CPU. It also serves in `with torch.device(...)`."""

    type = "cpu"

    def __enter__(self) -> None:
        pass

    def __exit__(self, *error: object) -> None:
        pass


CPU = Device("cpu")


def raw(value: Any) -> Any:
    return value.array if type(value) is Tensor else value


def _binary(function: Callable[[Any, Any], Any], reflected: bool = False) -> Callable[["Tensor", Any], "Tensor"]:
    def method(self: "Tensor", other: Any) -> "Tensor":
        given = other.array if type(other) is Tensor else other
        if given is None or isinstance(given, str):
            return NotImplemented  # type: ignore[no-any-return]
        result = np.asarray(function(given, self.array) if reflected else function(self.array, given))
        if result.dtype == FLOAT64 and not any(map(_is_double, (self.array, given))):
            result = result.astype(FLOAT32)  # NumPy widens integers to doubles, and torch to singles.
        return Tensor(result)

    return method


def _is_double(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype == FLOAT64


def _in_place(function: Callable[[Any, Any], Any]) -> Callable[["Tensor", Any], "Tensor"]:
    def method(self: "Tensor", other: Any) -> "Tensor":
        function(self.array, raw(other))
        return self

    return method


def _unary(function: Callable[[Any], Any]) -> Callable[["Tensor"], "Tensor"]:
    return lambda self: Tensor(np.asarray(function(self.array)))


def _cast(dtype: str) -> Callable[["Tensor"], "Tensor"]:
    kind = np.dtype(dtype)
    return lambda self: Tensor(self.array.astype(kind, copy=False))


def _reduction(function: Callable[..., Any]) -> Callable[..., "Tensor"]:
    def method(self: "Tensor", dim: Any = None, keepdim: bool = False) -> "Tensor":
        return Tensor(np.asarray(function(self.array, axis=dim, keepdims=keepdim)))

    return method


def shape_of(sizes: tuple[Any, ...]) -> tuple[int, ...]:
    """torch takes a shape as one sequence, or as several numbers."""
    return tuple(sizes[0]) if len(sizes) == 1 and isinstance(sizes[0], tuple | list) else sizes


def _index(key: Any) -> Any:
    return tuple(map(raw, key)) if type(key) is tuple else raw(key)


class Tensor(StandIn):
    __slots__ = ("array",)
    __array_priority__ = 1000
    stands_for = "torch.Tensor"
    device = CPU

    def __init__(self, array: NDArray[Any]) -> None:
        self.array = array if type(array) is np.ndarray else np.asarray(array, FLOAT32)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        return self.array.astype(dtype or self.array.dtype, copy=bool(copy))

    def __reduce__(self) -> tuple[Any, ...]:
        return Tensor, (self.array,)

    def __repr__(self) -> str:
        return f"tensor({self.array.tolist()})"

    def __format__(self, spec: str) -> str:
        return format(self.item(), spec) if self.ndim == 0 else repr(self)

    def __getitem__(self, key: Any) -> "Tensor":
        return Tensor(np.asarray(self.array[key if type(key) is slice else _index(key)]))

    def __setitem__(self, key: Any, value: Any) -> None:
        self.array[_index(key)] = raw(value)

    def __len__(self) -> int:
        return len(self.array)

    def __iter__(self) -> Iterator["Tensor"]:
        return (Tensor(np.asarray(row)) for row in self.array)

    def __hash__(self) -> int:
        return id(self)

    def __bool__(self) -> bool:
        return bool(self.item())

    def __int__(self) -> int:
        return int(self.item())

    def __float__(self) -> float:
        return float(self.item())

    def __index__(self) -> int:
        return operator.index(self.item())

    @property
    def shape(self) -> tuple[int, ...]:
        return self.array.shape

    @property
    def ndim(self) -> int:
        return self.array.ndim

    @property
    def dtype(self) -> np.dtype[Any]:
        return self.array.dtype

    def size(self, dim: int | None = None) -> Any:
        return self.array.shape if dim is None else self.array.shape[dim]

    def dim(self) -> int:
        return self.array.ndim

    def numel(self) -> int:
        return self.array.size

    def is_floating_point(self) -> bool:
        return self.array.dtype.kind == "f"

    def equal(self, other: "Tensor") -> bool:
        return np.array_equal(self.array, other.array)

    def item(self) -> Any:
        if self.array.size != 1:
            raise RuntimeError(f"a tensor with {self.array.size} elements is not one number")
        return self.array.item()

    def tolist(self) -> Any:
        return self.array.tolist()

    def numpy(self) -> NDArray[Any]:
        return self.array

    def clone(self) -> "Tensor":
        return Tensor(self.array.copy())

    def cpu(self) -> Self:
        return self

    detach = contiguous = cpu

    def to(self, *targets: Any, device: object = None, dtype: Any = None) -> "Tensor":
        for target in targets:
            dtype = target.dtype if isinstance(target, Tensor) else target if isinstance(target, np.dtype) else dtype
        return self if dtype is None else Tensor(self.array.astype(dtype, copy=False))

    def unsqueeze(self, dim: int) -> "Tensor":
        return Tensor(self.array[None] if dim == 0 else np.expand_dims(self.array, dim))

    def squeeze(self, dim: int | None = None) -> "Tensor":
        return Tensor(self.array.squeeze(dim)) if dim is None or self.shape[dim] == 1 else self

    def reshape(self, *sizes: Any) -> "Tensor":
        return Tensor(self.array.reshape(shape_of(sizes)))

    view = reshape

    def repeat(self, *sizes: Any) -> "Tensor":
        shape = shape_of(sizes)
        if max(shape) == 1:  # The usual call, for a batch of one, and far quicker than np.tile.
            return Tensor(np.array(self.array, ndmin=len(shape)))
        return Tensor(np.tile(self.array, shape))

    def nonzero(self, as_tuple: bool = False) -> Any:
        return tuple(map(Tensor, self.array.nonzero())) if as_tuple else Tensor(np.argwhere(self.array))

    def clamp(self, min: Any = None, max: Any = None) -> "Tensor":
        return Tensor(np.asarray(np.clip(self.array, raw(min), raw(max))))

    def norm(self, p: float = 2, dim: Any = None, keepdim: bool = False) -> "Tensor":
        if p == 2:
            return Tensor(np.asarray(np.sqrt((self.array * self.array).sum(dim, keepdims=keepdim))))
        return Tensor(np.asarray(np.linalg.norm(self.array.ravel() if dim is None else self.array, p, dim, keepdim)))

    __add__ = __radd__ = add = _binary(operator.add)
    __mul__ = __rmul__ = mul = _binary(operator.mul)
    __sub__ = sub = _binary(operator.sub)
    __truediv__ = div = _binary(operator.truediv)
    __rsub__, __rtruediv__ = _binary(operator.sub, True), _binary(operator.truediv, True)
    __floordiv__, __mod__, __matmul__ = _binary(operator.floordiv), _binary(operator.mod), _binary(operator.matmul)
    __pow__ = pow = _binary(operator.pow)
    __and__ = __rand__ = _binary(operator.and_)
    __or__ = __ror__ = _binary(operator.or_)
    __xor__ = _binary(operator.xor)
    __eq__ = eq = _binary(operator.eq)  # type: ignore[assignment]
    __ne__ = ne = _binary(operator.ne)  # type: ignore[assignment]
    __lt__ = lt = _binary(operator.lt)
    __le__ = le = _binary(operator.le)
    __gt__ = gt = _binary(operator.gt)
    __ge__ = ge = _binary(operator.ge)
    minimum, maximum, atan2 = _binary(np.minimum), _binary(np.maximum), _binary(np.arctan2)
    logical_and, logical_or = _binary(np.logical_and), _binary(np.logical_or)
    __iadd__, __isub__, __imul__ = _in_place(operator.iadd), _in_place(operator.isub), _in_place(operator.imul)
    __itruediv__, __iand__, __ior__ = _in_place(operator.itruediv), _in_place(operator.iand), _in_place(operator.ior)
    __neg__, __invert__, logical_not = _unary(operator.neg), _unary(operator.invert), _unary(np.logical_not)
    __abs__ = abs = _unary(np.abs)
    flatten = _unary(np.ravel)
    sqrt, sin, cos = _unary(np.sqrt), _unary(np.sin), _unary(np.cos)
    any, all, sum, mean = _reduction(np.any), _reduction(np.all), _reduction(np.sum), _reduction(np.mean)
    argmin, argmax = _reduction(np.argmin), _reduction(np.argmax)
    int, long, float, double, bool = _cast("int32"), _cast("int64"), _cast("float32"), _cast("float64"), _cast("bool")
