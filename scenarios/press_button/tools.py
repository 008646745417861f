"""The button table, and its one tool."""

from playground import BUTTON_WORDS, BaseToolsAPI, ButtonName, Environment, Log, SceneOptions, ToolResult, register_tool


class ButtonTools(BaseToolsAPI):
    @register_tool
    def press_button(self, id: ButtonName) -> ToolResult:
        """Press a button. It stays down.

        id: The button's name.
        """
        self.robot.press(id)
        return ToolResult(f"{id} is pressed.", log=Log(id))


BUTTONS = Environment(
    id="press_button",
    tools=ButtonTools,
    scene=SceneOptions(buttons=("sw0", "sw1", "sw2", "sw3", "sw4")),
    vocabulary=BUTTON_WORDS,
    aliases=("PressButtonBasic-v1",),
)
