"""The robot's answers about its own work. Each is read from the run, and none is a guess."""

from collections.abc import Sequence

from playground.agents.agent import AgentError
from playground.agents.autopilot import Autopilot
from playground.contract.goals import Explanation
from playground.contract.wording import at_place, join, place_name, sentence
from playground.engine.authors import captured_prints
from playground.engine.board import Board
from playground.engine.events import Called, Said
from playground.engine.moves import PASS, Call, JointCalls, Reply
from playground.engine.run import Node
from playground.engine.step import step
from playground.engine.turn import Motion, events_of
from playground.language import RunQuestion
from playground.play.progress import Progress, instruction_in_force, opener_of, progress_of, quoted, task_of
from playground.play.wishes import placed
from playground.solver import without_work
from playground.world.ideal import IDEAL
from playground.world.things import LOOSE

_VERBS = {
    "pick": ("pick up", "picking up", "picked up"),
    "place": ("put", "putting", "put"),
    "press": ("press", "pressing", "pressed"),
    "open": ("open", "opening", "opened"),
    "close": ("close", "closing", "closed"),
    "call": ("call", "calling", "called"),
}
_TO_DO, _DOING, _DONE = range(3)
_ENDINGS = {
    "idle": "I have no job in hand.",
    "withdrawn": "The request was withdrawn, and nothing is left to do.",
}


def answer(question: RunQuestion, seen: Node, under_way: Node | None, planner: Autopilot | None) -> str:
    """`seen` is the last step that the user has watched, and `under_way` the one whose motion is playing.

    `planner` knows the next move. It is None where another agent plays.
    """
    match question.topic:
        case "done" | "count" | "which" if question.items:
            return _about_items(question, seen)
        case "done":
            return _whether_done(seen.board)
        case "count":
            return status(seen.board)
        case "which":
            return _which(seen)
        case "moved":
            return _whether_moved(question, seen)
        case "which_moved":
            return _which_moved(question, seen)
        case "did" | "why" if question.items and _last_deed(seen, question.items)[1] is None:
            return f"I have not moved {_named(question)}."
        case "doing":
            return _doing(seen, under_way)
        case "did":
            return _last_deed(seen, question.items)[0]
        case "why" if question.items:
            return _why(seen, question.items)
        case "why":
            return _failure(seen) if seen.board.outcome == "failed" else _why(under_way or seen)
        case "next":
            return _next(under_way or seen, planner)
        case "failure":
            return _failure(seen)


def status(board: Board) -> str:
    """The answer to "what is left to do?"."""
    progress = progress_of(board)
    if progress.standing in _ENDINGS:
        return _ENDINGS[progress.standing]
    if progress.standing != "working":
        rest = {"failed": "That went wrong, and I have stopped.", "stopped": "I stopped there, as asked."}
        return f"{sentence(progress.count)} {rest.get(progress.standing, 'Nothing is left to do.')}"
    left = f", and {progress.total - progress.have} to go" if progress.have < progress.total else ""
    lacking = "; ".join(_lack(goal) for goal in board.goals if goal.missing) if not board.hidden else ""
    is_a_name = any(lacking.startswith(f"{name} ") for goal in board.goals for name in goal.objects)
    now = [f"{lacking}." if is_a_name else sentence(lacking)] if lacking else []
    return " ".join([f"{progress.count}{left}.", *now, *_queue(board)])


def _lack(goal: Explanation) -> str:
    """What a goal misses. Where that says "it", the goal is named too."""
    return f"the goal is {goal.text}, and {goal.missing}" if goal.missing.startswith("it ") else goal.missing


def _whether_done(board: Board) -> str:
    progress = progress_of(board)
    if progress.standing in _ENDINGS:
        return _ENDINGS[progress.standing]
    if _is_done(progress, board):
        return f"Yes. {sentence(progress.count)}"
    return f"{'Not yet' if progress.standing == 'working' else 'No'}. {status(board)}"


def _is_done(progress: Progress, board: Board) -> bool:
    only_answers_left = all(row.origin == "completion" for row in board.stages if row.unfinished)
    return progress.standing == "done" or (progress.standing == "working" and only_answers_left)


def _about_items(question: RunQuestion, seen: Node) -> str:
    scene, named = seen.scene, set(question.items)
    if buttons := [button for button in scene.buttons if button.name in named]:
        have, total, what = sum(button.pressed for button in buttons), len(buttons), "pressed"
    else:
        quotas = [quota for quota in task_of(seen) if named & set(quota.items)]
        if not quotas:
            return f"The job in hand gives no place for {_named(question)}. {status(seen.board)}"
        parts = [quota.but(items=tuple(name for name in quota.items if name in named)) for quota in quotas]
        needs = [min(quota.count, len(quota.items)) for quota in parts]
        have = sum(min(need, len(placed(quota, scene))) for quota, need in zip(parts, needs, strict=True))
        total = sum(needs)
        what = join(dict.fromkeys(at_place(quota.location, scene) for quota in parts), "or")
    count = f"Of {_named(question)}, {have} of {total} {'is' if have == 1 else 'are'} {what}."
    if question.topic != "done":
        return f"{count} That leaves {total - have}."
    return f"{'Yes' if have == total else 'Not yet' if seen.board.active else 'No'}. {count}"


def _named(question: RunQuestion) -> str:
    return question.words if question.words == join(question.items) else f"the {question.words}"


def _which(seen: Node) -> str:
    """What is where the job wants it, and then what is not."""
    scene = seen.scene
    done = [f"{name} is {at_place(q.location, scene)}" for q in task_of(seen) for name in placed(q, scene)]
    done += [f"{button.name} is pressed" for button in scene.buttons if button.pressed]
    return f"So far, {join(done)}. {status(seen.board)}" if done else status(seen.board)


def _whether_moved(question: RunQuestion, seen: Node) -> str:
    moved = [name for name in question.items if _last_deed(seen, [name])[1]]
    if not moved:
        return f"No. I have not moved {_named(question)}."
    if others := [name for name in question.items if name not in moved]:
        return f"I have moved {join(moved)}, and not {join(others, 'or')}."
    return f"Yes. {_last_deed(seen, moved)[0]}"


def _which_moved(question: RunQuestion, seen: Node) -> str:
    names = question.items or [item.name for item in seen.scene.items]
    moved = [name for name in names if _last_deed(seen, [name])[1]]
    return f"I have moved {len(moved)}: {join(moved)}." if moved else "I have moved none."


def _changed(motion: Motion) -> list[str]:
    before = motion.before.objects
    return [name for name, at in motion.outcome.scene.objects.items() if before.get(name) != at]


def _doing(seen: Node, under_way: Node | None) -> str:
    board = seen.board
    job = instruction_in_force(board) if board.active else None
    if under_way and (calls := events_of(Called, under_way.events)):
        deed = _deed(under_way.motions, calls, _DOING)
        return f"I am {deed}, for {quoted(job)}" if job else f"I am {deed}."
    holding = [f"I am holding {item.name}." for item in seen.scene.items if item.location in seen.scene.grippers]
    if job := job or _last_job(board):
        stop = "" if quoted(job)[-2] in ".!?" else "."
        holding.insert(0, f"My {'job is' if board.active else 'last job was'} {quoted(job)}{stop}")
    return " ".join([*holding, status(board)])


def _last_job(board: Board) -> str | None:
    rows = () if board.active else progress_of(board).rows
    opener = opener_of(board.stages, rows[-1]) if rows else None
    return opener.instruction if opener else None


def _last_deed(seen: Node, about: Sequence[str] = ()) -> tuple[str, Node | None]:
    """The last call or reply, and its step, or else the last that moved one of the things `about`.

    Saying that the work is done is not what anyone asks about.
    """
    for node in seen.ancestry():
        if about and not any(name in about for motion in node.motions for name in _changed(motion)):
            continue
        if calls := events_of(Called, node.events):
            if failed := next((call for call in calls if not call.ok), None):
                return f"I tried to {_deed(node.motions, calls, _TO_DO)}, and that failed. {failed.message}", node
            return f"I {_deed(node.motions, calls, _DONE)}.", node
        stage = node.parent.board.active if node.parent else None
        if (said := events_of(Said, node.events)) and not (stage and stage.origin == "completion"):
            return f'I said "{said[0].text}"', node
    return "I have done nothing yet.", None


def _why(last: Node, about: Sequence[str] = ()) -> str:
    """The cause of the last call or reply: the words that its stage served."""
    _, node = _last_deed(last, about)
    if node is None or node.parent is None:
        return "I have done nothing yet."
    calls = events_of(Called, node.events)
    deed = f"The move to {_deed(node.motions, calls, _TO_DO)}" if calls else "My reply"
    job = instruction_in_force(node.parent.board) if node.parent.board.active else None
    if calls and calls[0].work:
        return f"{deed} was part of {calls[0].work}."
    if node.note.by == "person" and isinstance(node.move, Call | JointCalls | Reply):
        return f"{deed} was chosen by hand."
    return f"{deed} was for {quoted(job)}" if job else f"{deed} served no instruction."


def _next(last: Node, planner: Autopilot | None) -> str:
    board, state = last.board, last.live_state
    if board.active is None:
        return status(board)
    if board.hidden:
        return " ".join(["I am about to be interrupted.", *_queue(board)])
    if board.active.kind != "action":
        return "I report that the work is done." if board.active.origin == "completion" else "I owe you a reply."
    move = None
    try:
        move = planner.next_move(without_work(state)) if planner else None
    except AgentError as error:
        return str(error)
    if move is None or move == PASS:
        return " ".join([f"The next checkpoint is: {board.active.description}", *_queue(board)])
    with captured_prints():
        result = step(without_work(state), move, IDEAL, planning=True)
    return " ".join(
        [f"My plan is to {_deed(result.motions, events_of(Called, result.events), _TO_DO)}.", *_queue(board)]
    )


def _failure(seen: Node) -> str:
    rows = seen.board.stages
    if failed := [(number, row) for number, row in enumerate(rows, 1) if row.status == "failed"]:
        return f"Stage {failed[-1][0]} failed. {failed[-1][1].note}"
    calls = (call for node in seen.ancestry() for call in events_of(Called, node.events))
    if call := next((call for call in calls if not call.ok), None):
        return f"No stage has failed. The last call that did was {call.call}: {call.message}"
    return "Nothing has failed."


def _queue(board: Board) -> list[str]:
    asked = [f'"{row.text}"' for row in board.queued if row.what in ("request", "change")]
    return [f"Still to come: {join(asked)}."] if asked else []


def _deed(motions: Sequence[Motion], calls: Sequence[Called], tense: int) -> str:
    """A step's motions in words, or its calls if nothing moved."""
    deeds = []
    for motion in motions:
        primitive, scene = motion.primitive, motion.before
        verb = _VERBS.get(primitive.action)
        if verb and primitive.action == "place" and (held := scene.held_by(primitive.robot)):
            deeds.append(f"{verb[tense]} {held.name} {at_place(primitive.target, scene)}")
        elif verb:
            drawer = primitive.action in ("open", "close")
            deeds.append(f"{verb[tense]} {place_name(primitive.target, scene) if drawer else primitive.target}")
        else:  # A tool's own path is told by what it did to the items.
            for name in filter(scene.location_of, _changed(motion)):
                at = motion.outcome.scene.objects[name]
                action, where = ("pick", "") if at in scene.grippers else ("place", f" {at_place(at, scene)}")
                deeds += [] if at == LOOSE else [f"{_VERBS[action][tense]} {name}{where}"]
    return join(deeds or [f"{_VERBS['call'][tense]} {each.call}" for each in calls])
