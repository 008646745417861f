"""The Compare dialog: two branches, or the run before and after an edit, side by side."""

from dataclasses import dataclass

import streamlit as st

from playground.app.comparison import ending, parting, steps_table
from playground.app.controller import PlayController
from playground.app.figures.branches import branches_of
from playground.app.figures.plan import plan
from playground.app.markup import clickable, el, show
from playground.app.panels.charts import chart
from playground.app.panels.fields import following
from playground.app.panels.problems import news_box
from playground.app.tab import Tab
from playground.app.viewer import scene_view
from playground.engine.run import Node
from playground.runs.comparing import paired_steps, unlike_objects

SCENE_HEIGHT = "clamp(180px, 32vh, 420px)"
PLAN_HEIGHT = 240
BEFORE, AFTER = "Before the edit", "After the edit"
_KEY = "comparing"


@dataclass
class _Comparing:
    """The open dialog."""

    controller: PlayController
    names: list[str]
    """Of the left side and the right."""
    depth: int | None = None
    """The step whose scenes are shown. None for the one at which the branches part."""


def compare_button(controller: PlayController) -> None:
    edit = controller.last_edit
    edited = edit is not None and controller.tip in (edit.before, edit.after)

    def opened() -> None:
        st.session_state[_KEY] = _Comparing(controller, [BEFORE, AFTER] if edited else _nearest_pair(controller))

    st.button(
        "Compare the edit" if edited else "Compare",
        key="compare",
        icon=":material/compare:",
        type="tertiary",
        size="small",
        help="Two branches side by side. A move from an earlier step makes a branch.",
        on_click=opened,
        disabled=not edited and controller.tip.depth + 1 == len(controller.saved.run.nodes),
    )


def compare_dialog(tab: Tab, controller: PlayController) -> None:
    @st.dialog("Compare", width="large", on_dismiss=_close)
    def dialog() -> None:
        if _KEY not in st.session_state:
            st.rerun()
        _side_by_side(tab, st.session_state[_KEY])

    comparing = st.session_state.get(_KEY)
    if comparing and comparing.controller is controller and not controller.interrupting:
        dialog()
    else:
        _close()


def _close() -> None:
    st.session_state.pop(_KEY, None)


def _branch_ends(controller: PlayController) -> dict[str, Node]:
    """By the names that the Branches tab gives them."""
    return {f"Branch {number}": each.nodes[-1] for number, each in enumerate(branches_of(controller.saved.run), 1)}


def _nearest_pair(controller: PlayController) -> list[str]:
    """The branch in view, and the newest of those that part from it last. The older comes first."""
    ends, own = _branch_ends(controller), set(controller.tip.ancestry())
    shared = {name: sum(node in own for node in end.ancestry()) for name, end in ends.items()}
    pair = sorted(shared, key=shared.__getitem__)[-2:]
    return [pair[0], pair[-1]] if len(pair) == 1 else [name for name in ends if name in pair]


def _side_by_side(tab: Tab, comparing: _Comparing) -> None:
    controller, edit = comparing.controller, comparing.controller.last_edit
    ends = ({BEFORE: edit.before, AFTER: edit.after} if edit else {}) | _branch_ends(controller)
    if not ends.keys() >= set(comparing.names):  # A further edit has undone the difference.
        comparing.names, comparing.depth = _nearest_pair(controller), None
    left, right = comparing.names
    pairs = paired_steps(ends[left], ends[right])
    depths = [pair.depth for pair in pairs]
    first = next((pair.depth for pair in pairs if not pair.shared), depths[0])
    depth = comparing.depth if comparing.depth is not None and comparing.depth in depths else first
    shown = [ends[name].back_at(depth) for name in (left, right)]
    unlike = unlike_objects(shown[0].scene, shown[1].scene)

    def clicked(id: str) -> None:
        comparing.depth = next((each for each in depths if str(each) == id), None)

    with st.container(key="comparison", gap="xsmall"):
        edited = edit and (left, right) == (BEFORE, AFTER) and str(edit.difference)
        news_box(edited or parting(pairs, (left, right)), "parting")
        for side, column in enumerate(st.columns(2, gap="xsmall")):
            with column, st.container(key=f"compare-side-{side}", gap="xsmall"):
                _heading(comparing, side, ends, shown[side])
                _scene(tab, f"compare-scene-{side}", shown[side], unlike)
        note = f"Outlined, as they differ: {', '.join(unlike)}." if unlike else "No object differs in place or state."
        show(el("div.muted.outlined", note, title=note))
        clickable(steps_table(pairs, depth), "compare-steps", clicked)


def _heading(comparing: _Comparing, side: int, ends: dict[str, Node], shown: Node) -> None:
    name = comparing.names[side]

    def picked(chosen: str) -> None:
        comparing.names[side], comparing.depth = chosen, None

    def go() -> None:
        comparing.controller.go_to(shown, towards=ends[name])
        _close()

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.selectbox(
            ("Left side", "Right side")[side],
            list(ends),
            list(ends).index(name),
            label_visibility="collapsed",
            width=180,
            **following(f"compare-pick-{side}", name, picked),
        )
        show(ending(ends[name]))
        st.button(f"Go to step {shown.depth}", key=f"compare-go-{side}", on_click=go, type="tertiary", size="small")


def _scene(tab: Tab, key: str, node: Node, unlike: list[str]) -> None:
    marks = dict.fromkeys(node.board.ungraspable_cubes, "ungraspable") | dict.fromkeys(
        node.board.hidden_cubes, "hidden"
    )
    if tab.webgl and not tab.plan_view:
        scene_view(
            key=key,
            scene=node.scene,
            height=SCENE_HEIGHT,
            highlight=unlike,
            marks=marks,
            dark=st.context.theme.type == "dark",
            on_report=lambda _: None,
        )
    else:
        chart(plan(node.scene, PLAN_HEIGHT, unlike, marks), f"{key}-plan", "The scene from above")
