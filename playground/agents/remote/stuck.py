"""Stopping an agent whose moves spend no budget, so that no limit of a stage would ever end its run."""

from itertools import islice

from playground.agents.agent import NoMoveError
from playground.engine.events import Called, Instructed, StageEnded
from playground.engine.run import Node
from playground.engine.turn import RefusedError

MAX_REFUSALS = 4
"""In a row, within one step."""
MAX_IDLE_STEPS = 12
"""In a row, with no call run, no instruction heard and no stage ended."""
REFUSED = "had its moves refused"
CUT_OFF = "had its replies cut off"
OUTGREW_CONTEXT = "outgrew its context"
GARBLED_CALL = "garbled a tool call"


class StuckError(RefusedError, NoMoveError):
    """The agent's own failure, unlike an AgentError. `cause` is a few words that like failures share."""

    def __init__(self, problem: str, cause: str) -> None:
        super().__init__(f"The agent was stopped: {problem}")
        self.cause = cause


def stop_if_idle(node: Node, agent: str) -> None:
    idle = [
        each.note.by == agent and not any(isinstance(event, Called | Instructed | StageEnded) for event in each.events)
        for each in islice(node.ancestry(), MAX_IDLE_STEPS)
    ]
    if sum(idle) == MAX_IDLE_STEPS:
        raise StuckError(
            f"{MAX_IDLE_STEPS} moves in a row ran no call. The last: {node.move}.", "went round in circles"
        )
