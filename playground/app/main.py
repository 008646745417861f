"""The script that Streamlit runs for each tab: the frame around the pages."""

from collections.abc import Callable
from functools import cache
from importlib import import_module

import streamlit as st

from playground.app.services import Services
from playground.app.tab import Tab
from playground.app.watching import watch
from playground.app.widget_cleanup import forget_old_widgets
from playground.paths import STATIC

PAGES = {"play": "Play", "runs": "Runs", "author": "Author", "learn": "Learn", "present": "Present"}


def main(services: Services) -> None:
    st.set_page_config(page_title="Scenario Playground", page_icon=_asset("icon.svg"), layout="wide")
    if "tab" not in st.session_state:  # With no tab open, nothing has been watching the files.
        services.catalog.refresh_unless_busy(search=True)
    tab: Tab = st.session_state.setdefault("tab", Tab(services))
    pages = {
        name: st.Page(_lazily(name), title=title, url_path=name, default=name == "play")
        for name, title in PAGES.items()
    }
    page = st.navigation(list(pages.values()), position="top")
    tab.address.read(page.url_path or "play")
    if destination := tab.destination:
        tab.destination = None
        if pages[destination].title != page.title:
            st.switch_page(pages[destination])
    st.html(f"<style>{_asset('app.css')}</style>")
    version = services.catalog.version
    try:
        page.run()
    except Exception:
        watch(version)  # Saving a file may be what mends it.
        raise
    watch(version)
    forget_old_widgets()


def _lazily(name: str) -> Callable[[], None]:
    return lambda: import_module(f"playground.app.{name}.page").page()


@cache
def _asset(name: str) -> str:
    return (STATIC / "app" / name).read_text(encoding="utf-8")
