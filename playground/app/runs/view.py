"""Where a tab stands among the evaluations. It outlives the page, so that going back from an episode returns there."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from playground.app.address import Query
from playground.app.panels.fields import following
from playground.app.tab import Tab

SECTIONS = ("Summary", "Episodes", "Compare")
FIRST_SORT = "Seed"


@dataclass
class EvaluationView:
    showing: bool = False
    """Whether the Runs page is at its Evaluations tab."""
    evaluation: str | None = None
    section: str = SECTIONS[0]
    result: str | None = None
    search: str = ""
    sort_by: str = FIRST_SORT
    descending: bool = False
    page: int = 1
    compared: str | None = None
    sought: str | None = None
    """The run of an episode whose page the table is to turn to."""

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
            if self.section == "Episodes":
                self._follow_table(query)

    def _follow_table(self, query: Query) -> None:
        """The table itself drops a result, a column or a page that it does not have."""
        self.result, self.search = query.get("result"), query.get("filter", "")
        sort, page = query.get("sort", FIRST_SORT), query.get("page", "")
        self.sort_by, self.descending = sort.removeprefix("-"), sort.startswith("-")
        self.page = max(1, int(page[:9])) if page.isdecimal() else 1

    def _table_query(self) -> Query:
        sort = f"-{self.sort_by}" if self.descending else self.sort_by
        query = {"result": self.result or "", "filter": self.search, "sort": sort, "page": str(self.page)}
        defaults = {"sort": FIRST_SORT, "page": "1"}
        return {key: value for key, value in query.items() if value != defaults.get(key, "")}

    def return_from(self, evaluation: str, run_id: str) -> None:
        """Go back from an episode. If the tab has lost its place, as in a reload, that is the episode's own row."""
        if self.evaluation != evaluation:
            self.section, self.result, self.search, self.sought = "Episodes", None, "", run_id
        self.showing, self.evaluation = True, evaluation

    def query(self) -> Query:
        if not (self.showing and self.evaluation):
            return {"show": "evaluations" if self.showing else "saved"}
        query = {"evaluation": self.evaluation}
        if self.section != SECTIONS[0]:
            query["section"] = self.section
        if self.section == "Compare" and self.compared:
            query["with"] = self.compared
        return query | self._table_query() if self.section == "Episodes" else query


def evaluation_view() -> EvaluationView:
    view: EvaluationView = st.session_state.setdefault("evaluation-view", EvaluationView())
    return view


def open_episode(tab: Tab, run_id: str) -> None:
    tab.open(run_id, page="play")
    st.session_state["history"] = "Inspector"
