"""The sorting table, and two sets of tools for it."""

from playground import (
    CUBE_WORDS,
    BaseToolsAPI,
    CubeColor,
    CubeName,
    Environment,
    Location,
    Log,
    SceneOptions,
    ToolError,
    ToolResult,
    register_tool,
)


class InstanceTools(BaseToolsAPI):
    @register_tool(is_detection=True)
    def get_object_state(self) -> ToolResult:
        """Look at the table and the trays, and list the cubes in each."""
        sentences = [
            f"{location} contains {', '.join(cube.name for cube in self.scene.cubes_at(location)) or 'no cube'}."
            for location in self.scene.locations
        ]
        if held := self.scene.held:
            sentences.append(f"The gripper holds {held.name}.")
        return ToolResult(" ".join(sentences), log=Log(""))

    @register_tool
    def take(self, name: CubeName) -> ToolResult:
        """Pick up a cube. The gripper must be empty.

        name: The cube's name.
        """
        self.robot.pick(name)
        return ToolResult(f"{name} is in the gripper.", log=Log(name))

    @register_tool
    def put(self, target: Location) -> ToolResult:
        """Put down the cube that is in the gripper.

        target: A tray's name, or "table".
        """
        cube = self.scene.held
        self.robot.place(target)
        assert cube is not None
        return ToolResult(
            f"{cube.name} is {'on the' if target == 'table' else 'in'} {target}.", log=Log((cube.name, target))
        )


class ColorTools(InstanceTools):
    @register_tool
    def take(self, obj_color: CubeColor, source: Location) -> ToolResult:  # type: ignore[override]
        """Pick up any cube of a colour. The gripper must be empty.

        obj_color: The cube's colour.
        source: Where to take it from: a tray's name, or "table".
        """
        if source not in self.scene.locations:
            raise ToolError(f'there is no location "{source}". Locations here: {", ".join(self.scene.locations)}.')
        failure = ToolError(f"{source} holds no {obj_color} cube.")
        before = self.scene
        for cube in before.cubes_at(source, obj_color):
            try:
                return super().take(cube.name)
            except ToolError as error:
                failure = error
                if self.scene != before:
                    break
        raise failure


SORTING = Environment(
    id="color_sorting",
    tools=InstanceTools,
    scene=SceneOptions(colors=("red", "blue"), composition={"table": {"red": 3, "blue": 3}}),
    vocabulary=CUBE_WORDS,
    aliases=("PartialSixCubesTwoBoxesOnTable",),
)
