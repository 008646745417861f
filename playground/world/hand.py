"""The Panda's hand: its measures in metres, and how it holds an item. Layout and physics both go by these."""

from playground.world.kinds import Kind

WIDEST_OPENING = 0.04
"""Of each finger."""
FINGER_CLEARANCE = 0.005
"""Between an open finger and the item, if the fingers open that far."""
FINGER_THICKNESS = 0.0265
FINGERTIP = 0.008
"""How far the fingers reach below the grasp point."""
PALM_HEIGHT = 0.039
"""Of the palm's underside, above the grasp point."""
PALM_REACH = (0.044, 0.104)
"""From the grasp point to the palm's edge: across the fingers' axis, and along it."""
WRIST_HEIGHT = 0.155
"""Of the wrist's underside, above the grasp point."""
WRIST_OUTLINE = (((-0.146, 0.047), (-0.06, 0.06)), ((-0.146, -0.03), (0.0, 0.134)))
"""Two rectangles around the grasp point, seen from above. Each spans away from the base, and to the arm's left."""

GRASP_DEPTH = 0.02
LOWEST_GRASP = 0.01
MAX_HEIGHT = 0.15
LONGEST_HANG = MAX_HEIGHT - GRASP_DEPTH
MAX_WIDTH = 0.074
"""The widest item that leaves each finger 3 mm."""


def grasp_height(kind: Kind, height: float | None = None) -> float:
    """How far above its underside an item is held: near the top if it is tall, and otherwise at its centre.

    `height` is that of an item which does not stand upright.
    """
    height = height or kind.height
    return max(LOWEST_GRASP, height / 2 if kind.shape == "sphere" else max(height / 2, height - GRASP_DEPTH))


def opening_for(width: float) -> float:
    """Each finger's opening around something this wide."""
    return min(WIDEST_OPENING, width / 2 + FINGER_CLEARANCE)
