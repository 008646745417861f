"""Finding the line of a file that a task's mistake goes back to."""

from collections.abc import Iterator

from playground.catalog.files.nodes import FileNode, parse
from playground.catalog.files.text import FileError, text_of
from playground.catalog.files.values import folded
from playground.contract.errors import BadNameError, ScenarioError, StartingSceneError


def line_of(error: ScenarioError, data: bytes | str, stage: int | None = None) -> int:
    """The line of a scene's faulty declaration, or of a stage's faulty value. 0 for any other mistake.

    `stage` is the index of the stage that could not be built, if the error is such a one.
    """
    try:
        root = parse(text_of(data))
    except FileError:
        return 0
    if isinstance(error, StartingSceneError):
        node = _follow(root, ("scene", *error.path))
        return node.key_line or node.line
    index, word = (error.index, error.word) if isinstance(error, BadNameError) else (stage, error.about)
    if index is not None and word and isinstance(stages := _follow(root, ("stages",)).value, list):
        for node in stages[index : index + 1]:
            return next(_lines_with(word, node), node.line)
    return 0


def _follow(node: FileNode, path: tuple[str, ...]) -> FileNode:
    """The node at `path`, or the last on the way that the file has."""
    for step in path:
        if isinstance(node.value, dict):
            found = node.value.get(step) or {folded(key): each for key, each in node.value.items()}.get(folded(step))
        else:
            found = next((each for each in node.value if isinstance(each, FileNode) and each.value == step), None)
        if found is None:
            break
        node = found
    return node


def _lines_with(word: str, node: FileNode) -> Iterator[int]:
    if isinstance(node.value, str):
        if node.value.strip().rpartition(":")[2] == word:
            yield node.line
    elif isinstance(node.value, list):
        for child in node.value:
            yield from _lines_with(word, child)
    else:
        for key, child in node.value.items():
            yield from [child.key_line] if key == word else _lines_with(word, child)
