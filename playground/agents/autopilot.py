"""The reference player. It reads the goals and the expected answers, so it is no model of an agent."""

from collections.abc import Callable, Hashable

from playground.agents.agent import AgentError, Decision
from playground.engine.authors import captured_prints, limiting_time
from playground.engine.events import Called
from playground.engine.moves import CANCEL, NEXT, PASS, RESUME, SUSPEND, Call, Move, Reply
from playground.engine.run import Node
from playground.engine.state import Slot, State
from playground.engine.step import step
from playground.solver import Effort, Solution, Way, solve_next, ways_to_pass, without_work
from playground.solver.edits import applied_edit
from playground.solver.keys import run_key
from playground.solver.lower_bounds import follows_the_rules
from playground.world.ideal import IDEAL

NO_ANSWER = Reply(
    text="(Not judged: the autopilot has no answer of its own here, and goes on.)",
    verdict="unjudged",
    reason="The stage gives no expected answer for the autopilot to read.",
)


class Autopilot:
    name = "autopilot"

    def __init__(self, solve: Callable[[State], Solution] = solve_next) -> None:
        self._solve = solve
        self._plan: dict[Hashable, tuple[State, Move, int, float]] = {}
        """For each state along the last solution: the move, the moves left in its stage, and the reach."""

    def fork(self, solve: Callable[[State], Solution]) -> "Autopilot":
        """One that decides as this one would now, and leaves this one's plan alone."""
        forked = Autopilot(solve)
        forked._plan = self._plan
        return forked

    def decide(self, node: Node) -> Decision:
        if node.state is None:
            raise AgentError("This step is for viewing only.")
        return Decision(self.next_move(node.state))

    def next_move(self, state: State) -> Move:
        """What to do now. It plans again whenever the state has left its plan."""
        slot = state.active
        if slot is None:
            if state.running:
                return NEXT
            raise AgentError(
                "No stage is left. Make a request." if state.outcome != "failed" else "This branch has failed."
            )
        if state.hidden:
            return NEXT if state.running else _continuation(state) or PASS
        if slot.row.kind != "action":
            return _answer(state, slot)
        planned = self._planned(state)
        work = state.held or state.running or next(iter(state.parked), None)
        if work is None:
            return planned[0]
        go_on = NEXT if work is state.running else RESUME
        if work.call == planned[0] or self._is_as_good(state, go_on, *planned[1:]):
            return go_on
        needed_later = (slot.row.interrupts or slot.row.origin == "injected") and _interrupted(state) is not None
        if not needed_later:
            return CANCEL
        return SUSPEND if state.held or state.running else planned[0]

    def _planned(self, state: State) -> tuple[Move, int, float]:
        if (key := run_key(state)) not in self._plan:
            solution = self._solve(state)
            if not solution.ways:
                raise AgentError(_why_stuck(state, solution))
            self._plan = {
                run_key(before): (before, move, len(way.moves) - place, solution.reach)
                for way in _to_follow(solution, state)
                for place, (before, move) in enumerate(zip(way.states, way.moves, strict=True))
            }
        return self._plan[key][1:]

    def _is_as_good(self, state: State, move: Move, moves_left: int, reach: float) -> bool:
        """Whether the work's own next call passes this stage as quickly as the solver's, and leads as far."""
        with captured_prints():
            result = step(state, move, IDEAL, planning=True)
        if not all(event.ok for event in result.events if isinstance(event, Called)):
            return False
        rest = self._solve(result.state)
        if result.state.outcome == "failed" or rest.reach < reach:
            return False
        passed = result.state.slots[state.index].row.status == "passed"
        return passed or (bool(rest.ways) and len(rest.ways[0].moves) < moves_left)


def _to_follow(solution: Solution, state: State) -> tuple[Way, ...]:
    """Of a search that only looked a little ahead, just the first stage: the last ones may lead to a dead end."""
    return solution.ways if solution.status == "solved" or follows_the_rules(state.scene) else solution.ways[:1]


def _why_stuck(state: State, solution: Solution) -> str:
    how = "No calls can" if solution.status == "unsolvable" else "The solver found no calls that"
    stuck = f"{how} pass stage {state.index + 1} from here within its limit."
    if edit := applied_edit(without_work(state)):
        return f"{stuck} {edit} Skip the stage to go on."
    wanted = state.slots[state.index].row.description.rstrip(".")
    return f'{stuck} It wants: "{wanted}". Undo, or start over.'


def _answer(state: State, slot: Slot) -> Reply:
    if slot.row.kind == "reply":
        return Reply(text="Done." if slot.row.instruction is None else "Understood.")
    if state.unsure:
        raise AgentError("The judge is unsure of the reply, and waits for your verdict.")
    if not state.expected_answer:
        return NO_ANSWER
    return Reply(text=state.expected_answer)


def _interrupted(state: State) -> int | None:
    """The index of the next stage that continues the work which the active stage interrupts."""
    active = state.slots[state.index].row
    for index in range(state.index + 1, len(state.slots)):
        row = state.slots[index].row
        same_request = active.origin == "injected" and row.request == active.request
        if (row.status, row.kind, row.instruction) == ("waiting", "action", None) and not same_request:
            return index
    return None


@limiting_time
def _continuation(state: State) -> Call | None:
    """The call that the robot was about to make, not knowing of the hidden instruction."""
    index = None if state.parked else _interrupted(state)
    if index is None:
        return None
    unaware = without_work(state).with_slot(index, state.slots[index].with_row(status="active"))
    with captured_prints():
        way = next(ways_to_pass(unaware.but(index=index, hidden=False), Effort(1000, mishaps=[])), None)
    return way.calls[0] if way else None
