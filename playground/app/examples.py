"""The example sentences that suit a moment of a run."""

from playground.engine.run import Node
from playground.language import examples


def examples_at(node: Node, *, working: bool) -> list[str]:
    """Up to three, the short ones first. `working` says that the robot is in motion, or about to be."""
    board, state = node.board, node.state
    if state is None:
        return []
    if board.outcome == "failed":
        return ["Why did it fail?", "Undo that"]
    about_the_scene = examples(state.scene, state.setup.vocabulary)
    request = [sentence for sentence in about_the_scene if not sentence.endswith("?")][:1]
    question = [sentence for sentence in about_the_scene if sentence.endswith("?")][:1]
    if working:
        return ["Wait", "What are you doing?", *request]
    if board.held or board.running or board.parked:
        return ["Carry on", "What comes next?"]
    if board.active is None:
        return [*(question if state.setup.free_play else ["Start over"]), *request]
    if board.active.kind != "action":
        return ["What comes next?"]
    return ["What comes next?", *request]
