"""A goal that reads the gears' states."""

from playground import BaseGoal, Explanation, Item, Scene

DESTINATIONS = {"sound": "stock_tray", "cracked": "scrap_bin"}
"""By a gear's condition. One whose condition is unknown belongs nowhere yet."""


class Routed(BaseGoal):
    """At least `minimum` gears are where their condition sends them. A cracked gear in stock fails the stage."""

    def __init__(self, minimum: int) -> None:
        self.minimum = minimum

    def verify(self, scene: Scene) -> int:
        return -1 if _cracked_in_stock(scene) else int(_routed(scene) >= self.minimum)

    def explain(self, scene: Scene) -> Explanation:
        wrong = _cracked_in_stock(scene)
        return Explanation(
            text="Gears sent the right way",
            have=0 if wrong else min(_routed(scene), self.minimum),
            need=self.minimum,
            missing=f"{wrong[0].name} is cracked, and in stock" if wrong else "",
            objects=tuple(gear.name for gear in scene.items_at(kind="gear")),
        )


def _routed(scene: Scene) -> int:
    return sum(gear.location == DESTINATIONS.get(str(gear.states["condition"])) for gear in scene.items_at(kind="gear"))


def _cracked_in_stock(scene: Scene) -> list[Item]:
    return [gear for gear in scene.items_at("stock_tray", kind="gear") if gear.states["condition"] == "cracked"]
