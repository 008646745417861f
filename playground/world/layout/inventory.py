"""A scene's declarations, checked against each other, before anything has a position."""

import re
from collections.abc import Collection, Iterator, Mapping

from playground.world import geometry
from playground.world.cubes import CUBE, SORTING_KINDS
from playground.world.errors import SceneError, unknown
from playground.world.kinds import Kind, Part, StateValue, checked_color, checked_state
from playground.world.layout.kind_checks import MAX_TEXT, declared_kind
from playground.world.layout.options import ItemOptions, LayoutError, PlaceOptions, SceneOptions, blaming
from playground.world.layout.scenery import checked_scenery
from playground.world.ready_made import READY_MADE, usual_color
from playground.world.record import Record
from playground.world.things import GRIPPER, LOOSE, TABLE

MOST = {"kinds": 24, "places": 12, "items": 60, "buttons": geometry.MAX_BUTTONS, "robots": 2}
MAX_CAPACITY = 24

_NAME = re.compile(rf"[^\W\d_]\w{{0,{MAX_TEXT - 1}}}")


class Inventory(Record):
    """Every name is spelt as it was declared, and every colour and state is filled in."""

    kinds: dict[str, Kind]
    places: dict[str, PlaceOptions]
    items: dict[str, ItemOptions]
    buttons: tuple[str, ...]
    robots: tuple[str, ...]
    scenery: tuple[Part, ...]

    def standing_at(self, location: str) -> list[str]:
        return [name for name, item in self.items.items() if item.at == location]

    def height_of_stack(self, name: str) -> float:
        """Of an item with all that rests on it."""
        above = (self.height_of_stack(other) for other in self.standing_at(name))
        return self.kinds[self.items[name].kind].height + max(above, default=0.0)

    @property
    def tallest_stack(self) -> float:
        """That its items can make."""
        kinds = [self.kinds[item.kind] for item in self.items.values()]
        top = max((kind.height for kind in kinds if not kind.stackable), default=0.0)
        return min(geometry.MAX_STACK, top + sum(kind.height for kind in kinds if kind.stackable))

    def from_the_bottom(self) -> Iterator[str]:
        """The items' names, each after the item that it rests on."""
        layer = [name for name, item in self.items.items() if item.at not in self.items]
        while layer:
            yield from layer
            layer = [above for name in layer for above in self.standing_at(name)]


def inventory_of(options: SceneOptions) -> Inventory:
    _check_names(options)
    options = _with_sorting_table(options)
    kinds = {noun.lower(): declared_kind(noun.lower(), kind) for noun, kind in options.kinds.items()}
    if options.composition:
        kinds = SORTING_KINDS | kinds
    for name, item in options.items.items():
        with blaming("items", name, "kind"):
            noun = _spelt(item.kind, "kind", [*kinds, *READY_MADE])
            kinds[noun] = kinds.get(noun) or READY_MADE[noun]
    kinds = kinds or {CUBE: READY_MADE[CUBE]}
    inventory = Inventory(
        kinds=kinds,
        places={name: _place(name, place, kinds) for name, place in options.places.items()},
        items={name: _item(name, item, kinds, options) for name, item in options.items.items()},
        buttons=options.buttons,
        robots=options.robots,
        scenery=checked_scenery(options.scenery),
    )
    _check_supports(inventory)
    _check_sides(inventory)
    return inventory


def _with_sorting_table(options: SceneOptions) -> SceneOptions:
    """The options with the trays of `colors` and the cubes of `composition` among the declared places and items."""
    with blaming("colors"):
        trays = {f"{color}_tray": PlaceOptions(kind="tray", color=checked_color(color)) for color in options.colors}
    cubes: dict[str, ItemOptions] = {}
    for location, counts in options.composition.items():
        for color, count in counts.items():
            first = 1 + sum(cube.color == color for cube in cubes.values())
            for number in range(first, first + min(count, MOST["items"] + 1)):
                cubes[f"{color}_{CUBE}_{number}"] = ItemOptions(kind=CUBE, color=color, at=location)
    if twice := cubes.keys() & options.items.keys():
        raise LayoutError(("items", min(twice)), "composition makes a cube of that name. Choose another.")
    both = options.but(places=trays | options.places, items=cubes | options.items)
    _check_names(both)
    return both


def _check_names(options: SceneOptions) -> None:
    things = dict.fromkeys((TABLE, LOOSE, GRIPPER, *(f"{robot}_{GRIPPER}" for robot in options.robots)), "reserved")
    for field, most in MOST.items():
        names, noun = list(getattr(options, field)), field.removesuffix("s")
        if len(names) > most:
            raise LayoutError((field,), f"a scene has at most {most} {field}, not {len(names)}.")
        taken = {} if field in ("kinds", "robots") else things
        for name in names:
            if not _NAME.fullmatch(name.replace(" ", "_") if field == "kinds" else name):
                mend = re.sub(r"\W+", "_", name.strip())
                example = f', such as "{mend}"' if _NAME.fullmatch(mend) else ""
                problem = f"a name is a letter, then letters, digits or _, {MAX_TEXT} at most{example}."
            elif owner := taken.get(name.lower()):
                problem = f"that name is {owner}. Choose another."
            else:
                taken[name.lower()] = f"taken by {'another' if field == 'items' else 'a'} {noun}"
                continue
            listed = field in ("buttons", "robots")
            raise LayoutError((field, name), f'the {noun} "{name:.80}": {problem}' if listed else problem)


def _spelt(written: str, noun: str, known: Collection[str]) -> str:
    """The known name that `written` is, whatever its letter case."""
    for name in known:
        if name.lower() == written.strip().lower():
            return name
    raise SceneError(unknown(noun, written, dict.fromkeys(known)))


def _place(name: str, place: PlaceOptions, kinds: Mapping[str, Kind]) -> PlaceOptions:
    if place.open is not None and place.kind != "drawer":
        raise LayoutError(("places", name, "open"), f"a {place.kind} does not open. Make it a drawer.")
    if place.capacity is not None and not 1 <= place.capacity <= MAX_CAPACITY:
        raise LayoutError(("places", name, "capacity"), f"a capacity is a number from 1 to {MAX_CAPACITY}.")
    defaults = {state: default for kind in kinds.values() for state, default in kind.states.items()}
    sets = _states(("places", name, "sets"), place.sets, defaults, "No kind has any: declare it under a kind's states.")
    with blaming("places", name, "color"):
        return place.but(sets=sets, color=checked_color(place.color or usual_color(place.kind, name)))


def _item(name: str, item: ItemOptions, kinds: Mapping[str, Kind], options: SceneOptions) -> ItemOptions:
    noun = _spelt(item.kind, "kind", kinds)
    with blaming("items", name, "color"):
        color = checked_color(item.color or usual_color(noun, name))
    with blaming("items", name, "at"):
        at = _spelt(item.at, "location", [TABLE, *options.places, *options.items])
    if item.position and at != TABLE:
        problem = f"a position is for an item on the table, and it is at {at}. Leave out one of the two."
        raise LayoutError(("items", name, "position"), problem)
    mend = f"Declare it with its default: kinds: {{{noun}: {{states: {{...}}}}}}."
    states = kinds[noun].states | _states(("items", name, "states"), item.states, kinds[noun].states, mend)
    return item.but(kind=noun, color=color, at=at, states=states)


def _states(
    path: tuple[str, ...], given: Mapping[str, StateValue], defaults: Mapping[str, StateValue], if_none: str
) -> dict[str, StateValue]:
    states = {}
    for written, value in given.items():
        with blaming(*path, written):
            if not defaults:
                raise SceneError(f'there is no state "{written:.80}". {if_none}')
            state = _spelt(written, "state", defaults)
            states[state] = checked_state(state, value, defaults[state])
    return states


def _check_supports(inventory: Inventory) -> None:
    items, grounded = inventory.items, set(inventory.from_the_bottom())
    for name, item in items.items():
        with blaming("items", name, "at"):
            if name not in grounded:
                chain = [name]
                while chain.count(chain[-1]) < 2:
                    chain.append(items[chain[-1]].at)
                raise SceneError(f"its stack is a cycle: {' on '.join(chain)}. Put one of them at a place.")
            earlier = inventory.standing_at(item.at).index(name)
            if item.at in items and not inventory.kinds[noun := items[item.at].kind].stackable:
                raise SceneError(f"nothing can rest on {item.at}. Put it elsewhere, or make {noun} stackable: true.")
            if item.at in items and earlier:
                raise SceneError(f"{inventory.standing_at(item.at)[0]} is already on {item.at}. Put it on that.")
            if (place := inventory.places.get(item.at)) and earlier >= (most := place.capacity or MAX_CAPACITY):
                raise SceneError(f"{item.at} is over its capacity of {most}. Raise that, or put the item elsewhere.")


def _check_sides(inventory: Inventory) -> None:
    things: dict[str, PlaceOptions | ItemOptions] = {**inventory.places, **inventory.items}
    for name, thing in things.items():
        with blaming("items" if name in inventory.items else "places", name, "side"):
            if thing.side != "both" and len(inventory.robots) < 2:
                raise SceneError("a side needs two arms. Add robots: [left, right], or leave out the side.")
            below = thing
            while isinstance(below, ItemOptions) and below.at != TABLE:
                below = things[below.at]
            if isinstance(thing, ItemOptions) and thing.side not in ("both", below.side):
                raise SceneError(f"it is at {thing.at}, whose side is {below.side}. Leave out its own side.")
