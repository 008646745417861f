"""The Interrupt dialog: acting as the user or the world, with a preview of what it does to the stages."""

from dataclasses import replace
from functools import partial

import streamlit as st

from playground.app.controller import PlayController
from playground.app.markup import el, plain, show
from playground.app.panels.interrupt_forms import forms_for
from playground.app.panels.problems import problem_box
from playground.contract.errors import ScenarioError
from playground.engine.injection import at_boundary
from playground.engine.moves import Inject
from playground.engine.state import State
from playground.engine.turn import RefusedError
from playground.language import Order
from playground.play.interruptions import Preview, preview

_SOON = -1


def interrupt_button(controller: PlayController, shortcut: str | None = None) -> None:
    head = controller.session.head
    st.button(
        "Interrupt",
        key="interrupt",
        icon=":material/front_hand:",
        on_click=partial(controller.set_interrupting, True),
        disabled=head.state is None or head.board.outcome == "failed",
        shortcut=shortcut,
    )


def interrupt_dialog(controller: PlayController) -> None:
    @st.dialog("Interrupt", width="medium", position="right", on_dismiss=partial(controller.set_interrupting, False))
    def dialog() -> None:
        if not controller.interrupting:
            st.rerun()
        _compose(controller, controller.session.state)

    if controller.interrupting:
        dialog()


def _compose(controller: PlayController, state: State) -> None:
    forms = forms_for(controller)
    kind = st.segmented_control(
        "What",
        list(forms),
        default=next(iter(forms)),
        key="interrupt-kind",
        required=True,
        label_visibility="collapsed",
        wrap=True,
    )
    form = forms[kind]
    st.caption(form.effect + (" The robot waits while this is open." if controller.busy else ""))
    words = st.container()
    after = None if form.placed else _when(state, kind)
    linked = robot_serves = True
    if form.adds_stages:
        with st.container(horizontal=True):
            if not form.placed:
                linked = st.checkbox(
                    "Linked", True, key="interrupt-linked", help="Part of the interaction that it interrupts."
                )
            if controller.busy:
                robot_serves = st.checkbox(
                    "Do this, then carry on",
                    True,
                    key="interrupt-serve",
                    help="Otherwise the robot stops with its work held, and you choose.",
                )
    try:
        with words:
            draft = form.draft(controller, state, linked)
        if draft is None:
            return
        key = (controller.session.head, draft, after, linked)
        outlook = controller.remembered("preview", key, partial(_preview, controller, draft, after, linked))
    except (RefusedError, ScenarioError) as error:
        problem_box(error, "interrupt-problem")
        return
    if outlook.memo and outlook.memo.asked:
        words.caption(plain(f"Understood: {outlook.memo.asked.summary}"))
    move, dooms = _show_preview(outlook)
    # The button belongs to this preview, and has no callback. A click that comes with an edit so injects nothing.
    with st.container(key="inject", width="content"):
        if st.button("Inject anyway" if dooms else "Inject", key=f"inject-{hash(repr(move))}", type="primary"):
            controller.inject(replace(outlook, move=move), robot_serves=robot_serves and controller.busy)
            st.rerun()


def _preview(controller: PlayController, draft: Inject | Order, after: int | None, linked: bool) -> Preview:
    if isinstance(draft, Order):
        return controller.session.propose(draft, after, linked=linked).preview
    return preview(controller.session.state, draft, draft.after if after is None else after)


def _when(state: State, kind: str) -> int | None:
    if state.active is None:
        return None
    now = "Now" if kind == "Fault" else "At the next boundary" + (", which is now" if at_boundary(state) else "")
    options = {_SOON: now} | {
        slot.row.id: f"After stage {number}: {slot.row.description}"
        for number, slot in enumerate(state.slots, 1)
        if slot.row.unfinished
    }
    chosen = st.selectbox("When", list(options), format_func=options.__getitem__, key="interrupt-when")
    return None if chosen == _SOON else chosen


def _show_preview(outlook: Preview) -> tuple[Inject, bool]:
    """Returns the move to make, and whether it dooms the run."""
    from playground.app.figures.timeline import timeline
    from playground.app.panels.charts import chart

    board, move, why_unfinishable = outlook.board, outlook.move, outlook.why_unfinishable
    if board.stages:
        figure = timeline(board.stages, board.index, {row.id for row in outlook.added})
        chart(figure, "interrupt-timeline", "The stages after this interruption")
    checks = [
        el(
            "li",
            el("b", f"Stage {board.number_of(row.id)}: "),
            row.description,
            el("span.muted", f" Target {row.target}, limit {row.limit}."),
        )
        for row in outlook.added
    ]
    goals = dict.fromkeys(
        f"{part.need} × {part.text}" if goal.parts else part.text
        for goal in outlook.goals
        for part in goal.parts or [goal]
    )
    show(
        el(
            "div.derived",
            checks and el("ul", checks),
            bool(goals) and el("div.chips", "Goals: ", [el("span.chip", goal) for goal in goals]),
        )
    )
    if outlook.raises and not st.checkbox(
        plain(f"Raise the budgets: {'; '.join(map(str, outlook.raises))}"), True, key="interrupt-raise", wrap=True
    ):
        move, why_unfinishable = (
            move.but(raises=()),
            why_unfinishable or f"Without that, stage {outlook.raises[0].number} is likely to run out of calls.",
        )
    if why_unfinishable:
        problem_box(RefusedError(why_unfinishable), "interrupt-doom", "This may doom the run. ")
    return move, why_unfinishable is not None
