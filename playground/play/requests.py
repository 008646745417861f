"""Turning what a user wishes for into stages that verify all of it, and into the calls that fulfil it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from playground.contract.goals import BaseGoal
from playground.contract.restraint import NothingElse
from playground.contract.scene_goals import IsOpen
from playground.contract.specs import Spec
from playground.contract.standard_goals import Placed, Pressed, Share
from playground.contract.standard_stages import AcknowledgeStage, GoalStage
from playground.engine.moves import Call, Inject
from playground.engine.state import State
from playground.engine.step import step
from playground.engine.turn import RefusedError
from playground.language import Arrange, Open, Press, Request, Wish
from playground.play.foresight import PATIENCE_FOR_A_REQUEST, foresee, in_view
from playground.play.wishes import after, already_holds, holds, still_wanted
from playground.solver import call_for
from playground.solver.choices import outside_stages
from playground.solver.lookahead import NO_LIMIT
from playground.solver.lower_bounds import follows_the_rules
from playground.world.ideal import IDEAL
from playground.world.primitives import Primitive
from playground.world.scene import Scene


@dataclass(frozen=True)
class _Checkpoint:
    goals: list[BaseGoal]
    description: str
    button: str | None = None


def stages_for(
    request: Request, instruction: str | None, state: State, *, linked: bool = False, answered: bool = False
) -> tuple[Spec, ...]:
    """One stage for each press, drawer and item to move in `state.scene`. Their budgets are still to be sized.

    Each lets only the things of its own wish change, which verifies the exceptions and the order too. A request that
    holds already only needs acknowledging. With `answered`, a completion answer follows.
    """
    checkpoints = list(_checkpoints(request, state.scene))
    if not checkpoints:
        return (AcknowledgeStage(instruction or request.summary, linked).to_spec(),)
    logged = [button.name for button in state.scene.buttons if _is_logged(state, button.name)]
    return tuple(
        GoalStage(
            each.goals,
            None if number else instruction,
            each.description,
            target_tool_calls=None,
            max_tool_calls=NO_LIMIT,
            answer_after=answered and each is checkpoints[-1],
            linked_to_prev=linked,
            expected_log=[name for name in logged if name == each.button],
            forbidden_log=[name for name in logged if name != each.button],
        ).to_spec()
        for number, each in enumerate(checkpoints)
    )


def calls_for(request: Request, state: State, *, hasty: bool = False) -> list[Call]:
    """Calls that fulfil the request now. Where there is a choice, they follow the run's own solution."""
    if already_holds(request, state.scene):
        return []
    solution = foresee(asked_only(request, state), foresee(in_view(state)).calls, hasty=hasty)
    if solution.status != "solved":
        raise no_way(solution.end.slots[solution.end.index].row.description, state.scene)
    return solution.calls


def asked_only(request: Request, state: State) -> State:
    """`state`, with the request's stages in place of its own."""
    trial = outside_stages(state)
    wanted = Inject(what="request", text=request.summary, specs=stages_for(request, request.summary, trial))
    return step(trial, wanted, IDEAL, planning=True).state


def no_way(description: str, scene: Scene) -> RefusedError:
    words = f"I found no way to do this with my tools, as things stand: {description}"
    if not follows_the_rules(scene):
        words += (
            f" This scenario's tools can only be tried out, and I give up after {PATIENCE_FOR_A_REQUEST:g} s."
            " Either they do not allow it, or it takes more calls than I could try."
        )
    return RefusedError(words)


def _checkpoints(request: Request, scene: Scene) -> Iterator[_Checkpoint]:
    done: list[Wish] = []
    for wish in request.wishes:
        before, scene = scene, after([wish], scene)
        done = still_wanted(done, wish, scene)
        if not holds(wish, before):
            yield from _checkpoints_of(wish, done, request.keep, before)
        done.append(wish)


def _checkpoints_of(wish: Wish, done: Sequence[Wish], keep: Sequence[str], scene: Scene) -> Iterator[_Checkpoint]:
    """What was `done` before must still hold, and may be put right if something has undone it."""
    kept = _shares(done)
    drawers = [each for each in done if isinstance(each, Open)]
    staying: list[BaseGoal] = [IsOpen(each.place, each.open) for each in drawers]
    staying += [Placed(kept, sum(share.count for share in kept))] if kept else []

    def goals(goal: BaseGoal, *operated: str) -> list[BaseGoal]:
        names = [*operated, *(each.place for each in drawers)]
        return [goal, *staying, NothingElse([*_shares([wish]), *kept], names, list(keep))]

    match wish:
        case Press():
            yield _Checkpoint(goals(Pressed(wish.button), wish.button), f"Press {wish.button}.", wish.button)
        case Open():
            verb = "Open" if wish.open else "Close"
            yield _Checkpoint(goals(IsOpen(wish.place, wish.open), wish.place), f"{verb} {wish.place}.")
        case Arrange():
            shares = _shares([wish])
            total = sum(share.count for share in shares)
            first = Placed(shares, total).explain(scene).have + 1
            words = wish.description[:1].upper() + wish.description[1:].rstrip(".")
            for n in range(first, total + 1):
                yield _Checkpoint(
                    goals(Placed(shares, n)), f"{words}." if first == total else f"{words} ({n} of {total})."
                )


def _shares(wishes: Sequence[Wish]) -> list[Share]:
    quotas = (quota for wish in wishes if isinstance(wish, Arrange) for quota in wish.quotas)
    return [Share(cubes=quota.items, location=quota.location, count=quota.count, directly=True) for quota in quotas]


def _is_logged(state: State, button: str) -> bool:
    """Whether the tools log a press under the button's name. One that is already down shows a press only there."""
    trial = outside_stages(state).but(faults=())
    while held := trial.scene.held:
        trial = trial.but(scene=trial.scene.remove_item(held.name))
    robots = trial.scene.robots
    for robot in [each.name for each in robots] if len(robots) > 1 else [None]:
        if call := call_for(trial, Primitive(action="press", target=button, robot=robot)):
            return any(log.content == button for log in step(trial, call, IDEAL, planning=True).state.full_log)
    return False
