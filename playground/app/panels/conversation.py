"""The conversation: the user, the robot, and what happens between their words."""

from playground.app.controller import PlayController
from playground.app.markup import Html, clickable, el
from playground.runs.conversation import Line, conversation

SHOWN_STEPS = 24
CAPTION_STEPS = 1
"""Steps for which the robot's words stay up as a caption. By the next, they may no longer be true."""

_SIGNS = {"tool": "›", "work": "‖", "world": "◆", "reset": "↺", "fault": "⚠", "judge": "?", "run": "•"}
_TONES = {"plain": "", "good": ".toned.good", "bad": ".toned.bad", "waiting": ".toned.held"}


def conversation_panel(controller: PlayController) -> None:
    lines = _lines(controller)
    earlier = controller.shown.depth >= SHOWN_STEPS and el("div.line.aside", "Earlier steps are in the tool log.")
    empty = not lines and el("div.line.aside", "Nothing has been said yet.")
    clickable(el("div.talk.tail", earlier, empty, [_line(line) for line in lines], role="log"), "conversation")


def captions(controller: PlayController) -> list[tuple[str, str]]:
    """The latest words, after the user's if they answer them. A world event stays until someone speaks."""
    lines = [line for line in _lines(controller) if line.speaker in ("user", "robot", "world")]
    if lines and lines[-1].speaker == "robot" and controller.shown.depth - lines[-1].step > CAPTION_STEPS:
        return []
    told = [(line.speaker, line.text) for line in lines]
    return told[-2:] if [who for who, _ in told[-2:]] in (["user", "robot"], ["user", "world"]) else told[-1:]


def _lines(controller: PlayController) -> list[Line]:
    """With the remarks that belong to no shown step yet, so that the user is acknowledged at once."""
    shown = controller.shown
    ahead = controller.session.head.recent(controller.session.head.depth - shown.depth)
    remarks = [*(remark for node in ahead for remark in node.note.remarks), *controller.session.remarks]
    told = controller.remembered("conversation", shown, lambda: conversation(shown.recent(SHOWN_STEPS)))
    return [*told, *(Line(step=shown.depth, node=shown.id, speaker=each.speaker, text=each.text) for each in remarks)]


def _line(line: Line) -> Html:
    if line.speaker in ("user", "robot"):
        return el(f"div.line.{line.speaker}", el("span.who", line.speaker), line.text)
    tone = {"world": ".toned.event", "reset": ".toned.reset"}.get(line.speaker, _TONES[line.tone])
    sign = {"good": "✓", "bad": "✕"}.get(line.tone) or _SIGNS.get(line.speaker, "•")
    return el(f"div.line.aside{tone}", el("span.sign", sign), el("span", line.text), title=line.call)
