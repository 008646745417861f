"""Putting the steps of a request in the order that the rules ask for."""

from collections.abc import Sequence

from playground.language.discourse import Discourse
from playground.language.meaning import Open, Press, Rule, UnclearError
from playground.language.moving import ChosenItems, forbidden
from playground.world.scene import Scene
from playground.world.things import Button, Item

Step = Press | Open | list[ChosenItems]
Thing = Item | Button


def can_all_hold(rules: Sequence[Rule], scene: Scene) -> bool:
    orders = [rule for rule in rules if rule.kind in ("order", "prerequisite")]
    return _levels([*scene.items, *scene.buttons], orders) is not None


def in_order(steps: list[Step], discourse: Discourse, *, fixed: bool) -> list[Step]:
    """The steps, split and sorted by the rules. An order that the line has `fixed` must already keep them."""
    rules, scene = discourse.rules("order", "prerequisite"), discourse.scene
    if not rules:
        return steps
    things = [thing for step in steps for thing in _things(step, scene)]
    for rule in discourse.provisos:
        group = rule.subject or rule.later
        if rule.kind == "order" and group and not any(map(group.holds, things)):
            raise UnclearError(
                f'That does not ask for {group.words}. Say the steps in order, with "then" between them.'
            )
    levels = _levels(things, rules)
    if levels is None:
        raise forbidden(rules[0], discourse)
    steps = [piece for step in steps for piece in _split(step, levels, scene)]
    if broken := _broken(steps, rules, scene):
        repeats = len({thing.name for thing in things}) < len(things) and any(isinstance(t, Item) for t in things)
        if fixed or repeats or any(isinstance(step, Open) for step in steps):
            raise forbidden(broken, discourse)
        steps.sort(key=lambda step: min((levels[thing.name] for thing in _things(step, scene)), default=0))
    return _with_prerequisites(steps, rules, discourse)


def _things(step: Step, scene: Scene) -> list[Thing]:
    if isinstance(step, list):
        return [item for choice in step for item in choice.chosen if item.location != choice.location]
    return [scene.button(step.button)] if isinstance(step, Press) else []


def _precedes(first: Thing, second: Thing, rule: Rule) -> bool:
    subject, later = rule.subject, rule.later
    is_early = subject.holds if subject else lambda thing: later is not None and not later.holds(thing)
    is_late = later.holds if later else lambda thing: not is_early(thing)
    return is_early(first) and is_late(second) and not (is_early(second) and is_late(first))


def _levels(things: Sequence[Thing], rules: Sequence[Rule]) -> dict[str, int] | None:
    """0 for what nothing must precede, 1 for what only those must, and so on. None if the rules go in a circle."""
    levels: dict[str, int] = {}
    waiting = list(things)
    while waiting:
        free = [t for t in waiting if not any(_precedes(other, t, rule) for other in waiting for rule in rules)]
        if not free:
            return None
        levels |= dict.fromkeys((thing.name for thing in free), len(set(levels.values())))
        waiting = [thing for thing in waiting if thing not in free]
    return levels


def _split(step: Step, levels: dict[str, int], scene: Scene) -> list[Step]:
    """A step for each level. A tower has an order of its own."""
    found = sorted({levels[thing.name] for thing in _things(step, scene)})
    if not isinstance(step, list) or len(found) < 2 or any(choice.location not in scene.locations for choice in step):
        return [step]
    pieces: dict[int, list[ChosenItems]] = {level: [] for level in found}
    for choice in step:
        for level, piece in pieces.items():
            if items := [item for item in choice.chosen if levels.get(item.name, found[0]) == level]:
                piece.append(choice if items == choice.chosen else ChosenItems(items, items, choice.location))
    return list(pieces.values())


def _broken(steps: list[Step], rules: list[Rule], scene: Scene) -> Rule | None:
    earlier: list[Thing] = []
    for step in steps:
        things = _things(step, scene)
        for rule in rules:
            if rule.kind == "order" and any(_precedes(thing, other, rule) for thing in things for other in earlier):
                return rule
        earlier += things
    return None


def _with_prerequisites(steps: list[Step], rules: list[Rule], discourse: Discourse) -> list[Step]:
    """Adds the presses that must come before others. An order adds one only where a single button is to come first."""
    result: list[Step] = []
    for step in steps:
        for rule in rules:
            if (
                isinstance(step, Press)
                and rule.subject
                and rule.later
                and step.button in set(rule.later.names) - set(rule.subject.names)
            ):
                guards: list[Step] = [Press(button=name) for name in rule.subject.names]
                one_is_missing = len(guards) == 1 and guards[0] not in result
                if result[-len(guards) :] != guards if rule.kind == "prerequisite" else one_is_missing:
                    result += guards
                    discourse.decided.update(rule.subject.names)
        result.append(step)
    return result
