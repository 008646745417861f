"""The draft's name and standing, and what can be done with it as a whole."""

import re

import streamlit as st

from playground.app.author.draft import Draft
from playground.app.author.editor import DraftEditor
from playground.app.author.review import Review
from playground.app.commands import opening
from playground.app.markup import Html, el, plain, show
from playground.app.tab import Tab
from playground.catalog import Catalog
from playground.catalog.files import to_python
from playground.contract.errors import ScenarioError
from playground.contract.wording import counted


def header(tab: Tab, editor: DraftEditor, draft: Draft, review: Review) -> None:
    def play() -> None:
        if not draft.version.problem:
            tab.start_draft(draft.key, draft.source, "play")
            editor.problem, tab.problem = tab.problem, None

    ready = not draft.version.problem and not review.problems
    saved = el("span.muted.saved", "Not saved" if editor.unsaved else "Saved")
    show(el("div.title", el("h1", draft.version.name), _badge(draft, review), saved))
    st.button("Drafts", key="author-drafts", icon=":material/folder_open:", on_click=editor.queue, args=(editor.close,))
    for label, action, versions in (("Undo", draft.undo, draft.past), ("Redo", draft.redo, draft.future)):
        key, icon = f"author-{label.lower()}", f":material/{label.lower()}:"
        st.button(label, key=key, icon=icon, on_click=editor.queue, args=(action,), disabled=not versions)
    _downloads(draft, editor.catalog)
    st.button(
        "Play",
        key="author-play",
        icon=":material/play_arrow:",
        type="primary",
        on_click=editor.queue,
        args=(play,),
        disabled=not ready,
    )


def _badge(draft: Draft, review: Review) -> Html:
    if draft.version.problem:
        return el("span.badge.failed", "✕ unreadable text")
    if not review.problems:
        return el("span.badge.succeeded", "✓ ready to play")
    if not draft.version.stages and review.scenes:
        return el("span.badge.running", "○ no stages yet")
    return el("span.badge.failed", f"✕ {counted(sum(each.is_mistake for each in review.problems), 'problem')}")


def _downloads(draft: Draft, catalog: Catalog) -> None:
    menu = st.popover("Download", key="author-download", icon=":material/download:", on_change="rerun")
    if not menu.open:
        return
    version = draft.version
    stem = re.sub(r"[^a-z0-9]+", "_", version.name.lower()).strip("_")[:60]
    stem = stem if stem[:1].isalpha() else f"scenario_{stem}".rstrip("_")
    python, about_python = "", "A preset to take further in code, with goals and tools of your own."
    try:
        if version.problem:
            raise ScenarioError("The text cannot be read.")
        python = to_python(version.data)
    except ScenarioError as error:
        about_python = f"Not yet. {error}"
    files = [
        ("YAML", version.text, f"{stem}.yaml", "application/yaml", "The text as it stands, with your comments."),
        ("Python", python, f"{stem}.py", "text/x-python", about_python),
    ]
    command = opening(f"{stem}.yaml", catalog)
    with menu, st.container(width=380, gap="xsmall"):
        for label, text, name, mime, about in files:
            content = text.encode(errors="replace")
            st.download_button(label, content, name, mime, on_click="ignore", width="stretch", disabled=not text)
            st.caption(plain(about))
        show(el("div.muted", "To have it among the presets, run this where you save it: ", el("code.command", command)))
