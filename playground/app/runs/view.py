"""Where a tab stands among the evaluations. It outlives the page, so that going back from an episode returns there."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from playground.app.panels.fields import following
from playground.app.tab import Tab


@dataclass
class EvaluationView:
    showing: bool = False
    """Whether the Runs page is at its Evaluations tab."""
    evaluation: str | None = None
    section: str = "Summary"
    result: str | None = None
    search: str = ""
    sort_by: str = "Seed"
    descending: bool = False
    page: int = 1
    compared: str | None = None

    def bound(self, field: str) -> dict[str, Any]:
        """The key and callback of the widget that shows `field`."""
        return following(f"evaluations-{field}", getattr(self, field), partial(self.set, field))

    def set(self, field: str, value: Any) -> None:
        if field in ("evaluation", "result", "search"):
            self.page = 1
        setattr(self, field, value)


def evaluation_view() -> EvaluationView:
    """A new tab starts at the evaluation that its address names."""
    asked = st.query_params.get("evaluation")
    view: EvaluationView = st.session_state.setdefault("evaluation-view", EvaluationView(bool(asked), asked))
    return view


def open_episode(tab: Tab, run_id: str) -> None:
    tab.open(run_id, page="play")
    st.session_state["history"] = "Inspector"
