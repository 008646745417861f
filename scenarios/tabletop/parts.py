"""Short ways to write the parts of a kind or of scenery. Lengths are in metres."""

from playground import Part

Span = tuple[float, float]
Point = tuple[float, float]


def box(x: Span, y: Span, z: Span, color: str | None = None) -> Part:
    """From its least and greatest coordinate along each axis. With no colour, it takes its item's."""
    size, middle = [round(high - low, 5) for low, high in (x, y, z)], [round(sum(span) / 2, 5) for span in (x, y, z)]
    return Part.model_validate({"size": size, "position": middle, "color": color})


def disc(diameter: float, z: Span, color: str | None = None, at: Point = (0.0, 0.0)) -> Part:
    """An upright cylinder."""
    (x, y), radius = at, diameter / 2
    return box((x - radius, x + radius), (y - radius, y + radius), z, color).but(shape="cylinder")


def ball(diameter: float, z: float, color: str | None = None, at: Point = (0.0, 0.0)) -> Part:
    return disc(diameter, (z - diameter / 2, z + diameter / 2), color, at).but(shape="sphere")
