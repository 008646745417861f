"""A skill that presses buttons in turn."""

from playground import CallTick, MessTick, RetryingSkill, SkillSpec


class PressSequence(RetryingSkill):
    spec = SkillSpec(
        name="press_sequence",
        description="Press several buttons, in order.",
        required_tools=["press_button"],
        argument_schema={"buttons": {"type": list[str], "description": "The buttons' names, first to last."}},
    )

    def __init__(self) -> None:
        self.done = 0

    def next_tick(self) -> CallTick | MessTick:
        buttons = self.arguments["buttons"]
        if self.done == len(buttons):
            return MessTick("The sequence is done.")
        self.done += 1
        return CallTick("press_button", {"id": buttons[self.done - 1]})
