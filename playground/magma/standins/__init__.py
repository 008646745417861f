"""What MAGMA's code gets when it imports the simulator: builders that record bodies, and tensors over NumPy.

Whatever a stand-in lacks raises an error that names it. Only lights, cameras and physical settings do nothing.
"""

from functools import cache
from types import ModuleType
from typing import Any

from playground.magma.standins.lacking import LackingError

_PACKAGES = ("torch", "sapien", "mani_skill", "transforms3d", "gymnasium", "random")


def covers(name: str) -> bool:
    return name.partition(".")[0] in _PACKAGES


@cache
def module(name: str) -> ModuleType:
    """The stand-in for a module that `covers` accepts."""
    if name == "random":
        from playground.magma.standins.chance import random_module

        return random_module()
    if name.partition(".")[0] == "torch":
        from playground.magma.standins.backend import REAL_TORCH, torch

        if name == "torch" or REAL_TORCH:
            return torch if name == "torch" else __import__(name, fromlist=["_"])
    from playground.magma.standins.contents import CONTENTS

    if not any(f"{known}.".startswith(f"{name}.") for known in CONTENTS):
        raise LackingError(name)
    made = ModuleType(name)

    def submodule(member: str) -> ModuleType:
        if member.startswith("__"):
            raise AttributeError(member)
        return module(f"{name}.{member}")

    vars(made).update(CONTENTS.get(name, {}), __getattr__=submodule, __file__=__file__)
    return made


def like(original: ModuleType, **changed: Any) -> ModuleType:
    """A module that is `original` but for some names."""
    made = ModuleType(original.__name__)
    vars(made).update(vars(original), __getattr__=lambda name: getattr(original, name), **changed)
    return made
