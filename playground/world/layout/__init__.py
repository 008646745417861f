"""Laying out a starting scene from a description and a seed."""

from random import Random

from playground.world.layout.declared import declared_scene
from playground.world.layout.options import ItemOptions, KindOptions, LayoutError, PlaceOptions, SceneOptions
from playground.world.layout.sorting import sorting_table
from playground.world.scene import Scene

__all__ = ["ItemOptions", "KindOptions", "LayoutError", "PlaceOptions", "SceneOptions", "lay_out"]


def lay_out(options: SceneOptions, rng: Random) -> Scene:
    """The scene that `options` describe. Items on the table are scattered by `rng`."""
    return declared_scene(options, rng) if options.is_declared else sorting_table(options, rng)
