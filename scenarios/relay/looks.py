"""How the depot looks. Nothing here bears on a verdict."""

from ..tabletop.parts import ball, box

CONCRETE, WALL, STEEL, DARK, CARD, GLASS = "#aeb4bb", "#dfe2e6", "#8a909b", "#2b2f36", "#c49a62", "#bfe0f5"

_FLOOR = (
    box((-0.48, 1.06), (-0.78, 0.78), (-0.04, 0.0), CONCRETE),
    *(
        box((x / 10, x / 10 + 0.06), (y - 0.005, y + 0.005), (0.0, 0.0005), "yellow")
        for x in range(-3, 10)
        for y in (-0.2, 0.2)
    ),
)
_SHUTTER = (
    box((-0.48, -0.46), (-0.78, 0.78), (0.0, 0.42), WALL),
    box((-0.46, -0.455), (-0.7, -0.22), (0.0, 0.36), DARK),
    *(box((-0.455, -0.45), (-0.685, -0.235), (z / 100, z / 100 + 0.036), STEEL) for z in range(11, 35, 4)),
)
_RACK = (
    *(box((-0.46, -0.35), (y, y + 0.014), (0.0, 0.38), "blue") for y in (-0.1, 0.3, 0.7)),
    *(box((-0.459, -0.351), (-0.09, 0.71), (z, z + 0.012), "orange") for z in (0.02, 0.15, 0.28)),
    *(
        box((-0.45, -0.365), (y, y + width), (z + 0.012, z + 0.012 + height), CARD)
        for z, row in ((0.02, (-0.06, 0.1, 0.36, 0.55)), (0.15, (0.0, 0.16, 0.5)), (0.28, (-0.05, 0.34, 0.52)))
        for y, width, height in zip(row, (0.12, 0.1, 0.14, 0.11), (0.08, 0.06, 0.09, 0.07), strict=False)
    ),
)
_CAB = (
    box((0.9, 0.98), (0.37, 0.51), (0.012, 0.11), "blue"),
    box((0.925, 0.981), (0.369, 0.511), (0.064, 0.098), GLASS),
    box((0.98, 1.02), (0.37, 0.51), (0.012, 0.058), "blue"),
    box((1.02, 1.022), (0.4, 0.48), (0.022, 0.046), DARK),
    *(ball(0.016, 0.04, "white", (1.018, y)) for y in (0.385, 0.495)),
    box((0.935, 0.985), (0.364, 0.516), (0.0, 0.05), DARK).but(shape="sphere"),
)
SCENERY = (*_FLOOR, *_SHUTTER, *_RACK, *_CAB)
