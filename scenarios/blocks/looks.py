"""How the playroom looks. Nothing here bears on a verdict."""

from ..tabletop.parts import ball, box, disc

CREAM, GRASS, ROAD, SKY, WOOD = "#f4f1e8", "#a9d18e", "#8a909b", "#bfe0f5", "#d9b48a"

SLAB = (
    box((-0.035, 0.035), (-0.025, 0.025), (-0.01, 0.01)),
    box((-0.0353, 0.0353), (-0.0253, 0.0253), (-0.002, 0.002), CREAM),
)
PILLAR = (disc(0.04, (-0.025, -0.018)), disc(0.033, (-0.018, 0.018)), disc(0.04, (0.018, 0.025)))
DOME = (disc(0.04, (-0.02, -0.006)), ball(0.037, -0.0015), ball(0.009, 0.0165, CREAM))

_MAT = (
    box((-0.3, 0.82), (-0.7, 0.7), (-0.04, 0.0), GRASS),
    box((0.72, 0.8), (-0.7, 0.7), (0.0, 0.0005), ROAD),
    *(box((0.757, 0.763), (y / 10, y / 10 + 0.05), (0.0, 0.001), CREAM) for y in range(-6, 7)),
)
_SKY = (
    box((-0.3, -0.28), (-0.7, 0.7), (0.0, 0.42), SKY),
    *(
        box((-0.285, -0.275), (y - width, y + width), (z - height, z + height), color).but(shape="sphere")
        for y, z, width, height, color in (
            (-0.54, 0.32, 0.06, 0.06, "yellow"),
            (-0.3, 0.3, 0.09, 0.03, "white"),
            (-0.27, 0.325, 0.05, 0.03, "white"),
            (0.42, 0.35, 0.1, 0.03, "white"),
        )
    ),
)
_CASTLE = (
    box((-0.2, -0.14), (0.33, 0.57), (0.0, 0.1), WOOD),
    box((-0.14, -0.138), (0.42, 0.48), (0.0, 0.065), "brown"),
    *(box((-0.2, -0.14), (y, y + 0.03), (0.1, 0.125), WOOD) for y in (0.375, 0.435, 0.495)),
    *(disc(0.08, (0.0, 0.17), WOOD, (-0.17, y)) for y in (0.31, 0.59)),
    *(ball(0.078, 0.175, "red", (-0.17, y)) for y in (0.31, 0.59)),
)
_TREES = tuple(
    part
    for spot in ((-0.18, -0.6), (-0.2, -0.46), (-0.17, -0.32))
    for part in (disc(0.02, (0.0, 0.07), "brown", spot), ball(0.09, 0.105, "#3c8d55", spot))
)
SCENERY = (*_MAT, *_SKY, *_CASTLE, *_TREES)
