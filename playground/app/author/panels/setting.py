"""The form for all that is not a stage: the name, the environment and the starting scene."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from playground.app.author.declarations import scene_to_write_out, usual_scene
from playground.app.author.edits import ABSENT, Data, locations_of, with_buttons, with_trays
from playground.app.author.panels.controls import Controls
from playground.app.author.panels.things import Things
from playground.app.author.review import Review
from playground.app.markup import el, plain, show
from playground.app.tab import MAX_SEED
from playground.world.geometry import COLORS, MAX_BUTTONS, MAX_TRAYS


def setting_form(controls: Controls, review: Review) -> None:
    data = controls.draft.version.data
    with st.container(horizontal=True, vertical_alignment="center", key="author-form-head"):
        show(el("h2.eyebrow", "Name and scene"))
    with st.container(key="author-fields-scene", gap="xsmall"):
        with st.container(horizontal=True, gap="xsmall", key="form-row-small-name"):
            st.text_input("Name", **controls.at(("name",), "text", data.get("name", ""), _stated))
            _environment(controls, data)
        st.text_input("Description", **controls.at(("description",), "text", data.get("description", ""), _stated))
        if review.environment:
            things = Things(controls, review, usual_scene(review.environment))
            things.draw()
            _scene(things, review.environment.scene.model_dump(mode="json"))
        _playing(controls, data)


def _stated(value: Any) -> Any:
    return value or ABSENT


def _environment(controls: Controls, data: Data) -> None:
    def changed(id: str) -> None:
        scene = scene_to_write_out(environments[id]) if id in environments else {}
        kept = {key: value for key, value in controls.draft.version.data.items() if key not in ("tools", "attributes")}
        controls.draft.set((), kept | {"environment": id, "scene": scene})

    environments = controls.editor.catalog.environments()
    st.selectbox(
        "Environment",
        _with(list(environments), [data["environment"]]),
        help="It gives the robot its tools. Changing it brings its own scene, and clears the attributes.",
        **controls.bound("form-environment", data["environment"], changed),
    )


def _scene(things: Things, usual: Data) -> None:
    def buttons_changed(names: list[str]) -> None:
        draft.set((), with_buttons(draft.version.data, usual, names))

    controls, draft = things.controls, things.controls.draft
    scene = usual | draft.version.data.get("scene", {})
    if any(each[field] for each in (scene, usual) for field in ("colors", "composition")):
        _sorting_table(controls, scene, usual)
    buttons = _with(scene["buttons"])
    st.multiselect(
        "Buttons",
        _with([f"sw{number}" for number in range(MAX_BUTTONS)], buttons),
        accept_new_options=True,
        placeholder="none",
        help=f"Up to {MAX_BUTTONS}, from left to right. Type a name of your own, if you like.",
        **controls.bound("form-buttons", buttons, buttons_changed),
    )
    st.checkbox(
        "Two arms",
        help="They face each other, and each has a side. Changing this lays everything out anew.",
        **controls.bound(
            "form-arms", len(scene["robots"]) > 1, lambda two: draft.set((), things.now.with_arms(two=two))
        ),
    )


def _sorting_table(controls: Controls, scene: Data, usual: Data) -> None:
    """`colors` and `composition`, the short way to declare trays and cubes."""

    def trays_changed(colors: list[str]) -> None:
        controls.draft.set((), with_trays(controls.draft.version.data, usual, colors))

    colors = _with(scene["colors"])
    st.multiselect(
        "Trays",
        _with(COLORS, colors),
        max_selections=max(MAX_TRAYS, len(colors)),
        placeholder="none",
        select_all=False,
        help=f"Up to {MAX_TRAYS}, one of each colour. The cubes of a tray that you remove go on the table.",
        **controls.bound("form-trays", colors, trays_changed),
    )
    with st.container(gap="xxsmall", key="form-group-composition"):
        st.markdown("Cubes", help="How many of each colour start where. They are named red_cube_1, and so on.")
        controls.counts(("scene", "composition"), scene["composition"], locations_of(colors), COLORS)


def _playing(controls: Controls, data: Data) -> None:
    draft = controls.draft
    with st.container(horizontal=True, vertical_alignment="bottom", gap="small"):
        st.number_input(
            "Seed",
            0,
            max(MAX_SEED, draft.seed),
            width=140,
            help="It scatters the items and draws the faults when you play. It is not part of the file.",
            **controls.bound("form-seed", max(0, draft.seed), lambda seed: setattr(draft, "seed", seed)),
        )
        st.checkbox(
            "Play with faults",
            help="The faults that stages declare only happen when this is on. It is not part of the file.",
            **controls.bound("form-faults", draft.faults, lambda on: setattr(draft, "faults", on)),
        )
        st.checkbox(
            "Free play",
            help=plain("The scenario may have no stages: you ask for things as you play."),
            **controls.at(("free_play",), "flag", bool(data.get("free_play")), _stated),
        )


def _with(names: Sequence[str], more: Sequence[str] = ()) -> list[str]:
    return list(dict.fromkeys([*names, *more]))
