"""`no-work`: a stage that is passed by the work of the one before it, whatever the seed."""

from playground.catalog import Catalog
from playground.checks.checker.report import Findings, label
from playground.checks.checker.route import Leg, Route, cut_after
from playground.checks.checker.trying import trying
from playground.engine.state import State
from playground.play.foresight import foresee
from playground.solver import Effort, ways_to_pass

OTHER_SEEDS = 4
"""Those that are solved as well, since on one seed a stage may be satisfied by chance."""
LISTING = 200
"""The steps spent on other ways through the stage before."""


def find_idle_stages(findings: Findings, route: Route, catalog: Catalog) -> None:
    source, idle = findings.source, set[int]()
    for leg in route.legs:
        if leg.is_sound and leg.next_index > leg.index + 1:
            with trying():
                idle |= set(range(leg.index + 1, _least_reach(leg)))
    for seed in range(source.seed + 1, source.seed + 1 + OTHER_SEEDS):
        on_both = set[int]()
        with trying():
            if idle:
                on_both = _idle_in(catalog.start(source.but(seed=seed)).state, idle, route.start)
        idle = on_both
    for index in sorted(idle):
        findings.add(
            "no-work",
            index,
            f"{label(route.start, index)} passes with no move of its own, on every seed tried: "
            f"each way found through stage {index} passes it too.",
            f"Have it ask for more than stage {index} does, or drop it.",
            route.moves_to(index),
        )


def _least_reach(leg: Leg) -> int:
    """The first stage that some way through the leg's own leaves to be done. Ways with needless calls do not count."""
    entry = cut_after(leg.entry, leg.next_index - 1)
    ways = ways_to_pass(entry, Effort(LISTING, mishaps=[], looking_ahead=True), most_calls=len(leg.way.calls))
    return min((way.end.index for way in ways if way.end.active), default=leg.next_index)


def _idle_in(state: State, candidates: set[int], checked: State) -> set[int]:
    """Those of some stages that are the same in another seed's run, and need no move there either."""
    same = {
        index
        for index in candidates
        if index < len(state.slots)
        and (state.slots[index].row.name, state.slots[index].row.instruction) == (checked.slots[index].row.name, None)
    }
    end = foresee(cut_after(state, max(same))).end if same else state
    return {index for index in same if end.slots[index].row.cause == "satisfied"}
