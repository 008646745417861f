"""A scene of declared kinds, places, items and robots."""

from collections import defaultdict
from functools import lru_cache
from random import Random

from playground.world.geometry import Vec2
from playground.world.layout.floor_plan import FloorPlan, floor_plan
from playground.world.layout.inventory import Inventory, inventory_of
from playground.world.layout.options import SceneOptions, Side, blaming
from playground.world.scene import Scene, turned
from playground.world.things import TABLE, Item

JITTER = 0.002
YAW_JITTER = 0.08
"""In radians. Loose items look strewn, and the hand that turns to take one still clears its neighbours."""


def declared_scene(options: SceneOptions, rng: Random) -> Scene:
    inventory = inventory_of(options)
    plan = _plan_for(inventory.model_dump_json())
    scene = Scene(
        kinds=inventory.kinds, places=plan.places, buttons=plan.buttons, robots=plan.robots, scenery=inventory.scenery
    )
    spots, items = _scattered(inventory, plan, rng), {}
    for name in inventory.from_the_bottom():
        item = inventory.items[name]
        kind = inventory.kinds[item.kind]
        if item.at == TABLE:
            position = (*(item.position or spots[name]), kind.height / 2)
        else:
            with blaming("items", name, "at"):
                position = scene.free_spot(item.at, item.kind)
        yaw = kind.resting_yaw + (rng.uniform(-YAW_JITTER, YAW_JITTER) if name in spots else 0.0)
        items[name] = Item(
            name=name,
            kind=item.kind,
            color=item.color or "grey",
            location=item.at,
            position=position,
            orientation=turned(yaw),
            states=item.states,
        )
        scene = scene.but(items=tuple(items.values()))
    return scene.but(items=tuple(items[name] for name in inventory.items))


@lru_cache(maxsize=64)
def _plan_for(inventory: str) -> FloorPlan:
    """A plan is a search, and serves every seed."""
    return floor_plan(Inventory.model_validate_json(inventory))


def _scattered(inventory: Inventory, plan: FloorPlan, rng: Random) -> dict[str, Vec2]:
    """A spot among the best cells of its side, for each item on the table that has no position."""
    by_side: dict[Side, list[str]] = defaultdict(list)
    for name in inventory.standing_at(TABLE):
        if not inventory.items[name].position:
            by_side[inventory.items[name].side].append(name)
    spots = {}
    for side, names in by_side.items():
        best = plan.free[side][: max(len(names), min(plan.good[side], len(names) + 2))]
        for name, (x, y) in zip(names, rng.sample(best, len(names)), strict=True):
            spots[name] = (round(x + rng.uniform(-JITTER, JITTER), 5), round(y + rng.uniform(-JITTER, JITTER), 5))
    return spots
