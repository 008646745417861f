"""Drawing a page again when authors' files or the theme change, or the server is back. See `static/app/watch.js`.

The browser asks over plain HTTP. A fragment on a timer would be simpler, but when its rerun arrives just as another
one ends, Streamlit drops that one's last messages. The page is then left half drawn.
"""

import json

import streamlit as st
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import BaseRoute, Route

from playground.app.components import mount
from playground.catalog import Catalog


def watch(version: int) -> None:
    """`version` is that of the catalog which the page was drawn from."""
    drawn = {"version": version, "dark": st.context.theme.type == "dark"}
    mount("watch", "mount", key="watch", data=json.dumps(drawn).encode(), event="stale", on=lambda _: None)


def routes(catalog: Catalog) -> list[BaseRoute]:
    def version(_request: Request) -> Response:
        catalog.refresh_unless_busy()
        return JSONResponse(catalog.version, headers={"Cache-Control": "no-store"})

    return [Route("/catalog/version", version)]
