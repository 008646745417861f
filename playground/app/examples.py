"""The example sentences that suit a moment of a run."""

from playground.engine.run import Node
from playground.engine.state import State
from playground.language import examples
from playground.solver.lower_bounds import follows_the_rules


def examples_at(node: Node, *, working: bool) -> list[str]:
    """Up to three, the short ones first. `working` says that the robot is in motion, or about to be."""
    board, state = node.board, node.state
    if state is None:
        return []
    if board.outcome == "failed":
        return ["Why did it fail?", "Undo that"]
    about_the_scene = examples(state.scene, state.setup.vocabulary)
    request = [each for each in about_the_scene if not each.endswith("?") and _is_safe(each, state)][:1]
    question = [sentence for sentence in about_the_scene if sentence.endswith("?")][:1]
    if working:
        return ["Wait", "What are you doing?", *request]
    if board.held or board.running or board.parked:
        return ["Carry on", "What comes next?"]
    if board.active is None:
        return [*(question if state.setup.free_play else ["Start over"]), *request]
    if board.active.kind != "action":
        return ["What comes next?"]
    return ["What comes next?", *(request or question)]


def _is_safe(request: str, state: State) -> bool:
    """Whether the robot can be expected to take it on. To try it would cost seconds at each step.

    A scenario with its own simulator may have no tool for it, and a recipe uses up what later stages may need.
    """
    uses_things_up = request.casefold() in map(str.casefold, state.setup.vocabulary.recipes)
    return follows_the_rules(state.scene) and (state.setup.free_play or not uses_things_up)
