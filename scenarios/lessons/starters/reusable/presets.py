"""Leave this file as it is: the lesson builds the preset with orders of its own. Your work is in stages.py."""

from playground import BaseTask

from .stages import PressInOrder


class Orders(BaseTask):
    """One stage for each order.

    orders: Lists of buttons. Each list is one request.
    """

    name = "Orders"
    environment = "press_button"

    def __init__(self, orders: list[list[str]] | None = None) -> None:
        super().__init__()
        self.stages = [
            PressInOrder(f"Press {', then '.join(buttons)}.", buttons)
            for buttons in orders or [["sw0", "sw1"], ["sw4", "sw3", "sw2"]]
        ]
