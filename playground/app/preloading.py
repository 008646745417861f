"""Having the browser fetch what a scene's page needs while Streamlit's own script is still starting.

Otherwise each widget's code is fetched only once the server has sent that widget, the viewer's after that, and the
robot's meshes last.
"""

import json
from pathlib import Path

import streamlit as st

PAGES = ("", "play", "present")
WIDGETS = ("BidiComponent", "Button", "ButtonGroup", "ChatInput", "Checkbox", "Html", "MenuButton", "NumberInput",
           "Selectbox", "Slider")  # fmt: skip
"""Streamlit's names for its scripts. One that it no longer has is left out."""


def script_for(page: str) -> str:
    """For the end of the page's body: a widget's script runs Streamlit's own, which needs the root element.

    What fails here is reported when the page needs it.
    """
    if page not in PAGES:
        return ""
    folder = Path(st.__file__).with_name("static") / "static" / "js"
    widgets = [f"/static/js/{file.name}" for file in folder.iterdir() if file.name.partition(".")[0] in WIDGETS]
    modules = json.dumps(["/assets/viewer/streamlit.js", *sorted(widgets)])
    meshes = 'import("/assets/viewer/assets.js").then((assets) => assets.fetchBundle())'
    return f"<script>Promise.allSettled([{meshes}, ...{modules}.map((each) => import(each))]);</script>"
