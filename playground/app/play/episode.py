"""What the Play page adds to an evaluation's episode: how it ended, and the agent's last turn if that made no step."""

import json
from functools import partial

import streamlit as st

from playground.app.controller import PlayController
from playground.app.markup import el, show
from playground.app.runs.episodes import RESULT_SIGNS, result_in_words
from playground.app.runs.view import evaluation_view
from playground.app.tab import Tab
from playground.checks.evaluation.store import episode_of
from playground.contract.wording import counted
from playground.runs import StoreError


def episode_panel(tab: Tab, controller: PlayController, evaluation: str) -> None:
    run_id = controller.recorder.run_id
    try:
        found = controller.remembered("episode", run_id, partial(episode_of, tab.services.store, evaluation, run_id))
    except StoreError:
        found = None
    if found is None:
        return
    episode, turn = found

    def go_back() -> None:
        evaluation_view().return_from(evaluation, run_id)
        tab.destination = "runs"

    with st.container(border=True, gap="xsmall", key="episode"):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            ending = ": ".join(filter(None, (result_in_words(episode.result), episode.cause)))
            note = el("div.muted", "It is a record. If you play on, a copy is saved among your runs.")
            show(el("div", el("b", f"{RESULT_SIGNS[episode.result]} Episode {ending}. "), episode.detail, note))
            st.button("Back to the evaluation", icon=":material/arrow_back:", on_click=go_back)
        if turn and turn.refused:
            show(el("div.inspector", el("b", "Refused moves"), el("ul", [el("li", each) for each in turn.refused])))
        if turn and turn.exchanges:
            with st.expander(f"The last turn's {counted(len(turn.exchanges), 'request')}, with the replies"):
                st.code(json.dumps(turn.exchanges, indent=1, ensure_ascii=False), "json", wrap_lines=True, height=360)
