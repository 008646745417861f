"""The conversation: the user, the robot, and what happens between their words."""

from playground.app.controller import PlayController
from playground.app.markup import Html, clickable, el
from playground.play.conversation import Line, conversation

SHOWN_STEPS = 24
CAPTION_STEPS = 1
"""Steps for which the robot's words stay up as a caption. By the next, they may no longer be true."""

_EXCHANGES = (["user", "robot", "turn"], ["user", "robot"], ["user", "world"], ["robot", "turn"], ["turn", "robot"])
_SIGNS = {"tool": "›", "work": "‖", "turn": "↪", "world": "◆", "reset": "↺", "fault": "⚠", "judge": "?", "run": "•"}
_TONES = {"plain": "", "good": ".toned.good", "bad": ".toned.bad", "waiting": ".toned.held"}


def conversation_panel(controller: PlayController) -> None:
    lines = _lines(controller)
    earlier = controller.shown.depth >= SHOWN_STEPS and el("div.line.aside", "Earlier steps are in the tool log.")
    empty = not lines and el("div.line.aside", "Nothing has been said yet.")
    clickable(el("div.talk.tail", earlier, empty, [_line(line) for line in lines], role="log"), "conversation")


def captions(controller: PlayController) -> list[tuple[str, str]]:
    """The latest exchange, which begins with the user's words or with a turn to other work.

    The robot's words soon go, and with them the question that they answer. An event or a turn stays up.
    """
    lines = [line for line in _lines(controller) if line.speaker in ("user", "robot", "world", "turn")]
    if not lines:
        return []
    stale = [line.speaker == "robot" and controller.shown.depth - line.step > CAPTION_STEPS for line in lines]
    if stale[-1]:
        return []
    speakers = [line.speaker for line in lines]
    length = next(
        (len(each) for each in _EXCHANGES if speakers[-len(each) :] == each and not any(stale[-len(each) :])), 1
    )
    return [("now" if line.speaker == "turn" else line.speaker, line.text) for line in lines[-length:]]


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
