"""What the app and the exported page both read off a board, so that the two agree."""

from playground.engine.board import Board, counting_row

STATUS_SIGNS = {"waiting": "○", "active": "▶", "passed": "✓", "failed": "✕", "skipped": "–"}


def thresholds(board: Board) -> dict[int, int]:
    """For each value of the running count that a stage needs, the index of the first such stage."""
    rows = [(index, row) for index, row in enumerate(board.stages) if row.status != "skipped"]
    if board.tally.interaction is None:
        return dict(enumerate((index for index, row in rows if row.kind == "action"), 1))
    counting = counting_row(board.stages)
    same = [
        (index, row)
        for index, row in rows
        if counting and (row.interaction, row.counts) == (counting.interaction, counting.counts)
    ]
    authored = [(index, row) for index, row in same if row.origin == "authored"]
    return {row.threshold: index for index, row in reversed(authored or same) if row.threshold is not None}
