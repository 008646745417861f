"""How the workshop looks. Nothing here bears on a verdict."""

from math import cos, pi, sin

from ..tabletop.parts import ball, box, disc

BENCH, BOARD, STEEL, DARK, HANDLE = "#b98d5c", "#3f5c6b", "#c9ced6", "#2b2f36", "#e0b27a"

_TEETH = box((-0.027, 0.027), (-0.0045, 0.0045), (-0.01, 0.007))
GEAR = (
    disc(0.044, (-0.01, 0.0074)),
    *(_TEETH.but(orientation=(0.0, 0.0, sin(n * pi / 10), cos(n * pi / 10))) for n in range(5)),
    disc(0.022, (0.007, 0.0096)),
    disc(0.011, (0.007, 0.01), DARK),
)

_FACE = (-0.28, -0.268)
"""Along x: where tools hang on the board."""
_HAMMER = (box(_FACE, (-0.61, -0.59), (0.16, 0.36), HANDLE), box((-0.28, -0.26), (-0.65, -0.55), (0.35, 0.39), STEEL))
_SCREWDRIVERS = tuple(
    part
    for y, color in ((-0.47, "red"), (-0.41, "yellow"), (-0.35, "green"))
    for part in (disc(0.024, (0.3, 0.39), color, (-0.268, y)), disc(0.007, (0.19, 0.3), STEEL, (-0.268, y)))
)
_SPANNERS = tuple(
    part
    for y, end in ((0.3, 0.26), (0.37, 0.23), (0.44, 0.2))
    for part in (
        box(_FACE, (y - 0.008, y + 0.008), (end, 0.36), STEEL),
        box(_FACE, (y - 0.022, y + 0.022), (0.35, 0.368), STEEL),
        *(box(_FACE, (y + side - 0.006, y + side + 0.006), (0.368, 0.392), STEEL) for side in (-0.016, 0.016)),
    )
)
_SET_SQUARE = (box(_FACE, (0.53, 0.555), (0.2, 0.39), "orange"), box(_FACE, (0.555, 0.66), (0.365, 0.39), "orange"))
_TINS = (
    disc(0.08, (0.0, 0.09), "green", (-0.19, 0.32)),
    disc(0.084, (0.09, 0.096), STEEL, (-0.19, 0.32)),
    disc(0.06, (0.0, 0.05), "red", (-0.19, 0.45)),
    ball(0.058, 0.05, "red", (-0.19, 0.45)),
    disc(0.008, (0.07, 0.14), STEEL, (-0.19, 0.45)),
)
SCENERY = (
    box((-0.3, 0.82), (-0.7, 0.7), (-0.05, 0.0), BENCH),
    *(box((x, x + 0.003), (-0.7, 0.7), (0.0, 0.0005), "#9a7246") for x in (-0.02, 0.26, 0.54)),
    box((-0.3, -0.28), (-0.7, 0.7), (0.0, 0.45), BOARD),
    *_HAMMER,
    *_SCREWDRIVERS,
    *_SPANNERS,
    *_SET_SQUARE,
    *_TINS,
)
