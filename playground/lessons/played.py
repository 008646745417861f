"""Checking a task against what the learner has played."""

from collections.abc import Sequence

from playground.engine.run import Node
from playground.lessons.lesson import Mark, Moment, Task


def check_branch(task: Task, last: Node) -> Mark:
    """How far the branch that ends at `last` gets through the task's moments."""
    steps = last.path()[1:]
    reached = _reached(task.moments, steps, helped=False)
    if reached == len(task.moments):
        return Mark(done=True)
    if _reached(task.moments, steps, helped=True) > reached:
        return Mark(hint="The robot did that for you. Press **New run**, and make the moves yourself.")
    way_back = "" if last.board.outcome == "running" else "This run is over, so **Undo** or begin a **New run**. "
    return Mark(hint=way_back + task.moments[reached].hint)


def _reached(moments: Sequence[Moment], steps: Sequence[Node], *, helped: bool) -> int:
    """How many of the moments come about in turn. If `helped`, it does not matter who made the moves."""
    rest = iter(steps)
    for count, moment in enumerate(moments):
        anyone = helped or moment.by == "anyone"
        if not any((anyone or step.note.by == "person") and moment.describes(step) for step in rest):
            return count
    return len(moments)
