"""Example sentences, made from the things of a scene."""

from collections.abc import Iterator

from playground.contract.questions import place_of_its_color
from playground.contract.vocabulary import Vocabulary
from playground.contract.wording import at_place, color_of, described, place_name, with_article
from playground.world.errors import plural
from playground.world.scene import Scene
from playground.world.things import TABLE, Item


def sentences_for(scene: Scene, vocabulary: Vocabulary) -> Iterator[str]:
    """Likely sentences, the most useful first. The caller keeps those that are understood."""
    yield from (request[0].upper() + request[1:] for request in list(vocabulary.recipes)[:2])
    if scene.items and scene.places and vocabulary.move:
        yield from _about_items(scene, vocabulary)
    if scene.buttons and vocabulary.press:
        press, first, last = vocabulary.press[0].capitalize(), scene.buttons[0], scene.buttons[-1]
        yield f"{press} {last.name} and then {first.name}" if first != last else f"{press} {first.name}"
        if not scene.items:
            yield f"{press} {first.name} twice"
            yield f"{press} the {color_of(scene.buttons[len(scene.buttons) // 2])} button"
        yield f"Is {first.name} pressed?"


def _about_items(scene: Scene, vocabulary: Vocabulary) -> Iterator[str]:
    move = vocabulary.move[0].capitalize()
    free = [item for item in scene.items if not scene.item_on(item.name)]
    item = scene.held or next((item for item in free if item.location == TABLE), free[0])
    home = place_of_its_color(item, scene)
    roomy = [place.name for place in scene.places if len(scene.items_at(place.name)) < place.room]
    elsewhere = [name for name in roomy if name not in (TABLE, home, item.location)]
    targets = [name for name in (home, *elsewhere[-1:]) if name and name != item.location]
    moves = [f"{move} {_called(item, scene)} to {place_name(name)}" for name in targets]
    yield from moves[:1]
    if vocabulary.sort and all(color_of(each) in (place_of_its_color(each, scene) or "") for each in scene.items[:2]):
        yield f"{vocabulary.sort[0].capitalize()} everything by colour"
    yield from moves[1:]
    bearers = [
        other for other in free if scene.kind_of(other).stackable and _called(other, scene) != _called(item, scene)
    ]
    for other in [] if scene.kinematic else bearers[:1]:
        yield f"Put {_called(item, scene)} on {_called(other, scene)}"
    marked = [(each, state) for each in scene.items for state, value in each.states.items() if value is True]
    for each, state in marked[:1] if elsewhere else ():
        nouns = described(each.kind if each.kind.endswith("s") else plural(each.kind), states={state: True})
        yield f"{move} the {nouns} to {place_name(elsewhere[0])}"
    for place in [place for place in scene.places if place.open is not None][:1]:
        yield f"{'Close' if place.open else 'Open'} {place_name(place.name)}"
    filled = [place.name for place in scene.places if place.name != TABLE and scene.items_at(place.name)]
    if filled and vocabulary.empty:
        yield f"{vocabulary.empty[0].capitalize()} {place_name(filled[0])}"
    yield "Put it down" if scene.held else f"Pick up {item.name}"
    yield f"What is {at_place(filled[0] if filled else scene.locations[0], scene)}?"


def _called(item: Item, scene: Scene) -> str:
    """ "a red cube", "the mug", or its name where its kind says nothing."""
    if item.name.startswith(f"{color_of(item)}_{item.kind}") and len(scene.kinds) == 1:
        return with_article(described(item.kind, [color_of(item)]))
    return item.name if item.name[-1].isdecimal() or len(item.name) < 3 else place_name(item.name)
