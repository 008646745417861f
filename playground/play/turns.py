"""A request means what it will mean when its turn comes.

It is read against the scene that the solver expects by then. If the scene turns out otherwise, it is read again, and a
move of its own gives it new stages. So `step` never parses, and a replay needs no grammar.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from playground.contract.standard_stages import AcknowledgeStage
from playground.engine.injection import place_of, queued, standing
from playground.engine.moves import Inject, InjectionKind
from playground.engine.run import Node
from playground.engine.state import Injection, StageRow, State
from playground.engine.step import step
from playground.engine.turn import RefusedError
from playground.language import Context, Order, Request, Unclear, resolve
from playground.play import wishes
from playground.play.foresight import foresee
from playground.play.interruptions import Preview, preview
from playground.play.memory import Asked, Memo, context_at, requests_at
from playground.play.plans import last_stage_of_plan
from playground.play.requests import no_way, stages_for
from playground.solver import unlimited
from playground.world.ideal import IDEAL
from playground.world.scene import Scene


class UnclearRequestError(RefusedError):
    """A request has no one meaning in the scene that it was read against."""

    def __init__(self, unclear: Unclear) -> None:
        super().__init__(unclear.message)
        self.pending = unclear.pending


@dataclass(frozen=True)
class Proposal:
    """A request as new stages, before anything is changed."""

    asked: Asked
    preview: Preview
    """Its `memo` holds `asked`."""
    needs_no_work: bool

    def require_a_way(self, scene: Scene) -> None:
        """Raise RefusedError if the solver cannot pass one of its stages."""
        for row in self.preview.added:
            if row.id == self.preview.stuck_at:
                raise no_way(row.description, scene)


def open_requests(state: State) -> list[Injection]:
    """Those with work still to do, oldest first."""
    return [each for each in standing(state) if each.what in ("request", "change")]


def read(order: Order, context: Context, head: Node, scene: Scene, own_id: int | None = None) -> Request:
    """What `order` asks for in `scene`, undoing no earlier request where it has the choice."""
    meaning = resolve(order, scene, head.live_state.setup.vocabulary, context)
    if isinstance(meaning, Unclear):
        raise UnclearRequestError(meaning)
    earlier = takewhile(lambda asked: own_id is None or asked.id != own_id, requests_at(head))
    return wishes.sparing(meaning, (wish for asked in earlier for wish in asked.wishes), scene)


def propose(head: Node, order: Order, context: Context, after: int | None = None, *, linked: bool = False) -> Proposal:
    """The request as stages that follow the stage `after`, or else come at the next boundary."""
    state = head.live_state
    what: InjectionKind = "change" if order.replaces and state.active else "request"
    scene, follows_an_answer = _turn(state, what, after)
    request = read(order, context, head, scene)
    previous = next((each.id for each in requests_at(head)[-1:] if _rows_to_do(state, each.id)), None)
    asked = _asked(request, context, state, scene).but(
        id=state.next_id, follows=previous, linked=linked, answered=follows_an_answer
    )
    specs = stages_for(request, _instruction(asked), state.but(scene=scene), linked=linked, answered=asked.answered)
    outlook = preview(state, Inject(what=what, text=asked.text, specs=specs), after)
    if outlook.stuck_at is not None:  # Its budgets may be guesses, so it is read again whatever the scene.
        asked = asked.but(objects={})
    memo = Memo(context=request.context, asked=asked)
    return Proposal(asked, replace(outlook, memo=memo), wishes.already_holds(request, scene))


def as_plan(request: Request, context: Context, state: State) -> Memo:
    """What to remember of a request whose calls the next move starts."""
    asked = _asked(request, context, state, state.scene).but(work=state.steps + 1)
    return Memo(context=request.context, asked=asked)


def stage_to_follow(head: Node, order: Order, *, after_any_answer: bool) -> int | None:
    """The id of the stage that a request waits for, or None for the next boundary.

    "Then" waits for the request before it. No request comes between another and its completion answer, which it could
    make untrue. With `after_any_answer`, that goes for the answers of the scenario's own stages too.
    """
    state = head.live_state
    if state.active is None:
        return None
    after = _end_of_last_request(head) if order.waits and not order.replaces else None
    place = place_of(state, Inject(what="change" if order.replaces else "request", text="", after=after))
    waiting = set() if order.replaces else {stage for each in queued(state) for stage in each.added}
    for row in (slot.row for slot in state.slots[place:] if slot.row.unfinished):
        owed = row.origin == "completion" and not row.resets and (after_any_answer or row.request is not None)
        if not (owed or (after is not None and row.id in waiting)):
            break
        after = row.id
    return after


def revision(head: Node, injection: Injection) -> Proposal | None:
    """New stages for the active request, if things are not as it expected. Raises RefusedError if it cannot be done.

    Once it has begun, only a request for a state is read again, if its stages would no longer bring that about.
    """
    state, requests = head.live_state, requests_at(head)
    if (asked := next((each for each in requests if each.id == injection.id), None)) is None:
        return None
    begun = any(slot.row.request == asked.id and slot.row.status == "passed" for slot in state.slots)
    context = asked.before if begun else _context_at_its_turn(asked, requests, head)
    if (state.scene.objects, context) == (asked.objects, asked.before):
        return None
    if begun and (not asked.lasting or _is_met(asked, wishes.after(asked.wishes, state.scene), state)):
        return None
    request = read(asked.order, context, head, state.scene, asked.id)
    fresh = _asked(request, context, state, state.scene).but(
        id=asked.id, text=asked.text, follows=asked.follows, linked=asked.linked, answered=asked.answered
    )
    instruction = state.slots[state.index].row.instruction and _instruction(fresh)
    specs = stages_for(request, instruction, state, linked=asked.linked, answered=asked.answered)
    outlook = preview(state, Inject(what=injection.what, text=asked.text, specs=specs, revises=asked.id))
    latest = request.context.but(rules=context_at(head).rules) if asked is requests[-1] else None
    memo = Memo(context=latest, asked=fresh)
    proposal = Proposal(fresh, replace(outlook, memo=memo), wishes.already_holds(request, state.scene))
    proposal.require_a_way(state.scene)
    return proposal


def undoing_stage(proposal: Proposal, state: State) -> StageRow | None:
    """The first later stage in which, going by the solver, the robot undoes the request."""
    asked, ways = proposal.asked, proposal.preview.ways
    last = max(index for index, row in enumerate(proposal.preview.board.stages) if row.request == asked.id)
    later = [way for way in ways if way.states[0].index > last]
    for way in later:
        row = proposal.preview.board.stages[way.states[0].index]
        world_acts = row.resets or way.end.slots[way.end.index].row.has_event
        scenes = [each.scene for each in (way.states if world_acts else (*way.states, way.end))]
        if any(_is_met(asked, one, state) and not _is_met(asked, other, state) for one, other in pairwise(scenes)):
            return row
    return None


def _asked(request: Request, context: Context, state: State, scene: Scene) -> Asked:
    asked = Asked(
        id=None,
        text=request.worded(request.order.line),
        order=request.order,
        wishes=request.wishes,
        summary=request.summary,
        before=context,
        after=request.context,
        objects=scene.objects,
        lasting=True,
    )
    return asked.but(lasting=_is_met(asked, wishes.after(request.wishes, scene), state))


def _is_met(asked: Asked, scene: Scene, state: State) -> bool:
    """A request for a state is met where, said again, it would find nothing to do."""
    if not asked.lasting:
        return all(wishes.holds(wish, scene) for wish in asked.wishes[-1:])
    meaning = resolve(asked.order, scene, state.setup.vocabulary, asked.before)
    return isinstance(meaning, Unclear) or wishes.already_holds(meaning, scene)


def _instruction(asked: Asked) -> str:
    """Whoever plays the stages is told the rules that they verify."""
    rules = " ".join(rule.text for rule in asked.before.rules)
    return f"{asked.text} (Standing rules: {rules})" if rules else asked.text


def _turn(state: State, what: InjectionKind, after: int | None) -> tuple[Scene, bool]:
    """The scene expected where new stages would begin, and whether they would open a new exchange with the user."""
    if state.active is None:
        return state.scene, True
    probe = Inject(what=what, text="", specs=(AcknowledgeStage("Go.").to_spec(),), after=after)
    trial = step(state, probe, IDEAL, planning=True).state
    place = next(index for index, slot in enumerate(trial.slots) if slot.row.request == state.next_id)
    before = [slot.row for slot in trial.slots[:place] if slot.row.status != "skipped"]
    follows = [slot.row for slot in trial.slots[place + 1 :] if slot.row.unfinished]
    opens = bool(before) and before[-1].origin == "completion" and all(row.instruction for row in follows[:1])
    return foresee(unlimited(trial.but(slots=trial.slots[: place + 1]))).end.scene, opens


def _end_of_last_request(head: Node) -> int | None:
    """With no request of the user's on this branch, the scenario's own instruction is the one before."""
    state = head.live_state
    match requests_at(head)[-1:]:
        case [Asked(id=None) as planned]:
            return last_stage_of_plan(state, planned.work)
        case [asked]:
            rows = _rows_to_do(state, asked.id)
        case _:
            interaction = state.slots[state.index].row.interaction
            rows = [row for row in head.board.stages if row.unfinished and row.interaction == interaction]
    return rows[-1].id if rows else None


def _rows_to_do(state: State, request: int | None) -> list[StageRow]:
    rows = (slot.row for slot in state.slots)
    return [row for row in rows if request is not None and row.request == request and row.unfinished]


def _context_at_its_turn(asked: Asked, requests: Sequence[Asked], head: Node) -> Context:
    """With what the request before it came to mean, and the rules that hold now."""
    previous = next((each for each in requests if asked.follows is not None and each.id == asked.follows), None)
    return (previous.after if previous else asked.before).but(rules=context_at(head).rules, task=asked.before.task)
