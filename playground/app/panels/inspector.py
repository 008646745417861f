"""The Inspector: why a step got its verdict, what an agent sees there, and the stage's spec and source."""

import inspect
import json
from collections.abc import Callable, Iterator
from functools import partial

import streamlit as st

from playground.agents.observation import observe
from playground.app.controller import PlayController
from playground.app.inspection import inspected_stage, inspection, observation_table
from playground.app.markup import clickable, el, plain, show
from playground.app.panels.problems import problem_box
from playground.app.panels.status import toggle_highlight
from playground.app.replaying import replay_on_todays_code
from playground.contract.errors import ScenarioError
from playground.contract.goals import BaseGoal
from playground.contract.stages import BaseTaskStage
from playground.contract.tasks import BaseTask
from playground.engine.authors import authors_code
from playground.engine.events import Verified
from playground.engine.moves import GO_ON, SKIP, Reply
from playground.engine.run import Node
from playground.engine.turn import events_of


def inspector_panel(controller: PlayController) -> None:
    node = controller.shown
    clickable(inspection(node, controller.highlight), "inspection", partial(toggle_highlight, controller))
    _actions(controller)
    sections: dict[str, Callable[[], None]] = {}
    if node.note.agent:
        sections["The agent's request and reply"] = partial(_exchange, node)
    if node.state:
        if node.scene.kinematic:
            sections["The observation that the goals got"] = partial(_observation, node, node.state.setup.task)
        sections["What an agent is shown, against what is true"] = partial(
            _agents_view, node, controller.services.agent.name if controller.services.agent else None
        )
        if (row := inspected_stage(node)) and (index := node.state.index_of(row.id)) is not None:
            sections["The stage's spec"] = partial(_spec, node.state.slots[index].stage)
            sections["The source of the stage and its goals"] = partial(_source, node.state.slots[index].stage)
    for title, draw in sections.items():
        expander = st.expander(title, key=f"inspect-{title}", on_change="rerun")
        if expander.open:
            with expander:
                draw()


def _actions(controller: PlayController) -> None:
    node = controller.shown
    with st.container(horizontal=True, gap="xsmall"):
        if node.state and isinstance(node.move, Reply) and node.move.verdict in ("pass", "fail"):
            other = "fail" if node.move.verdict == "pass" else "pass"
            st.button(
                f"Override: {other}",
                on_click=partial(controller.override, other),
                size="small",
                help="Recorded as yours, on a new branch.",
            )
        if node.state and node.board.active:
            st.button(
                "Skip this stage",
                on_click=partial(controller.make, SKIP),
                size="small",
                help="For debugging. The run is marked.",
            )
        if node.state and node.board.outcome == "failed":
            st.button(
                "Go on past the failure",
                on_click=partial(controller.make, GO_ON),
                size="small",
                help="For debugging. The run is marked.",
            )
        st.button(
            "Replay on today's code",
            key="replay-run",
            on_click=partial(replay_on_todays_code, controller),
            size="small",
        )


def _agents_view(node: Node, agent: str | None) -> None:
    board = node.board
    truth = {
        "objects": node.scene.objects,
        "stage": board.active and board.active.description,
        "instruction still hidden": board.active.instruction if board.active and board.hidden else None,
        "expected answer": board.expected_answer,
        "faults": board.faults,
    }
    shown, true = observe(node, agent).model_dump(mode="json"), {key: value for key, value in truth.items() if value}
    columns = [el("div", el("b", title), el("pre", _json(data))) for title, data in (("Shown", shown), ("True", true))]
    show(el("div.inspector", el("div.pair", columns)))


def _observation(node: Node, task: BaseTask) -> None:
    checks = events_of(Verified, node.events)
    titles = [f"When stage {node.board.number_of(check.stage)} was verified" for check in checks]
    now = [("This step verified nothing. The goals would get this now", node.scene)]
    try:
        for title, scene in list(zip(titles, node.verified, strict=False)) or now:
            with authors_code("The observation"):
                show(observation_table(title, task.observation(scene)))
    except ScenarioError as error:
        problem_box(error, "observation-problem")


def _exchange(node: Node) -> None:
    from playground.agents.remote.exchanges import exchange_of

    st.code(_json(exchange_of(node)), "json", wrap_lines=True, height=420)


def _spec(stage: BaseTaskStage) -> None:
    try:
        with authors_code(f"Saving {type(stage).__name__}"):
            st.code(_json(stage.to_spec()), "json", wrap_lines=True)
    except ScenarioError as error:
        problem_box(error, "spec-problem")


def _source(stage: BaseTaskStage) -> None:
    for cls in dict.fromkeys([type(stage), *(type(goal) for goal in _all_goals(stage.goals))]):
        try:
            lines, first = inspect.getsourcelines(cls)
        except (OSError, TypeError, SyntaxError):
            st.caption(plain(f"The source of {cls.__name__} cannot be found."))
        else:
            st.caption(plain(f"{inspect.getfile(cls)}, from line {first}"))
            st.code("".join(lines), "python")


def _all_goals(goals: list[BaseGoal]) -> Iterator[BaseGoal]:
    for goal in goals:
        yield goal
        yield from _all_goals(getattr(goal, "goal_list", []))


def _json(data: object) -> str:
    return json.dumps(data, indent=2, ensure_ascii=False, default=str)
