"""The Learn page. It knows no lesson: they are data, in the scenario folders."""

from collections.abc import Mapping
from functools import cache, partial

import streamlit as st

from playground.app.address import AddressBar
from playground.app.learn.checklist import checklist
from playground.app.learn.learner import Learner
from playground.app.learn.workspace import workspace
from playground.app.markup import Html, clickable, el, plain, show
from playground.app.panels.problems import news_box, problem_box
from playground.app.tab import this_tab
from playground.contract.errors import suggest
from playground.lessons import Lesson, course_of
from playground.paths import STATIC


def page() -> None:
    tab = this_tab()
    learner: Learner = st.session_state.setdefault("learner", Learner(tab.services))
    learner.catch_up()
    course = course_of(tab.services.catalog)
    st.html(f"<style>{_style()}</style>")
    left, right = st.container(key="learn").columns([1, 2.05], gap="medium")
    left = left.container(key="lesson", gap="xsmall")
    with (notices := left.container(key="lesson-notices", gap="xsmall")):
        for place, problem in enumerate(course.problems):
            problem_box(problem, f"lesson-problem-{place}")
        if not course.lessons:
            tab.address.write({}, subject=None)
            return news_box("No scenario that is loaded offers any lessons.")
        lesson = _lesson_at_address(tab.address, learner, course.lessons)
    lesson_session = learner.lesson_session(lesson)
    with right, st.container(gap="xsmall"):
        workspace(tab, lesson_session)
    marks = lesson_session.marks()
    learner.keep(lesson, learner.progress(lesson.id).after(lesson, marks))
    if learner.problem:
        with notices:
            news_box(f"Your progress will last only as long as this tab. {learner.problem}", "progress-problem")
    with left:
        clickable(_contents(learner, course.lessons, lesson), "contents", learner.go_to)
        with st.container(key=f"reading-pane-{lesson.id}", gap="xsmall"):
            number = list(course.lessons).index(lesson.id) + 1
            show(el("div.lesson-title", el("div.eyebrow", f"Lesson {number}"), el("h1", lesson.title)))
            st.container(key="idea").markdown(lesson.idea)
            checklist(lesson_session, marks, learner.progress(lesson.id))
        if learner.progress(lesson.id).finished:
            _finished(learner, course.lessons, lesson)
    return None


@cache
def _style() -> str:
    return (STATIC / "app" / "learn.css").read_text(encoding="utf-8")


def _lesson_at_address(address: AddressBar, learner: Learner, lessons: Mapping[str, Lesson]) -> Lesson:
    """The one that the address names, or that this tab was last at, or else the first that is unfinished."""
    asked = learner.asked_for = address.take_request().get("lesson", learner.asked_for)
    if asked is not None and asked not in lessons:
        news_box(f'There is no lesson "{asked:.80}". {suggest(asked, lessons)}', "no-such-lesson")
    choices = [asked, learner.last_lesson, *learner.unfinished(lessons), *lessons]
    id = learner.last_lesson = next(id for id in choices if id and id in lessons)
    address.write({"lesson": id}, subject=id)
    return lessons[id]


def _contents(learner: Learner, lessons: Mapping[str, Lesson], current: Lesson) -> Html:
    buttons = []
    for number, lesson in enumerate(lessons.values(), 1):
        finished = learner.progress(lesson.id).finished
        label = f"{number}. {lesson.title}{' (finished)' * finished}"
        here = "page" if lesson is current else None
        style = "button.passed" if finished else "button"
        buttons.append(el(style, number, data_id=lesson.id, title=label, aria_label=label, aria_current=here))
    return el("nav.contents", buttons, aria_label="Lessons")


def _finished(learner: Learner, lessons: Mapping[str, Lesson], lesson: Lesson) -> None:
    ids = list(lessons)
    left = learner.unfinished([*ids[ids.index(lesson.id) :], *ids])
    with st.container(key="lesson-finished", horizontal=True, vertical_alignment="center", gap="xsmall"):
        show(el("b", "✓ Lesson finished" if left else "✓ Every lesson is finished", role="status"))
        if not lesson.folder:
            again = partial(learner.begin_again, lesson)
            st.button("Do it again", key="again", on_click=again, type="tertiary", size="small")
        if left:
            title, go = plain(lessons[left[0]].title), partial(learner.go_to, left[0])
            st.button("Next lesson", key="next-lesson", help=title, on_click=go, type="primary", size="small")
