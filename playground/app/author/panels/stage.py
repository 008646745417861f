"""The chosen stage's form, and the buttons that add and arrange stages."""

import streamlit as st

from playground.app.author.panels.forms import Form
from playground.app.markup import el, plain, show
from playground.contract.arguments import summary_of
from playground.contract.stages import BaseTaskStage


def stage_form(form: Form, index: int) -> None:
    editor, draft, locked = form.controls.editor, form.controls.draft, form.controls.locked
    spec, path, count = draft.version.stages[index], ("stages", index), len(draft.version.stages)
    actions = [
        ("Earlier", "arrow_back", lambda: draft.move_stage(-1), index > 0),
        ("Later", "arrow_forward", lambda: draft.move_stage(1), index < count - 1),
        ("Duplicate", "content_copy", draft.duplicate_stage, True),
        ("Delete", "delete", draft.delete_stage, True),
    ]
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="author-form-head"):
        show(el("h2.eyebrow", f"Stage {index + 1} of {count}"))
        for label, icon, action, possible in actions:
            st.button(
                label,
                key=f"author-{label.lower()}",
                icon=f":material/{icon}:",
                type="tertiary",
                size="small",
                on_click=editor.queue,
                args=(action,),
                disabled=locked or not possible,
            )
    with st.container(key=f"author-fields-{index}", gap="xsmall"):
        if cls := form.type_picker("Type of stage", BaseTaskStage, spec, path):
            form.arguments(cls, spec, path)


def add_stage_button(form: Form) -> None:
    editor, draft = form.controls.editor, form.controls.draft

    def add(name: str, cls: type) -> None:
        st.session_state["author-add"] = False
        editor.queue(lambda: draft.add_stage(form.offer.new_spec(name, cls)))

    menu = st.popover(
        "Add stage",
        key="author-add",
        icon=":material/add:",
        type="secondary" if draft.version.stages else "primary",
        disabled=form.controls.locked,
        on_change="rerun",
    )
    with menu, st.container(key="author-stage-types", gap=None):
        for number, (name, cls) in enumerate(form.offer.classes(BaseTaskStage).items()):
            label = f"**{plain(name)}**  \n{plain(summary_of(cls).replace('`', ''))}"
            st.button(
                label, key=f"author-add-{number}", type="tertiary", width="stretch", on_click=add, args=(name, cls)
            )
