"""What a request's wishes do to a scene, and whether they hold in it."""

from collections.abc import Iterable, Sequence

from playground.language import Arrange, Open, Press, Quota, Request, Wish
from playground.world.errors import SceneError
from playground.world.scene import Scene


def placed(quota: Quota, scene: Scene) -> list[str]:
    """Those of the quota's items that are at its location."""
    return [name for name in quota.items if scene.location_of(name) == quota.location]


def holds(wish: Wish, scene: Scene) -> bool:
    """A press is an act, and no state: it never holds already."""
    match wish:
        case Arrange():
            return all(len(placed(quota, scene)) >= quota.count for quota in wish.quotas)
        case Open():
            return scene.place(wish.place).open == wish.open
        case Press():
            return False


def already_holds(request: Request, scene: Scene) -> bool:
    return all(holds(wish, scene) for wish in request.wishes)


def after(wishes: Iterable[Wish], scene: Scene) -> Scene:
    """Roughly the scene once the wishes are met, one after the other. Only what they name is moved."""
    for wish in wishes:
        match wish:
            case Arrange():
                for quota in wish.quotas:
                    scene = with_quota_met(quota, scene)
            case Open():
                scene = scene.set_open(wish.place, open=wish.open)
            case Press():
                scene = scene.set_button(wish.button, pressed=True)
    return scene


def with_quota_met(quota: Quota, scene: Scene) -> Scene:
    there = placed(quota, scene)
    away = [name for name in quota.items if name not in there and scene.location_of(name)]
    for name in away[: max(0, quota.count - len(there))]:
        for place in scene.places:
            if place.open is False and place.name in (scene.place_of(name), quota.location):
                scene = scene.set_open(place.name, open=True)
        try:
            scene = scene.move_item(name, quota.location)
        except SceneError:  # Into a gripper, or with something in the way: the pose is left as it is.
            scene = scene.with_item(scene.item(name).but(location=quota.location))
    return scene


def still_wanted(earlier: Sequence[Wish], later: Wish, scene: Scene) -> list[Wish]:
    """What is left of earlier wishes once `later` has overruled them. `scene` is the one after `later`."""
    moved = {name for quota in later.quotas for name in quota.items} if isinstance(later, Arrange) else set()
    covered = {quota.location for quota in later.quotas} - set(scene.locations) if isinstance(later, Arrange) else set()
    left: list[Wish] = []
    for wish in earlier:
        if isinstance(wish, Arrange):
            lasting = (each for each in wish.quotas if each.location not in (*moved, *covered, *scene.grippers))
            quotas = [_without(quota, moved) for quota in lasting]
            wish = wish.but(quotas=tuple(quota for quota in quotas if quota.count))
        if holds(wish, scene):
            left.append(wish)
    return left


def sparing(request: Request, earlier: Iterable[Wish], scene: Scene) -> Request:
    """The request, choosing none of the items that earlier wishes have placed wherever others will do."""
    quotas = (quota for wish in earlier if isinstance(wish, Arrange) for quota in wish.quotas)
    settled = {name for quota in quotas for name in placed(quota, scene)}

    def narrowed(quota: Quota, others: Sequence[Quota]) -> Quota:
        free = tuple(name for name in quota.items if name not in settled or name in placed(quota, scene))
        needed = sum(other.count for other in others if {*other.items} & {*quota.items})
        return quota.but(items=free) if len(free) >= needed else quota

    wishes = (
        wish.but(quotas=tuple(narrowed(quota, wish.quotas) for quota in wish.quotas))
        if isinstance(wish, Arrange)
        else wish
        for wish in request.wishes
    )
    return request.but(wishes=tuple(wishes))


def _without(quota: Quota, moved: set[str]) -> Quota:
    items = tuple(name for name in quota.items if name not in moved)
    return quota.but(items=items, count=max(0, quota.count - (len(quota.items) - len(items))))
