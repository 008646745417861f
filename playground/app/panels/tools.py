"""A control for each tool and skill, made from its signature."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from playground.app.controller import PlayController
from playground.app.markup import plain
from playground.app.panels import fields
from playground.app.panels.problems import problem_box
from playground.contract.arguments import Parameter
from playground.contract.errors import ScenarioError
from playground.engine.authors import authors_code
from playground.engine.moves import Call
from playground.engine.state import State


def tool_controls(controller: PlayController) -> None:
    """Draws into the container that it is called in."""
    state = controller.shown.state
    if state is None:
        return
    robot = _robot_choice([robot.name for robot in state.scene.robots])
    callables = [(tool.name, tool.description, tool.parameters) for tool in state.setup.tools.values()]
    callables += [
        (name, f"A skill. {skill.spec.description}", skill.spec.parameters)
        for name, skill in state.setup.skills.items()
    ]
    for name, description, parameters in callables:
        try:
            with authors_code(f"The choices of {name}"):
                _control(controller, state, Call(name=name, robot=robot), description, parameters)
        except ScenarioError as error:
            problem_box(error, f"tool-problem-{name}")


def _robot_choice(names: list[str]) -> str | None:
    if len(names) == 1:
        return None
    return st.segmented_control(
        "The robot that makes the call",
        names,
        default=names[0],
        format_func=plain,
        key=f"robot-{'-'.join(names)}",
        required=True,
        label_visibility="collapsed",
        size="small",
    )


def _control(
    controller: PlayController, state: State, bare: Call, description: str, parameters: Sequence[Parameter]
) -> None:
    label, key = plain(bare.name), f"tool-{bare.name}"
    choices = parameters[0].choices(state.scene) if len(parameters) == 1 else None
    if not parameters:
        st.button(label, key=key, help=plain(description), on_click=partial(controller.choose, bare), size="small")
    elif choices:
        by_text = {str(choice): choice for choice in choices}

        def chosen() -> None:
            controller.choose(bare.but(arguments={parameters[0].name: by_text[st.session_state[key]]}))

        st.menu_button(label, list(by_text), key=key, format_func=plain, on_click=chosen, size="small")
    else:

        def submitted() -> None:
            st.session_state[key] = False
            try:
                controller.choose(Call(name=bare.name, robot=bare.robot, arguments=fields.read(parameters, f"{key}-")))
            except ScenarioError as error:
                controller.problem = error

        popover = st.popover(label, key=key, size="small", on_change="rerun")
        if popover.open:
            with popover, st.form(f"{key}/form", border=False):
                st.caption(plain(description))
                for parameter in parameters:
                    suggested = parameter.suggestions(state.scene, state.attributes)
                    fields.field(parameter, f"{key}-{parameter.name}", state.scene, suggested=suggested)
                st.form_submit_button("Run", on_click=submitted, type="primary")
