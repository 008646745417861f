"""A session that takes on the user's requests, reads each again at its turn, and takes them back."""

from dataclasses import dataclass, field
from typing import Any

from playground.agents.agent import Agent, Decision
from playground.engine.amendments import revisable
from playground.engine.moves import CANCEL, Control, Inject, Move, Plan, Reply, Withdraw
from playground.engine.run import Node
from playground.engine.step import refuse_if_failed, step
from playground.engine.turn import RefusedError
from playground.language import Context, Order, Request
from playground.play import interruptions, replies, turns
from playground.play.driver import Driver
from playground.play.interruptions import Preview
from playground.play.memory import Memo, context_at, requests_at
from playground.play.plans import plan_for, serving_plan
from playground.play.progress import task_of
from playground.play.session import Session
from playground.play.turns import Proposal
from playground.play.wishes import already_holds
from playground.world.ideal import IDEAL


@dataclass
class RequestSession(Session):
    agent: Agent | None = None
    """Who plays when the robot is left to itself. By default the autopilot."""
    by_hand: bool = False
    """Whether the person plays the robot, as in the terminal. An instruction is then their own plan, whatever it does
    to the scenario's stages. Otherwise no request can fail the run: each is tried in the ideal world first."""
    driver: Driver = field(init=False)
    _caught_up: Node | None = field(default=None, init=False)

    def __post_init__(self) -> None:
        self.driver = Driver(self, self.agent or self.autopilot)

    @property
    def context(self) -> Context:
        """What the next line is read in."""
        unsaved = Memo.model_validate(self.memo).context if self.memo else None
        return (unsaved or context_at(self.head)).but(task=task_of(self.head))

    # Moves, each against stages that are up to date

    def make(self, move: Move, by: str = "person", data: dict[str, Any] | None = None) -> Node:
        if not isinstance(move, Inject | Withdraw):
            self.catch_up()
        node = super().make(move, by, data)
        self.catch_up()
        return node

    def follow(self, agent: Agent, decision: Decision | None = None) -> Node:
        self.catch_up()
        return super().follow(agent, decision)

    def next_up(self) -> Agent | Control | Reply | None:
        """As `Driver.next_up`."""
        self.catch_up()
        return self.driver.next_up()

    def go_to(self, node: Node) -> None:
        super().go_to(node)
        self._caught_up = None
        self.driver.pause()

    def catch_up(self) -> None:
        """Read the active request again if the scene is not the one expected. Give it up if it has lost its sense."""
        if self._caught_up is self.head or self.head.state is None:
            return
        self._caught_up = self.head
        if (request := revisable(self.state)) is None:
            return
        try:
            revised = turns.revision(self.head, request)
        except RefusedError as refusal:
            self._withdraw(request.id, f'I cannot do "{request.text}" after all. {refusal}', "robot")
            return
        if revised:
            if revised.asked.summary != next(each.summary for each in requests_at(self.head) if each.id == request.id):
                self.remark("robot", replies.rereading(revised))
            self.make_remembering(revised.preview.move, revised.preview.memo, "robot")

    def make_remembering(self, move: Move, memo: Memo | None, by: str = "person") -> None:
        head, before = self.head, self.memo
        self.memo = memo.model_dump(mode="json") if memo else before
        try:
            self.make(move, by)
        finally:
            if self.head is head:
                self.memo = before

    def drop_work(self, by: str = "person") -> None:
        """Cancel all that is held, running or parked."""
        while self.state.work:
            self.make(CANCEL, by)
            by = "robot"

    # Taking requests on

    def propose(self, order: Order, after: int | None = None, *, linked: bool = False) -> Proposal:
        """A request as new stages, to look at before `inject`. Raises RefusedError if it cannot be made."""
        after = turns.stage_to_follow(self.head, order, after_any_answer=False) if after is None else after
        return turns.propose(self.head, order, self.context, after, linked=linked)

    def inject(self, preview: Preview, *, robot_serves: bool = False) -> None:
        self.make_remembering(preview.move, preview.memo)
        self.driver.injected(preview, robot_serves=robot_serves)

    def take_on(self, order: Order) -> None:
        """Do what the user asks: within the present stages if that serves them, or else in stages of its own."""
        refuse_if_failed(self.state)
        if self.by_hand and (owed := self.head.board.active) and owed.origin == "completion":
            self.follow(self.autopilot)
        state, context, row = self.state, self.context, self.head.board.active
        after = turns.stage_to_follow(self.head, order, after_any_answer=True)
        as_told = self.by_hand and not (row and row.origin == "injected" and row.kind == "action")
        idle = not (self.driver.busy or state.running or state.held or state.hidden)
        may_begin = idle and self.driver.agent is self.autopilot and not (order.waits and after is not None)
        if as_told or may_begin:
            request = turns.read(order, context, self.head, state.scene)
            if self._do_without_stages(request, context, as_told=as_told):
                return
        self._accept(turns.propose(self.head, order, context, after))

    def _do_without_stages(self, request: Request, context: Context, *, as_told: bool) -> bool:
        """Whether the request needs no stages of its own, since it serves the present ones or holds already."""
        state, holds = self.state, already_holds(request, self.state.scene)
        plan = None if state.active is None else (plan_for if as_told else serving_plan)(request, state)
        if plan is None and not (holds and (as_told or state.active is None or not request.replaces)):
            return False
        if plan:
            step(state, plan, IDEAL, planning=True)  # What the engine would refuse is not called understood.
        self.remark("robot", f"{'That is already so' if holds else 'Understood'}: {request.summary}")
        if plan is None:
            self.memo = Memo(context=request.context).model_dump(mode="json")
        else:
            self.make_remembering(plan, turns.as_plan(request, context, state))
            self.driver.following = "carefully"
        return True

    def _accept(self, proposal: Proposal) -> None:
        preview, state = proposal.preview, self.state
        proposal.require_a_way(state.scene)
        if preview.spoils:
            raise RefusedError(f"I will leave that, since it would spoil the run. {preview.why_declined}")
        self.remark("robot", replies.acceptance(proposal, state, turns.undoing_stage(proposal, state)))
        persons_plan = self.by_hand and state.active is None
        self.inject(preview, robot_serves=not persons_plan)
        if persons_plan:
            self.make(Plan(calls=tuple(call for way in preview.ways for call in way.calls), text=proposal.asked.text))

    # Taking them back

    def withdraw_last(self) -> bool:
        """Take back the newest request that is unfinished. Returns whether there was one."""
        state, asked = self.state, requests_at(self.head)
        if asked and state.work and asked[-1].work == state.work[0].id:
            self.driver.pause()
            self.remark("robot", replies.withdrawal(asked[-1].text, state.scene))
            self.make(CANCEL)
        elif unfinished := turns.open_requests(state):
            self._withdraw(unfinished[-1].id, replies.withdrawal(unfinished[-1].text, state.scene), "person")
        else:
            return False
        return True

    def withdraw_all(self) -> bool:
        """Take back every unfinished request. Returns whether there was one."""
        head = self.head
        while self.withdraw_last():
            pass
        return self.head is not head

    def withdraw(self, injection: int) -> None:
        self._withdraw(injection, None, "person")

    def _withdraw(self, injection: int, words: str | None, by: str) -> None:
        """Later budgets get room for whatever it leaves half done."""
        move = Withdraw(injection=injection)
        step(self.state, move, IDEAL, planning=True)  # Nothing is said of a withdrawal that is refused.
        if words:
            self.remark("robot", words)
        latest = next((each for each in requests_at(self.head)[-1:] if each.id == injection), None)
        memo = Memo(context=latest.before.but(rules=context_at(self.head).rules)) if latest else None
        self.make_remembering(move, memo, by)
        if self.state.active is None:
            self.drop_work("robot")
        elif (outlook := interruptions.preview(self.state, Inject(what="budget", text="after a withdrawal"))).raises:
            self.make(outlook.move, "robot")
