"""The `torch` that MAGMA's code sees: the real one if it is installed, and otherwise a small layer over NumPy."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from importlib import import_module
from importlib.util import find_spec
from math import prod
from types import ModuleType
from typing import Any

import numpy as np

from playground.magma.standins import like
from playground.magma.standins.chance import generator
from playground.magma.standins.lacking import LackingError
from playground.magma.standins.tensors import CPU, FLOAT32, FLOAT64, Tensor, raw, shape_of

REAL_TORCH = bool((_found := find_spec("torch")) and _found.origin)

_METHODS = (
    "abs add all any argmax argmin atan2 clamp clone cos div eq equal flatten ge gt le logical_and logical_not "
    "logical_or lt maximum mean minimum mul ne nonzero norm numel pow sin sqrt squeeze sub sum unsqueeze"
)
_DTYPES = {name: name for name in ("bool", "int8", "int16", "int32", "int64", "uint8", "float32", "float64")}
_DTYPES |= {"int": "int32", "long": "int64", "float": "float32", "double": "float64"}


def _tensor(data: Any, dtype: Any = None, device: object = None) -> Tensor:
    array = np.array(raw(data), dtype)
    if dtype is None and array.dtype == FLOAT64 and not isinstance(data, np.ndarray | Tensor):
        array = array.astype(FLOAT32)
    return Tensor(array)


def _as_tensor(data: Any, dtype: Any = None, device: object = None) -> Tensor:
    return Tensor(np.asarray(raw(data), dtype)) if isinstance(data, np.ndarray | Tensor) else _tensor(data, dtype)


def _full(size: Sequence[int], fill_value: Any, dtype: Any = None, device: object = None) -> Tensor:
    array = np.empty(size, _tensor(fill_value).dtype if dtype is None else dtype)
    array.fill(raw(fill_value))
    return Tensor(array)


def _full_like(model: Tensor, fill_value: Any, dtype: Any = None, device: object = None) -> Tensor:
    return _full(model.shape, fill_value, model.dtype if dtype is None else dtype)


def _filled(make: Callable[..., Any]) -> Callable[..., Tensor]:
    return lambda *sizes, dtype=FLOAT32, device=None: Tensor(make(shape_of(sizes), dtype))


def _filled_like(make: Callable[..., Any]) -> Callable[..., Tensor]:
    return lambda model, dtype=None, device=None: Tensor(make(model.shape, model.dtype if dtype is None else dtype))


def _joined(join: Callable[..., Any]) -> Callable[..., Tensor]:
    return lambda tensors, dim=0: Tensor(join([each.array for each in tensors], dim))


def _cross(first: Tensor, second: Tensor, dim: int = -1) -> Tensor:
    if first.ndim == second.ndim == 1:  # The usual call, and far quicker than np.cross.
        (a, b, c), (x, y, z) = first.array, second.array
        return Tensor(np.array((b * z - c * y, c * x - a * z, a * y - b * x)))
    return Tensor(np.cross(first.array, second.array, axis=dim))


def _vector_norm(vector: Tensor, ord: float = 2, dim: Any = None, keepdim: bool = False) -> Tensor:
    return vector.norm(ord, dim, keepdim)


def _module(name: str, **contents: Any) -> ModuleType:
    def missing(member: str) -> None:
        raise AttributeError(member) if member.startswith("__") else LackingError(f"{name}.{member}")

    made = ModuleType(name)
    vars(made).update(contents, __getattr__=missing)
    return made


def _over_numpy() -> ModuleType:
    return _module(
        "torch",
        **{name: getattr(Tensor, name) for name in _METHODS.split()},
        **{name: np.dtype(kind) for name, kind in _DTYPES.items()},
        Tensor=Tensor,
        dtype=np.dtype,
        device=type(CPU),
        no_grad=nullcontext,
        is_tensor=lambda value: isinstance(value, Tensor),
        tensor=_tensor,
        as_tensor=_as_tensor,
        from_numpy=Tensor,
        arange=lambda *bounds, dtype=None, device=None: _tensor(np.arange(*bounds).tolist(), dtype),
        zeros=_filled(np.zeros),
        ones=_filled(np.ones),
        full=_full,
        zeros_like=_filled_like(np.zeros),
        ones_like=_filled_like(np.ones),
        full_like=_full_like,
        stack=_joined(np.stack),
        cat=_joined(np.concatenate),
        cross=_cross,
        where=lambda condition, yes, no: Tensor(np.where(raw(condition), raw(yes), raw(no))),
        linalg=_module("torch.linalg", vector_norm=_vector_norm, norm=_vector_norm),
        cuda=_module("torch.cuda", is_available=lambda: False),
    )


def _drawn(draw: Callable[[], float], shape: Sequence[int], dtype: Any) -> Any:
    return torch.tensor([draw() for _ in range(prod(shape))], dtype=dtype).reshape(tuple(shape))


def _rand(*sizes: Any, dtype: Any = None, device: object = None) -> Any:
    return _drawn(generator().random, shape_of(sizes), dtype)


def _randint(*arguments: Any, size: Sequence[int] | None = None, dtype: Any = None, device: object = None) -> Any:
    bounds, shape = (arguments[:-1], arguments[-1]) if size is None else (arguments, size)
    return _drawn(lambda: generator().randrange(*bounds), shape, dtype)


def _randperm(count: int, dtype: Any = None, device: object = None) -> Any:
    return torch.tensor(generator().sample(range(count), count), dtype=dtype)


torch: Any = like(
    import_module("torch") if REAL_TORCH else _over_numpy(), rand=_rand, randint=_randint, randperm=_randperm
)
"""It draws from the run's own generator, so a seed gives the same scene on either."""


def batch(values: Sequence[float]) -> Any:
    """A tensor of one row."""
    return torch.from_numpy(np.array((values,), FLOAT32))
