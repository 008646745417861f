"""A tab's address, and its entries in the browser's history. The browser's half is `static/app/history.js`.

Streamlit adds an entry for every query that the server writes. So each query names the entry that it belongs to, and
the browser takes that name out again: a new name adds an entry, and the present one rewrites it. Streamlit sends the
query back with the name, so a query without one is what the person opened, or went back to.
"""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import streamlit as st
from starlette.convertors import StringConvertor, register_url_convertor
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import BaseRoute, Route

from playground.app import preloading
from playground.paths import STATIC

ENTRY = "_entry"

Query = dict[str, str]


@dataclass
class AddressBar:
    page: str | None = None
    _received: Query | None = None
    _asked: Query = field(default_factory=dict)
    _entry: str | None = None
    _subject: object = None
    """What the present entry shows. None while the browser is at an entry that has not been drawn yet."""

    def read(self, page: str) -> None:
        """Call as each run of the script begins."""
        query = st.query_params.to_dict()
        if self.page is None:  # After the server's restart, the browser is at an entry that has a name already.
            self._arrive(query, query.get(ENTRY))
        elif ENTRY not in query and (page, query) != (self.page, self._received):
            self._arrive(query)
        elif page != self.page:
            self._arrive({})
        self.page, self._received = page, query

    def take_request(self) -> Query:
        """The query that the person has come to, once. Empty means wherever they last were on this page."""
        asked, self._asked = self._asked, {}
        return asked

    def write(self, query: Mapping[str, str], subject: object) -> None:
        """Every page must call this, or the browser stays at the last one's address.

        `subject` is what the page shows, such as a draft's key. Back returns from one subject to the one before.
        """
        if self._entry is None or self._subject not in (None, subject):
            self._entry = f"{self.page}.{secrets.token_hex(4)}"
        self._subject = subject
        if st.query_params.to_dict() != (named := {**query, ENTRY: self._entry}):
            st.query_params.from_dict(named)

    def _arrive(self, query: Query, entry: str | None = None) -> None:
        self._asked = {key: value for key, value in query.items() if key != ENTRY}
        self._entry, self._subject = entry, None


class _PageName(StringConvertor):
    """Any word, since a mistyped one leads to the Play page too."""

    regex = "[A-Za-z-]*"


def routes() -> list[BaseRoute]:
    """Streamlit's own HTML, with the script in front. A component would load too late for the first query."""
    html = (Path(st.__file__).with_name("static") / "index.html").read_text(encoding="utf-8")
    script = (STATIC / "app" / "history.js").read_text(encoding="utf-8")
    html = html.replace("</head>", f"<script>{script}</script></head>", 1)

    async def index(request: Request) -> Response:
        text = html.replace("</body>", f"{preloading.script_for(request.path_params['name'])}</body>", 1)
        return HTMLResponse(text, headers={"Cache-Control": "no-cache"})

    register_url_convertor("page", _PageName())
    return [Route("/{name:page}", index)]
