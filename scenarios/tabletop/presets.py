"""Free play on two declared scenes."""

from playground import BaseTask, InitializationParameters

from .tools import TABLETOP


class FreePlay(BaseTask):
    """No script. A sink that washes, a drawer, a shelf, and things to wash, stack and put away."""

    name = "Free play in a kitchen"
    environment = TABLETOP
    free_play = True
    initialization_parameters = InitializationParameters(
        {
            "kinds": {"mug": {"states": {"dirty": False}}, "plate": {"states": {"dirty": False}}},
            "places": {
                "sink": {"kind": "bin", "capacity": 3, "sets": {"dirty": False}},
                "shelf": {"kind": "pad", "capacity": 4},
                "drawer": {"kind": "drawer", "capacity": 2},
            },
            "items": {
                "red_mug": {"kind": "mug", "color": "red", "states": {"dirty": True}},
                "blue_mug": {"kind": "mug", "color": "blue", "at": "shelf"},
                "white_plate": {"kind": "plate", "states": {"dirty": True}},
                "water": {"kind": "bottle", "color": "blue"},
                "soda": {"kind": "can"},
                "cookbook": {"kind": "book", "at": "shelf"},
                "yellow_sponge": {"kind": "sponge"},
                "black_pen": {"kind": "pen", "at": "drawer"},
            },
        }
    )


class TwoArms(BaseTask):
    """No script. Each arm has a side of its own, and they pass things over the mat between them."""

    name = "Free play with two arms"
    environment = TABLETOP
    free_play = True
    initialization_parameters = InitializationParameters(
        {
            "robots": ["left", "right"],
            "places": {
                "mat": {"kind": "pad", "capacity": 2},
                "basket": {"kind": "bin", "side": "left", "capacity": 3},
                "crate": {"kind": "tray", "side": "right", "capacity": 4},
            },
            "items": {
                "soda": {"kind": "can", "side": "left"},
                "parcel": {"kind": "box", "side": "left"},
                "orange_ball": {"kind": "ball", "side": "right"},
                "water": {"kind": "bottle", "color": "blue", "side": "right"},
            },
        }
    )
