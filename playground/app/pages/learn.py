"""The Learn page. It knows no lesson: they are data, in the scenario folders."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache, partial

import streamlit as st

from playground.app.learning.bench import Bench
from playground.app.learning.checklist import checklist
from playground.app.learning.workspace import workspace
from playground.app.markup import Html, clickable, el, plain, show
from playground.app.panels.problems import news_box, problem_box
from playground.app.tab import Tab, this_tab
from playground.checks.lessons import Lesson, Progress, course_of
from playground.contract.errors import suggest
from playground.paths import STATIC
from playground.runs import StoreError


def page() -> None:
    tab = this_tab()
    st.html(f"<style>{_style()}</style>")
    course = course_of(tab.services.catalog)
    left, right = st.container(key="learn").columns([1, 2.05], gap="medium")
    left = left.container(key="lesson", gap="xsmall")
    notices = left.container(key="lesson-notices", gap="xsmall")
    with notices:
        for place, problem in enumerate(course.problems):
            problem_box(problem, f"lesson-problem-{place}")
        if not course.lessons:
            return news_box("No scenario that is loaded offers any lessons.")
        progress = _progress(tab)
        bench = _bench(tab, _lesson_at_address(course.lessons, progress))
    lesson = bench.lesson
    with right, st.container(gap="xsmall"):
        workspace(tab, bench)
    marks = bench.marks()
    with notices:
        _keep(tab, lesson, progress.get(lesson.id, Progress()).after(lesson, marks))
    with left:
        clickable(_contents(course.lessons, progress, lesson), "contents", _go_to)
        with st.container(key=f"reading-pane-{lesson.id}", gap="xsmall"):
            number = list(course.lessons).index(lesson.id) + 1
            show(el("div.lesson-title", el("div.eyebrow", f"Lesson {number}"), el("h1", lesson.title)))
            st.container(key="idea").markdown(lesson.idea)
            checklist(bench, marks, progress[lesson.id])
        if progress[lesson.id].finished:
            _finished(tab, bench, course.lessons, progress)
    return None


@cache
def _style() -> str:
    return (STATIC / "app" / "learn.css").read_text(encoding="utf-8")


def _lesson_at_address(lessons: Mapping[str, Lesson], progress: Mapping[str, Progress]) -> Lesson:
    """The one that the address names, or that this tab was last at, or else the first that is unfinished."""
    asked = st.query_params.get("lesson")
    if asked is not None and asked not in lessons:
        news_box(f'There is no lesson "{asked:.80}". {suggest(asked, lessons)}', "no-such-lesson")
    choices = [asked, st.session_state.get("last-lesson"), *_unfinished(lessons, progress), *lessons]
    id = st.session_state["last-lesson"] = next(id for id in choices if id in lessons)
    if st.query_params.to_dict() != {"lesson": id}:
        st.query_params.from_dict({"lesson": id})
    return lessons[id]


def _go_to(id: str) -> None:
    st.query_params["lesson"] = id


def _unfinished(lessons: Mapping[str, Lesson], progress: Mapping[str, Progress]) -> list[str]:
    return [id for id in lessons if not progress.get(id, Progress()).finished]


def _bench(tab: Tab, lesson: Lesson) -> Bench:
    benches: dict[str, Bench] = st.session_state.setdefault("benches", {})
    if lesson.id not in benches or benches[lesson.id].lesson != lesson:
        benches[lesson.id] = Bench(tab.services, lesson)
    return benches[lesson.id]


def _progress(tab: Tab) -> dict[str, Progress]:
    """The tab's own copy, brought up to date from the store. Lessons go on even if the store fails."""
    known: dict[str, Progress] = st.session_state.setdefault("lesson-progress", {})
    if not st.session_state.get("progress-unsaved"):
        with suppress(StoreError):
            known.update(Progress.of_all(tab.services.store))
    return known


def _keep(tab: Tab, lesson: Lesson, progress: Progress) -> None:
    known: dict[str, Progress] = st.session_state["lesson-progress"]
    before, known[lesson.id] = known.get(lesson.id, Progress()), progress
    if progress != before:
        try:
            progress.save(tab.services.store, lesson)
        except StoreError as error:
            st.session_state["progress-unsaved"] = True
            st.toast(plain(f"Your progress lasts only as long as this tab. {error}"))


def _contents(lessons: Mapping[str, Lesson], progress: Mapping[str, Progress], current: Lesson) -> Html:
    unfinished, buttons = _unfinished(lessons, progress), []
    for number, lesson in enumerate(lessons.values(), 1):
        finished = lesson.id not in unfinished
        label = f"{number}. {lesson.title}{' (finished)' * finished}"
        here = "page" if lesson is current else None
        style = "button.passed" if finished else "button"
        buttons.append(el(style, number, data_id=lesson.id, title=label, aria_label=label, aria_current=here))
    return el("nav.contents", buttons, aria_label="Lessons")


def _finished(tab: Tab, bench: Bench, lessons: Mapping[str, Lesson], progress: Mapping[str, Progress]) -> None:
    ids, unfinished = list(lessons), _unfinished(lessons, progress)
    later = [id for id in ids[ids.index(bench.lesson.id) + 1 :] if id in unfinished]
    following = next(iter(later or unfinished), None)

    def again() -> None:
        _keep(tab, bench.lesson, Progress())
        st.session_state["benches"].pop(bench.lesson.id, None)

    with st.container(key="lesson-finished", horizontal=True, vertical_alignment="center", gap="xsmall"):
        show(el("b", "✓ Lesson finished" if following else "✓ Every lesson is finished", role="status"))
        if not bench.lesson.folder:
            st.button("Do it again", key="again", on_click=again, type="tertiary", size="small")
        if following:
            st.button(
                "Next lesson",
                key="next-lesson",
                help=plain(lessons[following].title),
                on_click=partial(_go_to, following),
                type="primary",
                size="small",
            )
