"""What else passes a stage: ways that doom a later one, and the same calls in another order."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from itertools import groupby, pairwise

from playground.checks.checker.attempts import QUICK, StageSearch
from playground.checks.checker.report import Findings, label, listed
from playground.checks.checker.route import Leg, Route, cut_after, played
from playground.engine.authors import AuthorError
from playground.engine.moves import Call, Move
from playground.engine.state import State
from playground.solver import Effort, Way, ways_to_pass
from playground.solver.keys import reads_history, run_key
from playground.solver.lookahead import bound_for, solve_within

LISTING = 200
"""The steps spent on listing other ways to pass one stage."""
FOLLOWING = 300
"""The steps after which no further one of those ways is followed to the end."""
MOST_SWAPS = 12


def report_dead_end(findings: Findings, moves: Sequence[Move], way: Way, blocked: State) -> None:
    entry = way.states[0]
    findings.add(
        "dead-end",
        entry.index,
        f"{label(entry, entry.index)} can be passed by {listed(way.calls)}, "
        f"after which stage {blocked.index + 1} cannot be passed within its limit.",
        f"Tighten the goals of stage {entry.index + 1} to rule that out, or give stage {blocked.index + 1} more room.",
        moves,
    )


def find_dead_ends(findings: Findings, route: Route) -> None:
    for legs in _sound_stretches(route):
        last = legs[-1].next_index - 1
        safe: set[Hashable] = set()
        for leg, following in reversed(list(pairwise(legs))):
            safe.add(run_key(cut_after(following.entry, last)))
            if leg.way.calls and all((each.code, each.stage) != ("dead-end", leg.index) for each in findings.found):
                _try_other_ways(findings, route, cut_after(leg.entry, last), safe)


def _sound_stretches(route: Route) -> list[list[Leg]]:
    return [list(legs) for sound, legs in groupby(route.legs, lambda leg: leg.is_sound) if sound]


def _try_other_ways(findings: Findings, route: Route, entry: State, safe: set[Hashable]) -> None:
    spent = 0
    for way in ways_to_pass(entry, Effort(LISTING, mishaps=[]), by_log=reads_history(entry, skip=1)):
        if way.end.active is None or run_key(way.end) in safe:
            continue
        effort = Effort(bound := bound_for(way.end), mishaps=[])
        rest = solve_within(way.end, effort, safe=safe)
        if rest.status == "solved":
            safe.update(run_key(each.states[0]) for each in rest.ways)
        elif rest.status == "unsolvable" or _is_beyond_reach(way.end):
            moves = [*route.moves_to(entry.index), *way.moves, *rest.moves]
            return report_dead_end(findings, moves, way, rest.end)
        if (spent := spent + bound - effort.steps) > FOLLOWING:
            break
    return None


def _is_beyond_reach(entry: State) -> bool:
    attempt = StageSearch(entry).any_way(entry.slots[entry.index].row.limit, QUICK)
    return attempt.way is None and attempt.proven


def find_other_orders(findings: Findings, route: Route) -> None:
    """Within the stages under one instruction, swap neighbouring jobs: runs of calls that end with every hand free."""
    for legs in _under_one_instruction(route):
        entry, jobs = cut_after(legs[0].entry, legs[-1].next_index - 1), _jobs(legs)
        opening = [move for move in legs[0].way.moves if not isinstance(move, Call)]
        swaps = [place for place, (one, other) in enumerate(pairwise(jobs)) if one[1] != other[1]]
        for place in swaps[:MOST_SWAPS]:
            (index, one), (_, other) = jobs[place : place + 2]
            swapped = [*jobs[:place], jobs[place + 1], jobs[place], *jobs[place + 2 :]]
            moves = [*opening, *(call for _, job in swapped for call in job)]
            if _passes(entry, moves):
                findings.add(
                    "any-order",
                    index,
                    f"{label(entry, index)}: the same calls also pass with {listed(other)} before {listed(one)}.",
                    "If the order matters, check it in verif_log_completion.",
                    [*route.moves_to(entry.index), *moves],
                )
                break


def _under_one_instruction(route: Route) -> Iterator[list[Leg]]:
    for stretch in _sound_stretches(route):
        group: list[Leg] = []
        for leg in stretch:
            if not leg.way.calls or leg.entry.slots[leg.index].row.instruction is not None:
                yield from [group] if group else []
                group = []
            group += [leg] if leg.way.calls else []
        yield from [group] if group else []


def _jobs(legs: list[Leg]) -> list[tuple[int, list[Call]]]:
    """Each with the index of the stage in which it begins."""
    jobs: list[tuple[int, list[Call]]] = []
    for leg in legs:
        for before, move in zip(leg.way.states, leg.way.moves, strict=True):
            if isinstance(move, Call):
                if not jobs or before.scene.held is None:
                    jobs.append((leg.index, []))
                jobs[-1][1].append(move)
    return jobs


def _passes(state: State, moves: list[Move]) -> bool:
    with suppress(AuthorError):
        for move in moves:
            if state.active is None:
                return False
            state = played(state, [move]).end
    return state.outcome in ("succeeded", "finished")
