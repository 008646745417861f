"""Where things stand and how large they are, in metres. The arm's base is the origin, and the table top is z = 0."""

Vec2 = tuple[float, float]
Vec3 = tuple[float, float, float]
Quaternion = tuple[float, float, float, float]
"""x, y, z, w."""
UPRIGHT: Quaternion = (0.0, 0.0, 0.0, 1.0)

COLORS = ("red", "blue", "green", "yellow", "black", "white")
"""Of the sorting table's cubes and trays."""
COLOR_NAMES = (*COLORS, "orange", "purple", "pink", "brown", "grey")

TABLE_X = (-0.2, 0.8)
TABLE_Y = (-0.62, 0.62)
TABLE_CELLS: tuple[Vec2, ...] = tuple(
    sorted(
        ((round(0.30 + 0.09 * row, 3), round(-0.225 + 0.09 * column, 3)) for row in range(5) for column in range(6)),
        key=lambda cell: (round((cell[0] - 0.48) ** 2 + cell[1] ** 2, 6), cell),
    )
)
"""Where cubes are set down, the most central first. A 6 cm grid leaves no room for the fingers."""
TABLE_JITTER = 0.005
TABLE_CLEARANCE = 0.07
"""A table cell is taken while an object's centre is this close."""

CUBE_SIZE = 0.04

TRAY_CENTERS: tuple[Vec2, ...] = ((0.40, -0.43), (0.40, 0.43), (0.13, -0.43), (0.13, 0.43))
TRAY_INNER: Vec2 = (0.23, 0.23)
"""Along y, an open finger must fit between the outer cubes and the wall."""
TRAY_WALL_HEIGHT = 0.03
TRAY_WALL_THICKNESS = 0.008
TRAY_FLOOR = 0.004
TRAY_CELLS: tuple[Vec2, ...] = tuple((x, y) for y in (0.0, -0.07, 0.07) for x in (-0.0275, 0.0275, -0.0825, 0.0825))
"""Offsets from a tray's centre. The fingers open along y, where cells are further apart."""
TRAY_CLEARANCE = 0.035

BUTTON_ROWS_X = (0.57, 0.66)
BUTTONS_PER_ROW = 6
BUTTON_SPACING = 0.09
BUTTON_BASE: Vec3 = (0.06, 0.06, 0.02)
BUTTON_CAP_RADIUS = 0.02
BUTTON_CAP_HEIGHT = 0.016
"""How far a released cap stands above its base."""
BUTTON_LATCHED_DEPTH = 0.008

HOVER_HEIGHT = 0.14
"""The lowest that the hand travels. It goes higher to clear what is tall."""
MAX_STACK = 0.3
"""The arm can carry the tallest item over a stack of this height."""
MAX_DRAWER_STACK = 0.12
"""The wrist passes over a cabinet that holds this much."""
DRAWER_HEADROOM = 0.01

MAX_TRAYS = len(TRAY_CENTERS)
MAX_BUTTONS = len(BUTTON_ROWS_X) * BUTTONS_PER_ROW


def axes(orientation: Quaternion) -> tuple[Vec3, Vec3, Vec3]:
    """Where a body's own x, y and z axes point."""
    x, y, z, w = orientation
    return (
        (1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)),
        (2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)),
        (2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)),
    )
