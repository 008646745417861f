"""Declared scenes with one goal stage each, for the solver's and the checker's tests."""

from playground import At, GoalStage
from playground.catalog import Source

KITCHEN = {
    "kinds": {"jar": {"shape": "cylinder", "size": [0.05, 0.05, 0.07], "states": {"dirty": False}}},
    "places": {
        "shelf": {"kind": "pad"},
        "sink": {"kind": "bin", "capacity": 2, "sets": {"dirty": False}},
        "drawer": {"kind": "drawer"},
    },
    "items": {
        "jam": {"kind": "jar", "states": {"dirty": True}},
        "honey": {"kind": "jar"},
        "marker": {"kind": "pen", "at": "drawer"},
        **{f"can_{number}": {"kind": "can"} for number in range(5)},
    },
}
TWO_ARMS = {
    "robots": ["left", "right"],
    "places": {"relay": {"kind": "pad", "side": "both"}, "crate": {"kind": "tray", "side": "right"}},
    "items": {
        f"{side}_can_{number}": {"kind": "can", "side": side} for side in ("left", "right") for number in range(3)
    },
}


def tower(names):
    """A scene with one tower on a mat, named from the bottom up."""
    items = {name: {"kind": "cube", "at": below} for below, name in zip(("mat", *names), names, strict=False)}
    return {"places": {"mat": {"kind": "pad"}}, "items": items}


def stacked(names):
    return [At(name, below) for below, name in zip(("mat", *names), names, strict=False)]


def on_tabletop(scene, *goals, limit=40):
    stage = GoalStage(list(goals), "Go.", target_tool_calls=None, max_tool_calls=limit)
    return Source(scenario={"format": 2, "environment": "tabletop", "scene": scene, "stages": [stage.to_spec()]})
