"""Random declared scenes, and random play on them in both worlds. A benchmark and a test share it."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import dist
from random import Random
from typing import Any

from playground.world.ideal import IDEAL
from playground.world.layout import LayoutError, SceneOptions, lay_out
from playground.world.physics import PHYSICS
from playground.world.primitives import Primitive
from playground.world.ready_made import READY_MADE
from playground.world.rules import possible_motions
from playground.world.scene import Scene

KNOCK = 0.003
"""In metres. An item that a motion shifts this far, without being meant to, is knocked."""


@dataclass(frozen=True)
class Comparison:
    """One motion, made in both worlds."""

    primitive: Primitive
    failure: str | None
    knocked: list[str]
    agree: bool

    @property
    def sound(self) -> bool:
        return self.agree and not self.failure and not self.knocked


def random_scene(seed: int) -> Scene:
    """Every third scene has two arms, and every fourth is crowded: it takes items until no more fit."""
    rng = Random(seed)
    sides = ["left", "right", "both"] if seed % 3 == 2 else ["both"]
    kinds: dict[str, Any] = {noun: {} for noun in rng.sample(sorted(READY_MADE), rng.randint(1, 5))}
    kinds |= {f"own{number}": _random_kind(rng) for number in range(rng.randint(0, 2))}
    kinds = {noun: kind | {"states": {"wet": False}} for noun, kind in kinds.items()}
    options: dict[str, Any] = {
        "kinds": kinds,
        "places": {},
        "items": {},
        "buttons": ["go", "stop"][: rng.randint(0, 2)],
    }
    options["robots"] = ["left", "right"] if len(sides) > 1 else []
    for number in range(rng.randint(1, 4)):
        kind, sets = rng.choice(["pad", "tray", "bin", "drawer"]), rng.choice([{}, {"wet": True}])
        place = {"kind": kind, "capacity": rng.randint(1, 4), "side": rng.choice(sides), "sets": sets}
        _add_if_it_fits(options, "places", f"{kind}{number}", place)
    for number in range(24 if seed % 4 == 3 else rng.randint(3, 9)):
        at = rng.choice(
            ["table", "table", rng.choice(["table", *options["places"]]), rng.choice(["table", *options["items"]])]
        )
        item = {"kind": rng.choice(sorted(kinds)), "at": at, "side": rng.choice(sides) if at == "table" else "both"}
        _add_if_it_fits(options, "items", f"item{number}", item)
    return lay_out(SceneOptions(**options), rng)


def random_play(scene: Scene, rng: Random, motions: int) -> Iterator[Comparison]:
    """Legal motions, each kind of motion as likely as the next. It stops after one that is not sound."""
    ideal = real = scene
    for _ in range(motions):
        legal = list(possible_motions(ideal))
        if not legal:
            return
        sort = rng.choice(sorted({_sort_of(each, scene) for each in legal}))
        primitive = rng.choice([each for each in legal if _sort_of(each, scene) == sort])
        after, result = IDEAL.perform(ideal, primitive).scene, PHYSICS.perform(real, primitive)
        knocked = [
            was.name
            for was, now, meant_was, meant in zip(real.items, result.scene.items, ideal.items, after.items, strict=True)
            if meant.location == meant_was.location
            and meant.location not in scene.grippers
            and dist(_shift(was.position, now.position), _shift(meant_was.position, meant.position)) > KNOCK
        ]
        yield (comparison := Comparison(primitive, result.failure, knocked, after.key == result.scene.key))
        if not comparison.sound:
            return
        ideal, real = after, result.scene


def _shift(before: tuple[float, ...], after: tuple[float, ...]) -> list[float]:
    return [b - a for a, b in zip(before, after, strict=True)]


def _sort_of(primitive: Primitive, scene: Scene) -> str:
    """Stacking and taking from a place count apart, so that both come up often."""
    if primitive.action == "place":
        return "put" if primitive.target in scene.locations else "stack"
    if primitive.action == "pick":
        return "take" if scene.location_of(primitive.target) == "table" else "take out"
    return "press or slide"


def _random_kind(rng: Random) -> dict[str, Any]:
    shape = rng.choice(["box", "box", "cylinder", "sphere"])
    width, length = round(rng.uniform(0.02, 0.074), 3), round(rng.uniform(0.02, 0.12), 3)
    height = round(rng.uniform(0.012, min(0.15, 3 * min(width, length))), 3)
    size = {"box": [*rng.sample([length, width], 2), height], "cylinder": [width, width, height]}.get(
        shape, [width] * 3
    )
    stackable = shape != "sphere" and rng.random() < 0.5
    return {"shape": shape, "size": size, "stackable": stackable, "mass": round(rng.uniform(0.02, 0.2), 2)}


def _add_if_it_fits(options: dict[str, Any], field: str, name: str, declaration: dict[str, Any]) -> None:
    options[field][name] = declaration
    try:
        lay_out(SceneOptions(**options), Random(0))
    except LayoutError:
        del options[field][name]
