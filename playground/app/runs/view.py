"""Where a tab stands among the evaluations. It outlives the page, so that going back from an episode returns there."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from playground.app.address import Query
from playground.app.panels.fields import following
from playground.app.tab import Tab

SECTIONS = ("Summary", "Episodes", "Compare")


@dataclass
class EvaluationView:
    showing: bool = False
    """Whether the Runs page is at its Evaluations tab."""
    evaluation: str | None = None
    section: str = SECTIONS[0]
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

    def follow(self, query: Query) -> None:
        self.showing = "evaluation" in query or query.get("show") == "evaluations"
        if "evaluation" in query:
            if query["evaluation"] != self.evaluation:
                self.set("evaluation", query["evaluation"])
            self.section = query["section"] if query.get("section") in SECTIONS else SECTIONS[0]
            self.compared = query.get("with", self.compared)

    def query(self) -> Query:
        if not (self.showing and self.evaluation):
            return {"show": "evaluations" if self.showing else "saved"}
        query = {"evaluation": self.evaluation}
        if self.section != SECTIONS[0]:
            query["section"] = self.section
        if self.section == "Compare" and self.compared:
            query["with"] = self.compared
        return query


def evaluation_view() -> EvaluationView:
    view: EvaluationView = st.session_state.setdefault("evaluation-view", EvaluationView())
    return view


def open_episode(tab: Tab, run_id: str) -> None:
    tab.open(run_id, page="play")
    st.session_state["history"] = "Inspector"
