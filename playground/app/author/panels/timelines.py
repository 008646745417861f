"""The timeline as written, above the timeline as prepared. A click on either chooses a stage."""

from collections import Counter
from itertools import count

from playground.app.author.draft import Draft
from playground.app.author.editor import DraftEditor
from playground.app.author.review import Review
from playground.app.components import mount
from playground.app.markup import Html, el
from playground.app.words import kind_of
from playground.contract.stages import BaseTaskStage
from playground.contract.wording import counted
from playground.engine.state import StageRow


def timelines(editor: DraftEditor, draft: Draft, review: Review) -> None:
    def clicked(id: object) -> None:
        editor.do(draft.choose, int(id) if isinstance(id, str) and id.isdecimal() and len(id) < 9 else None)

    data = {"html": str(_markup(draft, review)), "chosen": draft.chosen}
    mount("author", "timelines", key="author-timelines", data=data, event="click", on=clicked)


def _markup(draft: Draft, review: Review) -> Html:
    troubled = {problem.stage for problem in review.problems}
    previous: StageRow | None = None
    numbers = count(1)
    columns = []
    for index, (spec, stage) in enumerate(zip(draft.version.stages, review.written, strict=True)):
        boxes = []
        for row in review.prepared[index] if review.prepared else ():
            linked = previous is not None and previous.interaction == row.interaction
            boxes.append(_prepared(next(numbers), row, linked))
            previous = row
        written = _written(index, spec["type"].rpartition(":")[2], stage, index in troubled)
        columns.append(_column(str(index), draft.chosen == index, written, boxes or [el("span.box.unknown")]))
    scene = el(f"span.box{'' if review.scenes else '.wrong'}", el("b", "Name and scene"), el("span", _contents(review)))
    hint = "Shown once the problems are mended." if review.written else "What a run will go through."
    under_scene = el("span.box.unknown", el("span.wrapped", hint if review.problems else f"Seed {draft.seed}"))
    return el(
        "div.timelines",
        el("div.legend", el("span", "As written"), el("span", "As prepared")),
        _column("scene", draft.chosen is None, scene, [under_scene]),
        columns,
    )


def _column(id: str, chosen: bool, written: Html, prepared: list[Html]) -> Html:
    below = el("span.prepared", prepared)
    wide = ".wide" * (len(prepared) > 1)
    return el(f"button.column{wide}", written, below, data_id=id, aria_current="true" if chosen else None)


def _written(index: int, name: str, stage: BaseTaskStage | None, troubled: bool) -> Html:
    said = stage and stage.stage_input.instruction.text
    words = "to be mended" if stage is None else f"“{said[:200]}”" if said else "continues"
    marks = stage and [
        stage.stage_input.flag_answer_to_user and el("span.tag", "answer flag"),
        stage.global_parameters.reset_at_end and el("span.tag", "↺ reset"),
    ]
    return el(
        f"span.box{'.wrong' * troubled}",
        el("b", troubled and "! ", f"{index + 1} {name}"),
        el("span.second", el(f"span{'' if said else '.quiet'}", words), marks),
        title=f"{name}: {words}",
    )


def _prepared(number: int, row: StageRow, linked: bool) -> Html:
    added = row.origin == "completion"
    marks = [
        row.interrupts and "⚡ interrupts",
        row.has_event and "◆ event",
        row.resets and "↺ reset",
    ]
    budget = f"{'no target' if row.target is None else f'target {row.target}'}, limit {row.limit}"
    why = "Added by the answer flag, and takes over the reset. " * added
    why += "The user speaks while the robot is at work, so its next move is held. " * row.interrupts
    why += "It belongs to the same interaction as the stage before it." * linked
    return el(
        f"span.box{'.added' * added}{'.linked' * linked}",
        el("span.second", el("b", f"{number} {kind_of(row)}"), [mark and el("span.tag", mark) for mark in marks]),
        el("span.quiet", budget),
        title=f"{row.description} {why}".strip(),
    )


def _contents(review: Review) -> str:
    if not review.scenes:
        return "! to be mended"
    scene = review.scenes[0]
    places = [place.kind for place in scene.places if place.kind != "table"]
    nouns = [*(item.kind for item in scene.items), *places]
    if len(set(nouns)) > 2:
        nouns = [*("item" for _ in scene.items), *("place" for _ in places)]
    counts = Counter([*nouns, *("button" for _ in scene.buttons)])
    return ", ".join(counted(number, noun) for noun, number in counts.items()) or "an empty table"
