"""A goal that asks which arm can get at something."""

from playground import BaseGoal, Explanation, ItemName, Scene


class WithinReach(BaseGoal):
    """An item has been set down where an arm can take it."""

    def __init__(self, name: ItemName, robot: str) -> None:
        self.name, self.robot = name, robot

    def verify(self, scene: Scene) -> int:
        at_rest = scene.place_of(self.name) in scene.locations
        return int(at_rest and scene.robot(self.robot).may_work_at(scene.item(self.name).position))

    def explain(self, scene: Scene) -> Explanation:
        text = f"{self.name} set down within reach of {self.robot}"
        return Explanation(text=text, have=self.verify(scene), need=1, objects=(self.name,))

    def named_objects(self) -> tuple[str, ...]:
        return (self.name,)
