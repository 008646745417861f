"""Where things are in a scenario's text, so that its comments outlive a change made in the forms."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import pairwise

import yaml

from playground.app.author.edits import Path

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def stage_lines(text: str, index: int) -> tuple[int, int] | None:
    """The first and last line of a stage, counted from 1. `text` must have been read as a scenario."""
    lines = [line + 1 for path, line in _lines(text).items() if path[:2] == ("stages", index)]
    return (min(lines), max(lines)) if lines else None


def with_comments(new: str, old: str, stages: Mapping[int, int]) -> str:
    """`new`, with each comment of `old` at the key that it stood at, or else at the nearest key around that.

    `stages` gives each old stage's new index. The comments of a stage that is gone go with it.
    """
    if "#" not in old and "//" not in old and "/*" not in old:
        return new
    was, now = _lines(old), _lines(new)
    owners = {line: path for path, line in reversed(was.items())}
    starts = sorted(owners)
    lines = new.removesuffix("\n").split("\n")
    above: dict[int, list[str]] = defaultdict(list)
    for line, comment, trailing in _comments(old):
        owner = bisect_right(starts, line) - trailing
        if not 0 <= owner < len(starts):
            above[len(lines) if owners else 0].append(comment)
            continue
        path = owners[starts[owner]]
        if path[0] == "stages" and len(path) > 1:
            if path[1] not in stages:
                continue
            path = ("stages", stages[int(path[1])], *path[2:])
        heading = not trailing and owner == 0
        place = 0 if heading else next((now[path[:n]] for n in range(len(path), 0, -1) if path[:n] in now), 0)
        if trailing and path in now:
            lines[place] += f"  {comment}"
        else:
            above[place].append(comment)
    return "".join(
        "".join(f"{line[: len(line) - len(line.lstrip())]}{comment}\n" for comment in above[number])
        + (line and f"{line}\n")
        for number, line in enumerate([*lines, ""])
    )


def _lines(text: str) -> dict[Path, int]:
    """The line of each key and item, outermost first. Empty for what only the lenient reader takes, such as tabs."""
    try:
        return dict(_walk(yaml.compose(text, _Loader), ()))
    except yaml.YAMLError:
        return {}


def _walk(node: yaml.Node | None, path: Path) -> Iterator[tuple[Path, int]]:
    if isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            name = re.sub(r"[-_\s]", "", str(key.value).casefold())
            yield (*path, name), key.start_mark.line
            if value.start_mark.line >= key.start_mark.line:  # An alias leads back to its anchor's lines.
                yield from _walk(value, (*path, name))
    elif isinstance(node, yaml.SequenceNode):
        for index, item in enumerate(node.value):
            if item.start_mark.line >= node.start_mark.line:
                yield (*path, index), item.start_mark.line
                yield from _walk(item, (*path, index))


def _comments(text: str) -> Iterator[tuple[int, str, bool]]:
    """Each comment's line, its text, and whether it follows something on that line."""
    try:
        tokens = list(yaml.scan(text, yaml.SafeLoader))
    except yaml.YAMLError:
        tokens = []
    if not tokens or not _lines(text):
        for found in re.finditer(
            r"(?m)(?:^|\s)(?:#|//)(.*)|/\*((?s:.*?))\*/", re.sub(r'"(?:[^"\\\n]|\\.)*"', "", text)
        ):
            yield 0, f"# {' '.join((found[1] or found[2] or '').split())}", False
        return
    for before, after in pairwise(tokens):
        start, end = before.end_mark, after.start_mark
        assert start and end  # A scanner marks every token.
        for offset, part in enumerate(text[start.index : end.index].split("\n")):
            if "#" in part:
                yield start.line + offset, part[part.index("#") :].rstrip(), offset == 0 and start.column > 0
