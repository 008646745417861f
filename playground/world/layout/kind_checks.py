"""Turning a kind's declaration into a kind that the hand can grasp."""

from collections.abc import Sequence
from math import isclose

from playground.world import hand
from playground.world.errors import SceneError, unknown
from playground.world.geometry import Vec3, axes
from playground.world.kinds import Kind, Part, checked_color
from playground.world.layout.options import KindOptions, blaming
from playground.world.meshes import register_mesh
from playground.world.ready_made import READY_MADE

MIN_EDGE = 0.01
MAX_LENGTH = 0.2
MASSES = (0.01, 0.5)
MAX_PARTS = 40
MAX_STATES = 12
MAX_WORDS = 20
MAX_TEXT = 40
"""Characters in a name, a word or a state's value."""


def declared_kind(noun: str, options: KindOptions) -> Kind:
    with blaming("kinds", noun, "like"):
        model = _model(noun, options)
    stated = {field: getattr(options, field) for field in ("shape", "size", "words", "stackable", "mass", "states")}
    kind = model.but(**{field: value for field, value in stated.items() if value is not None})
    with blaming("kinds", noun, "size" if options.size else "mesh"):
        _check_size(kind)
    with blaming("kinds", noun, "parts"):
        parts = checked_parts(options.parts, "a kind", MAX_PARTS, MAX_LENGTH)
        parts = parts or tuple(_scaled(part, model.size, kind.size) for part in model.parts)
    with blaming("kinds", noun, "mass"):
        if not MASSES[0] <= kind.mass <= MASSES[1]:
            raise SceneError(f"the fingers hold {MASSES[0]} to {MASSES[1]} kg, not {kind.mass:g}. Give it such a mass.")
    with blaming("kinds", noun, "stackable"):
        if kind.stackable and kind.shape == "sphere":
            raise SceneError("nothing can rest on a sphere. Make it a box or a cylinder, or leave out stackable.")
    for field, texts, most in (("words", kind.words, MAX_WORDS), ("states", kind.states, MAX_STATES)):
        with blaming("kinds", noun, field):
            if len(texts) > most:
                raise SceneError(f"a kind has at most {most} {field}, not {len(texts)}.")
            if not all(0 < len(text.strip()) <= MAX_TEXT for text in texts):
                raise SceneError(f"each of its {field} has 1 to {MAX_TEXT} characters.")
    return kind.but(parts=parts, words=tuple(word.strip().lower() for word in kind.words))


def _model(noun: str, options: KindOptions) -> Kind:
    """The kind that gives whatever the declaration leaves out."""
    if options.mesh:
        with blaming("kinds", noun, "mesh"):
            mesh = register_mesh(options.mesh)
        size = options.size or mesh.size
        return Kind(size=size, parts=(Part(shape=options.shape or "box", size=size, mesh=mesh.id),))
    if options.like is not None:
        if (like := options.like.strip().lower()) not in READY_MADE:
            raise SceneError(unknown("ready-made kind", options.like, READY_MADE))
        return READY_MADE[like] if like == noun else READY_MADE[like].but(words=())
    if options.size:
        return Kind(size=options.size)
    if noun in READY_MADE and options.shape in (None, READY_MADE[noun].shape):
        return READY_MADE[noun]
    raise SceneError("it needs a size in metres, such as size: [0.05, 0.05, 0.07], or a kind that it is like.")


def _check_size(kind: Kind) -> None:
    x, y, z = kind.size
    units = " Sizes are in metres: 5 cm is 0.05." if max(kind.size) >= 1 else ""
    if min(kind.size) < MIN_EDGE:
        raise SceneError(f"an edge of {min(kind.size):g} m is too small to grasp. Make each at least {MIN_EDGE} m.")
    if kind.width > hand.MAX_WIDTH:
        raise SceneError(
            f"at {kind.width:g} m it is too wide to grasp. "
            f"Make its size at most {hand.MAX_WIDTH} m along x or y.{units}"
        )
    if kind.length > MAX_LENGTH:
        raise SceneError(f"at {kind.length:g} m it is too long to carry. Make it at most {MAX_LENGTH} m.{units}")
    if z > hand.MAX_HEIGHT:
        raise SceneError(f"at {z:g} m it is too tall to carry. Make it at most {hand.MAX_HEIGHT} m.{units}")
    if kind.shape != "box" and not (isclose(x, y) and (kind.shape == "cylinder" or isclose(x, z))):
        height = z if kind.shape == "cylinder" else kind.width
        raise SceneError(f"a {kind.shape} is round. Write its size as [{kind.width:g}, {kind.width:g}, {height:g}].")


def checked_parts(parts: Sequence[Part], owner: str, most: int, extent: float) -> tuple[Part, ...]:
    if len(parts) > most:
        raise SceneError(f"{owner} has at most {most} parts, not {len(parts)}.")
    for number, part in enumerate(parts, 1):
        if min(part.size) <= 0 or max(map(abs, (*part.size, *part.position))) > extent:
            raise SceneError(f"part {number} needs a size above 0, and a size and position within {extent:g} m.")
        if not isclose(sum(value * value for value in part.orientation), 1, abs_tol=0.02):
            raise SceneError(f"the orientation of part {number} must be a unit quaternion, such as [0, 0, 0, 1].")
    return tuple(part.but(color=checked_color(part.color)) if part.color else part for part in parts)


def _scaled(part: Part, before: Vec3, after: Vec3) -> Part:
    """A part of a kind whose size changes."""
    if before == after:
        return part
    factors = [new / old for old, new in zip(before, after, strict=True)]
    stretches = [sum(abs(a) * f for a, f in zip(axis, factors, strict=True)) for axis in axes(part.orientation)]
    return part.but(
        size=tuple(round(edge * stretch, 5) for edge, stretch in zip(part.size, stretches, strict=True)),
        position=tuple(round(offset * factor, 5) for offset, factor in zip(part.position, factors, strict=True)),
    )
