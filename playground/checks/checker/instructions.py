"""`words-disagree`: doing what an instruction says, and seeing what its stages make of that."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, islice, takewhile

from playground.checks.checker.readings import InstructionReading
from playground.checks.checker.report import Findings, label, listed
from playground.checks.checker.route import Leg, Route, cut_after
from playground.checks.checker.trying import as_far_as_possible, errand, opening, trying
from playground.engine.moves import Call
from playground.engine.state import State
from playground.engine.verification import why_unfinished
from playground.language import Arrange, Press, Request, Unclear
from playground.play.requests import asked_only
from playground.play.wishes import already_holds, holds, placed
from playground.solver import Way, calls_offered, unlimited
from playground.world.scene import Scene

MOST_CHOICES = 4
"""The other items that are tried under one instruction."""


@dataclass(frozen=True)
class _Job:
    """The stages that an instruction must get the robot through by itself."""

    legs: Sequence[Leg]
    last: int
    """The index of the last of them."""
    whole: bool
    """Whether they are all that it is about: nothing interrupts them, and no other request is still open."""

    @property
    def calls(self) -> list[Call]:
        return [call for leg in self.legs for call in leg.way.calls]


def find_disagreements(findings: Findings, route: Route, readings: Mapping[int, InstructionReading]) -> None:
    owing = False  # Whether an earlier request may be unfinished.
    for interaction in route.interactions():
        for place, leg in enumerate(interaction):
            reading = readings.get(leg.index)
            if reading is None or leg.row.kind != "action":
                continue
            request, legs, shared = reading.meaning, interaction[place:], place > 0 or (owing and leg.row.interrupts)
            owing = True
            if not (leg.is_sound and reading.complete):
                continue
            with trying():
                if isinstance(request, Unclear) and request.absent and request.order:
                    _report_absence(findings, route, legs, reading, request)
                elif isinstance(request, Request):
                    owing = not _is_fulfilled(request, (scene for each in legs for scene in each.scenes))
                    _try_the_words(findings, route, _job(legs, shared), reading, request, shared, fulfilled=not owing)


def _report_absence(
    findings: Findings, route: Route, legs: Sequence[Leg], reading: InstructionReading, why: Unclear
) -> None:
    """Unless a transition may still bring it, or the scenario's own simulator knows more than its scene shows."""
    entry = legs[0].entry
    if not (entry.scene.kinematic or any(leg.row.has_event for leg in legs[1:])):
        findings.add(
            "words-disagree",
            entry.index,
            f"{label(entry, entry.index)} says {reading.quoted} {why.message}",
            "Name what is in the scene, or put what is named there. A kind takes other names as its words.",
            [*route.moves_to(entry.index), *opening(entry)],
        )


def _job(legs: Sequence[Leg], shared: bool) -> _Job:
    """Where it is `shared` with an open request, a continuation may belong to that one."""
    slots, last = legs[0].entry.slots, legs[0].index
    for slot in () if shared else islice(slots, last + 1, None):
        row = slot.row
        if row.kind != "action" or row.instruction is not None or row.has_event or slots[last].row.resets:
            break
        last += 1
    own = list(takewhile(lambda leg: leg.index <= last and leg.is_sound, legs))
    following = slots[last + 1].row if last + 1 < len(slots) else None
    whole = not shared and own[-1].next_index > last and (following is None or following.origin == "completion")
    return _Job(own, min(last, own[-1].next_index - 1), whole)


def _try_the_words(
    findings: Findings,
    route: Route,
    job: _Job,
    reading: InstructionReading,
    request: Request,
    shared: bool,
    *,
    fulfilled: bool,
) -> None:
    entry = job.legs[0].entry
    done = _doing(request, entry, job.calls)
    if done is None:
        return
    # Limits are other findings' matter, unless the stages pass without what is asked and leave no room for it.
    start = cut_after(entry, job.last)
    start = start if job.whole and not fulfilled else unlimited(start)
    way = as_far_as_possible(start, [*opening(entry), *done.calls])
    says = f"{label(entry, entry.index)} says {reading.quoted}"
    if not _has_passed(way):
        # An open request may account for more work. And calls that move nothing, such as a look, go without saying.
        if not ((shared and fulfilled) or _begins_with(done, job)):
            message = f"{says} Doing that, with {listed(way.calls)}, {_shortfall(way)}"
            mend = f'Make the goals and the words ask for the same. The words were read as "{request.summary}"'
            findings.add("words-disagree", entry.index, message, mend, [*route.moves_to(entry.index), *way.moves])
        return
    for taken, other, narrowed in islice(_other_choices(request, reading, entry.scene, done.end.scene), MOST_CHOICES):
        if (instead := _doing(narrowed, entry, done.calls)) is None:
            continue
        way = as_far_as_possible(unlimited(start), [*opening(entry), *instead.calls])
        if not _has_passed(way):
            message = f"{says} That leaves the choice open, but {other} in place of {taken} {_shortfall(way)}"
            mend = "Name the one that is wanted, or count with CountAt, so that any will do."
            findings.add("words-disagree", entry.index, message, mend, [*route.moves_to(entry.index), *way.moves])
            return


def _doing(request: Request, entry: State, prefer: Sequence[Call]) -> Way | None:
    """Calls that do as asked and no more. What holds already gets a look, so that the stage is verified."""
    if already_holds(request, entry.scene):
        looks = [call for call in calls_offered(entry)[0] if call.name in entry.setup.detection_tools]
        return Way((looks[0],), (entry,), entry) if looks else None
    ways = errand(asked_only(request, entry), prefer)
    if not ways:
        return None
    states = tuple(state for way in ways for state in way.states)
    return Way(tuple(move for way in ways for move in way.moves), states, ways[-1].end)


def _other_choices(
    request: Request, reading: InstructionReading, before: Scene, after: Scene
) -> Iterator[tuple[str, str, Request]]:
    """An item that was chosen, another that fits the words as well, and the request with just that change."""
    wishes = [(place, wish) for place, wish in enumerate(request.wishes) if isinstance(wish, Arrange)]
    in_use = {name for _, wish in wishes for quota in wish.quotas for name in placed(quota, after)}
    in_use |= {name for name, _ in reading.context.origins}
    in_use |= {item.name for item in before.items if after.location_of(item.name) != item.location}
    for place, wish in wishes:
        for quota in wish.quotas:
            chosen = placed(quota, after)
            taken = next((name for name in chosen if before.location_of(name) != quota.location), None)
            for other in (name for name in quota.items if name not in in_use) if taken else ():
                narrowed = quota.but(items=tuple(other if name == taken else name for name in chosen))
                changed = wish.but(quotas=tuple(narrowed if each is quota else each for each in wish.quotas))
                yield (
                    str(taken),
                    other,
                    request.but(wishes=(*request.wishes[:place], changed, *request.wishes[place + 1 :])),
                )


def _is_fulfilled(request: Request, scenes: Iterator[Scene]) -> bool:
    """Whether each wish is met at some time, and none before the wishes ahead of it."""
    wishes = list(request.wishes)
    for scene in scenes:
        while wishes and (
            scene.button(wishes[0].button).pressed if isinstance(wishes[0], Press) else holds(wishes[0], scene)
        ):
            del wishes[0]
        if not wishes:
            return True
    return False


def _begins_with(done: Way, job: _Job) -> bool:
    """Whether things move just as they do on the route, for as long as that lasts."""
    ours = _changes([scene for leg in job.legs for scene in leg.scenes])
    return _changes([state.scene for state in (*done.states, done.end)])[: len(ours)] == ours


def _changes(scenes: Sequence[Scene]) -> list[dict[str, str]]:
    return [objects for objects, _ in groupby(scene.objects for scene in scenes)]


def _has_passed(way: Way) -> bool:
    return way.end.outcome in ("succeeded", "finished")


def _shortfall(way: Way) -> str:
    end = way.end
    slot, cause = end.slots[end.index], ""
    if slot.row.efficiency == "EXCEEDED":
        return f"takes stage {end.index + 1} past its limit."
    if end.outcome == "failed":
        return f"fails stage {end.index + 1}, at {way.moves[-1]}."
    with trying():
        cause = f": {why_unfinished(slot, end, None)}"
    return f"leaves stage {end.index + 1} unfinished{cause}."
