"""A skill that sorts, one call at a time."""

from collections import Counter

from playground import TABLE, CallTick, MessTick, RetryingSkill, SkillSpec

from .goals import Assignment


class SortCubes(RetryingSkill):
    """It looks at the scene before each call, so it carries on sensibly after an interruption."""

    spec = SkillSpec(
        name="sort_cubes",
        description="Move cubes until an assignment holds.",
        required_tools=["take", "put"],
        argument_schema={
            "assignment": {
                "type": Assignment | None,
                "description": "{location: {colour: count}}. By default, each cube goes to the tray of its colour.",
                "default": None,
            }
        },
    )

    def next_tick(self) -> CallTick | MessTick:
        lacking = self._wanted()
        spare = []
        for cube in self.scene.cubes:
            if lacking[cube.location, cube.color] > 0:
                lacking[cube.location, cube.color] -= 1
            else:
                spare.append(cube)
        homes = {color: location for location, color in +lacking}
        if held := self.scene.held:
            return CallTick("put", {"target": homes.get(held.color, TABLE)})
        for cube in spare:
            if cube.color in homes:
                by_name = "name" in self.tools["take"]
                return CallTick(
                    "take", {"name": cube.name} if by_name else {"obj_color": cube.color, "source": cube.location}
                )
        if homes:
            return MessTick(f"No cube is left to move, and {' and '.join(homes)} cubes are still wanted.", result=False)
        return MessTick("Every cube that I can see is in place.")

    def _wanted(self) -> Counter[tuple[str, str]]:
        assignment = self.arguments["assignment"]
        if assignment is None:
            assignment = {t.name: {t.color: len(self.scene.cubes_at(color=t.color))} for t in self.scene.trays}
        return Counter({(place, color): count for place, row in assignment.items() for color, count in row.items()})
