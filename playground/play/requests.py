"""Turning what a user wishes for into stages, and into the calls that fulfil it."""

from playground.contract.goals import BaseGoal
from playground.contract.specs import Spec
from playground.contract.standard_goals import Placed, Pressed, Share
from playground.contract.standard_stages import GoalStage
from playground.engine.moves import Call, Inject
from playground.engine.state import State
from playground.engine.step import step
from playground.engine.turn import RefusedError
from playground.language import Arrange, Press, Request, Wish
from playground.solver import call_for, solve
from playground.solver.choices import outside_stages
from playground.solver.lookahead import NO_LIMIT
from playground.world.ideal import IDEAL
from playground.world.primitives import Primitive
from playground.world.scene import Scene


def stages_for(request: Request, text: str, state: State, *, linked: bool = False) -> tuple[Spec, ...]:
    """One stage for each press and each cube to move, under one instruction. Their budgets are still to be sized.

    A request made with no stage left gets a completion answer.
    """
    scene = state.scene
    checks: list[tuple[BaseGoal, str, list[str]]] = []
    for wish in request.wishes:
        if isinstance(wish, Press):
            checks.append((Pressed(wish.button), f"Press {wish.button}.", _log_of_press(state, wish.button)))
            continue
        if not isinstance(wish, Arrange):
            raise RefusedError("I cannot open or close anything here.")
        shares = [Share(cubes=quota.items, location=quota.location, count=quota.count) for quota in wish.quotas]
        total = sum(share.count for share in shares)
        first = min(total, Placed(shares, total).explain(scene).have + 1)
        for n in range(first, total + 1):
            progress = "" if first == total else f" ({n} of {total})"
            checks.append((Placed(shares, n), f"{_sentence(wish.description)}{progress}.", []))
        scene = _after(wish, scene)
    return tuple(
        GoalStage(
            [goal],
            None if number else text,
            description,
            target_tool_calls=None,
            max_tool_calls=NO_LIMIT,
            answer_after=state.active is None and number == len(checks) - 1,
            linked_to_prev=linked,
            expected_log=log,
        ).to_spec()
        for number, (goal, description, log) in enumerate(checks)
    )


def calls_for(request: Request, text: str, state: State) -> list[Call]:
    """Calls that fulfil the request now. Where there is a choice, they follow the run's own solution.

    A wish that already holds gets no call: as a stage it would need one, and any would do.
    """
    wishes, scene = [], state.scene
    for wish in request.wishes:
        if not _holds(wish, scene):
            wishes.append(wish)
            scene = _after(wish, scene) if isinstance(wish, Arrange) else scene
    if not wishes:
        return []
    request = request.but(wishes=tuple(wishes))
    trial = outside_stages(state)
    wanted = Inject(what="request", text=text, specs=stages_for(request, text, trial))
    solution = solve(step(trial, wanted, IDEAL, planning=True).state, prefer=solve(state).calls)
    if solution.status != "solved":
        stuck = solution.end.slots[solution.end.index].row.description
        raise RefusedError(f"I found no way to do this with my tools, as things stand: {stuck}")
    return solution.calls


def already_holds(request: Request, scene: Scene) -> bool:
    return all(_holds(wish, scene) for wish in request.wishes)


def _holds(wish: Wish, scene: Scene) -> bool:
    return isinstance(wish, Arrange) and _after(wish, scene) == scene


def _sentence(description: str) -> str:
    return description[:1].upper() + description[1:].rstrip(".")


def _after(wish: Arrange, scene: Scene) -> Scene:
    """Roughly the scene once the wish is met: locations change, and poses do not."""
    for quota in wish.quotas:
        cubes = [cube for cube in scene.cubes if cube.name in quota.items]
        away = [cube for cube in cubes if cube.location != quota.location]
        for cube in away[: max(0, quota.count - (len(cubes) - len(away)))]:
            scene = scene.with_cube(cube.but(location=quota.location))
    return scene


def _log_of_press(state: State, button: str) -> list[str]:
    """A button that is already down shows no press, so the stage also asks for it in the log, if the tools log it."""
    trial = outside_stages(state).but(faults=())
    if held := trial.scene.held:
        trial = trial.but(scene=trial.scene.remove_cube(held.name))
    call = call_for(trial, Primitive(action="press", target=button))
    logged = step(trial, call, IDEAL, planning=True).state.full_log if call else ()
    return [button] if any(log.content == button for log in logged) else []
