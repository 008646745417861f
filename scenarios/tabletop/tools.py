"""The environment for declared scenes, and its six tools."""

from playground import (
    BaseToolsAPI,
    ButtonName,
    DrawerName,
    Environment,
    Item,
    ItemName,
    Log,
    Target,
    ToolResult,
    register_tool,
)


class TabletopTools(BaseToolsAPI):
    """Subclass it to add a tool of your own."""

    @register_tool(is_detection=True, only_moves=True)
    def look(self) -> ToolResult:
        """List what is in each place, with each item's colour, kind and states. A closed drawer hides its contents."""
        scene, sentences = self.scene, []
        for place in scene.places:
            if place.open is False:
                sentences.append(f"{place.name} is closed.")
            else:
                contents = ", ".join(map(self.describe, scene.items_at(place.name))) or "nothing"
                sentences.append(f"{place.name} {'is open and ' if place.open else ''}holds {contents}.")
        for item in scene.items:
            if scene.place_of(item.name) not in scene.locations:
                sentences.append(f"{self.describe(item)} is {scene.at(item.location)}.")
        sentences += [f"{button.name} is {scene.objects[button.name]}." for button in scene.buttons]
        return ToolResult(" ".join([*sentences, *self._sides()]), log=Log(""))

    @register_tool(only_moves=True)
    def take(self, name: ItemName) -> ToolResult:
        """Pick up an item. The gripper must be empty, and nothing may rest on the item.

        name: The item's name.
        """
        self.robot.pick(name)
        return ToolResult(f"{name} is {self.scene.at(self.scene.item(name).location)}.", log=Log(name))

    @register_tool(only_moves=True)
    def put(self, target: Target) -> ToolResult:
        """Put down the item that is in the gripper.

        target: A place's name, "table", or the name of an item to stack it on.
        """
        item = self.robot.held
        self.robot.place(target)
        assert item is not None
        return ToolResult(f"{item.name} is {self.scene.at(target)}.", log=Log((item.name, target)))

    @register_tool(only_moves=True)
    def press(self, button: ButtonName) -> ToolResult:
        """Press a button. It stays down. The gripper must be empty.

        button: The button's name.
        """
        self.robot.press(button)
        return ToolResult(f"{button} is pressed.", log=Log(button))

    @register_tool(only_moves=True)
    def open(self, place: DrawerName) -> ToolResult:
        """Pull a drawer open. The gripper must be empty.

        place: The drawer's name.
        """
        self.robot.open(place)
        return ToolResult(f"{place} is open.", log=Log(place))

    @register_tool(only_moves=True)
    def close(self, place: DrawerName) -> ToolResult:
        """Push a drawer shut. The gripper must be empty.

        place: The drawer's name.
        """
        self.robot.close(place)
        return ToolResult(f"{place} is closed.", log=Log(place))

    def describe(self, item: Item) -> str:
        # How `look` words an item. Override it to keep a state from sight.
        facts = [item.kind if item.color.startswith("#") else f"{item.color} {item.kind}"]
        facts += [self.scene.describe_state(state, value) for state, value in item.states.items()]
        if self.scene.location_of(item.location):
            facts.append(f"on {item.location}")
        return f"{item.name} ({', '.join(facts)})"

    def _sides(self) -> list[str]:
        """With two arms, what only one of them reaches."""
        scene = self.scene
        spots = {place.name: place.position for place in scene.places}
        spots |= {item.name: item.position[:2] for item in scene.items_at("table")}
        sentences = []
        for robot in scene.robots if len(scene.robots) > 1 else ():
            own = [name for name, spot in spots.items() if [r for r in scene.robots if r.may_work_at(spot)] == [robot]]
            if own:
                sentences.append(f"Only {robot.name} reaches {', '.join(own)}.")
        return sentences


TABLETOP = Environment(id="tabletop", tools=TabletopTools)
