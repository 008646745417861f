"""Counting cubes that are where they belong."""

from playground import BaseGoal, Explanation, Scene

Assignment = dict[str, dict[str, int]]
"""For each location, how many cubes of each colour belong there."""


def total(assignment: Assignment) -> int:
    return sum(sum(wanted.values()) for wanted in assignment.values())


class CountCubes(BaseGoal):
    """At least `minimum` cubes are where the assignment wants them."""

    def __init__(self, assignment: Assignment, minimum: int) -> None:
        self.assignment = {location: dict(wanted) for location, wanted in assignment.items()}
        self.minimum = minimum

    def entries(self, scene: Scene) -> list[tuple[str, str, int, int]]:
        """Location, colour, have and need. Each count is capped, so extra red cubes never stand in for a blue one."""
        found = [(cube.location, cube.color) for cube in scene.cubes]
        return [
            (location, color, min(found.count((location, color)), need), need)
            for location, wanted in self.assignment.items()
            for color, need in wanted.items()
        ]

    def verify(self, scene: Scene) -> int:
        return int(sum(have for _, _, have, _ in self.entries(scene)) >= self.minimum)

    def explain(self, scene: Scene) -> Explanation:
        parts = tuple(
            Explanation(
                text=f"{color} {'on the' if location == 'table' else 'in'} {location}",
                have=have,
                need=need,
                objects=(location, *(cube.name for cube in scene.cubes if cube.color == color)),
            )
            for location, color, have, need in self.entries(scene)
        )
        placed = sum(part.have for part in parts)
        short = ", ".join(f"{part.need - part.have} {part.text}" for part in parts if part.have < part.need)
        return Explanation(
            text="Cubes placed",
            have=placed,
            need=self.minimum,
            missing=f"still wanted: {short}" if placed < self.minimum else "",
            objects=tuple(dict.fromkeys(name for part in parts for name in part.objects)),
            parts=parts,
            cumulative=True,
        )

    def named_objects(self) -> list[str]:
        return list(self.assignment)
