"""The starting scene's picture, and what stands between the draft and a run."""

import streamlit as st

from playground.app.author.draft import Draft
from playground.app.author.editor import DraftEditor
from playground.app.author.panels.plan import plan_panel
from playground.app.author.review import Problem, Review
from playground.app.markup import Html, clickable, el, show
from playground.app.panels.check import check_source
from playground.app.tab import Tab
from playground.app.viewer import ViewerReport, scene_view
from playground.world.things import TABLE

PICTURE_HEIGHT = "clamp(170px, 30vh, 400px)"
PLAN_HEIGHT = 220
MAX_PROBLEMS = 8


def picture(tab: Tab, editor: DraftEditor, draft: Draft, review: Review) -> None:
    """It outlines the objects that the chosen stage's goals name, or else the chosen thing."""
    scene = editor.scene(draft)
    stage = None if draft.chosen is None else review.written[draft.chosen]
    named = {name for goal in stage.goals for name in goal.named_objects()} if stage and review.prepared else set()
    if draft.chosen is None and (entry := draft.entry):
        named = {item.name for item in scene.items_at(kind=entry.name)} if entry.group == "kinds" else {entry.name}

    def reported(report: ViewerReport) -> None:
        tab.webgl = report.webgl

    scene_view(
        key="author-scene",
        scene=scene,
        height=PICTURE_HEIGHT if tab.webgl else 0,
        highlight=named,
        dark=st.context.theme.type == "dark",
        on_report=reported,
    )
    with st.container(key="author-stale"):
        if not review.scenes and scene.objects:
            st.caption("This is the scene as it last worked.")
    if draft.chosen is None and TABLE in scene.locations and (not tab.webgl or review.is_declared):
        plan_panel(editor, draft, review, scene)
    elif not tab.webgl:
        from playground.app.figures.plan import plan
        from playground.app.panels.charts import chart

        chart(plan(scene, PLAN_HEIGHT, named), "author-flat", "The scene from above")


def verdict(tab: Tab, editor: DraftEditor, draft: Draft, review: Review) -> None:
    def clicked(id: str) -> None:
        editor.do(draft.choose, int(id) if id.isdecimal() and len(id) < 9 else None)
        draft.entry = review.at_fault or draft.entry

    if draft.version.problem:
        notices = [_notice("held", "!", "The forms wait until the text can be read. What you typed is saved.")]
    else:
        notices = [_problem(problem) for problem in review.problems[:MAX_PROBLEMS]]
        if (more := len(review.problems) - MAX_PROBLEMS) > 0:
            notices.append(el("div.muted", f"And {more} more."))
    if notices:
        clickable(el("div.verdict", notices, role="status"), "author-problems", clicked)
    if draft.notes:
        with st.container(key="author-notes", gap="xxsmall"):
            show(el("div.verdict", [_notice("held", "i", note) for note in draft.notes]))
            st.button("Dismiss", type="tertiary", size="small", on_click=editor.do, args=(setattr, draft, "notes", ()))
    if not draft.version.problem and not review.problems:
        check_source(tab, draft.source, "author-check")


def _problem(problem: Problem) -> Html:
    if not problem.is_mistake:
        return _notice("", "i", [problem.text, " Begin with ", el("b", "Add stage"), "."])
    if problem.stage is None:
        return _notice("bad", "!", problem.text, "scene")
    return _notice("bad", "!", [el("b", f"Stage {problem.stage + 1}: "), problem.text], str(problem.stage))


def _notice(tone: str, sign: str, body: object, id: str | None = None) -> Html:
    return el(f"div.notice.{tone}".rstrip("."), el("span.sign", sign), el("div", body), data_id=id)
