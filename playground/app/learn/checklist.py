"""The exercise: what is done and what it showed, what is missing, and what to do about it."""

from collections.abc import Mapping
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from playground.app.commands import pasteable
from playground.app.learn.session import LessonSession
from playground.app.markup import el, plain, show
from playground.app.panels.fields import following
from playground.app.panels.problems import problem_box
from playground.lessons import LessonProgress, Mark, Task

_SIGNS = {"done": "✓", "current": "▶", "later": "○"}


def checklist(lesson_session: LessonSession, marks: Mapping[str, Mark], progress: LessonProgress) -> None:
    tasks, folder, needs_folder = (
        lesson_session.lesson.tasks,
        lesson_session.folder,
        lesson_session.lesson.folder is not None,
    )
    folder_loads = folder is not None and folder.error is None
    tally = f"{len(progress.done) + folder_loads} of {len(tasks) + needs_folder} done"
    show(el("div.your-turn", el("h2", "Your turn"), el("span", tally, role="status")))
    if needs_folder:
        _folder(lesson_session)
    can_begin = folder_loads or not needs_folder
    current = next((task for task in tasks if task.id not in progress.done and can_begin), None)
    for task in tasks:
        if task.id in progress.done:
            with _item(task.id, "done", task.do):
                st.caption(task.learned)
        elif task is current:
            with _item(task.id, "current", task.do):
                _advice(lesson_session, task, marks.get(task.id))
        else:
            _item(task.id, "later", task.do)


def _item(id: str, standing: str, text: str) -> DeltaGenerator:
    """Draws a line of the list, and returns the container for what goes under it."""
    row = st.container(horizontal=True, wrap=False, gap="xsmall", key=f"task-{standing}-{id}")
    row.html(el("span.sign", _SIGNS[standing], role="img", aria_label=standing), width="content")
    body = row.container(gap="xxsmall")
    body.markdown(text)
    return body


def _advice(lesson_session: LessonSession, task: Task, mark: Mark | None) -> None:
    if task.scene and not lesson_session.is_here(task):
        label = f"Open “{plain(lesson_session.title_of(task.scene))}”"
        st.button(label, key="open-scene", on_click=partial(lesson_session.choose_scene, task.scene), size="small")
    elif mark:
        st.caption(mark.hint)
        if mark.seen:
            show(el("div.seen", el("b", "The check saw: "), mark.seen))


def _folder(lesson_session: LessonSession) -> None:
    folder, folders = lesson_session.folder, lesson_session.folders
    if folder is None:
        with _item("folder", "current", "Make a folder to work in."):
            st.caption("Paste this into another terminal. The page will notice.")
            st.code(pasteable(lesson_session.lesson.command or "", in_this_folder=True), "shell", wrap_lines=True)
        return
    with _item("folder", "current" if folder.error else "done", "Make a folder to work in."):
        show(el("div.muted.path", "Checked each time you save: ", el("code", folder.origin)))
        if len(folders) > 1:
            ids = [each.id for each in folders]
            chosen = following("folder", folder.id, lambda new: setattr(lesson_session, "chosen_folder", new))
            st.selectbox("Folder to check", ids, ids.index(folder.id), **chosen)
        if folder.error:
            problem_box(folder.error, "folder-problem")
