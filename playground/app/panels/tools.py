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
from playground.world.scene import Scene


def tool_controls(controller: PlayController) -> None:
    """Draws into the container that it is called in."""
    state = controller.shown.state
    if state is None:
        return
    callables = [(tool.name, tool.description, tool.parameters) for tool in state.setup.tools.values()]
    callables += [
        (name, f"A skill. {skill.spec.description}", skill.spec.parameters)
        for name, skill in state.setup.skills.items()
    ]
    for name, description, parameters in callables:
        try:
            with authors_code(f"The choices of {name}"):
                choices = [parameter.choices(state.scene) for parameter in parameters]
            _control(controller, name, description, parameters, choices[0] if len(choices) == 1 else None, state.scene)
        except ScenarioError as error:
            problem_box(error, f"tool-problem-{name}")


def _control(
    controller: PlayController,
    name: str,
    description: str,
    parameters: Sequence[Parameter],
    choices: list[object] | None,
    scene: Scene,
) -> None:
    label, key = plain(name), f"tool-{name}"
    if not parameters:
        st.button(
            label, key=key, help=plain(description), on_click=partial(controller.choose, Call(name=name)), size="small"
        )
    elif choices:
        by_text = {str(choice): choice for choice in choices}

        def chosen() -> None:
            controller.choose(Call(name=name, arguments={parameters[0].name: by_text[st.session_state[key]]}))

        st.menu_button(label, list(by_text), key=key, format_func=plain, on_click=chosen, size="small")
    else:

        def submitted() -> None:
            st.session_state[key] = False
            try:
                controller.choose(Call(name=name, arguments=fields.read(parameters, f"{key}-")))
            except ScenarioError as error:
                controller.problem = error

        popover = st.popover(label, key=key, size="small", on_change="rerun")
        if popover.open:
            with popover, st.form(f"{key}/form", border=False):
                st.caption(plain(description))
                for parameter in parameters:
                    fields.field(parameter, f"{key}-{parameter.name}", scene)
                st.form_submit_button("Run", on_click=submitted, type="primary")
