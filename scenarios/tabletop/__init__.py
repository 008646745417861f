"""Any table that an author can describe: kinds of item, places, buttons, and one or two arms."""

from .presets import FreePlay, TwoArms
from .tools import TABLETOP, TabletopTools

__all__ = ["TABLETOP", "FreePlay", "TabletopTools", "TwoArms"]
