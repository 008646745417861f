"""Parsing YAML or JSON into nodes that keep their lines and their spelling, within limits."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import yaml

from playground.catalog.files.blame import line_to_mend
from playground.catalog.files.text import FileError

MAX_DEPTH = 40
MAX_ALIASES = 2_000
MAX_VALUES = 100_000
"""Keys and values, with each alias counted as what it stands for."""

_TOO_DEEP = f"a scenario file is nested at most {MAX_DEPTH} deep."
_Parser = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_TAGS = {None, "!", *(f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "seq", "map"))}
_INDENT = re.compile(r"^[ \t]*(?:-[ \t]+)*", re.MULTILINE)


@dataclass
class FileNode:
    line: int = field(compare=False)
    value: "str | list[FileNode] | dict[str, FileNode]"
    quoted: bool = False
    """Whether a scalar is marked as text."""
    key_line: int = field(default=0, compare=False)
    size: int = field(default=1, compare=False)
    depth: int = field(default=0, compare=False)


class _SyntaxError(FileError):
    pass


def parse(text: str) -> FileNode:
    """Tabs may indent, as long as every tab width that makes sense of the file makes the same sense."""
    try:
        return _Composer(text).document()
    except _SyntaxError as error:
        tabbed = next((indent for indent in _INDENT.finditer(text) if "\t" in indent[0]), None)
        if tabbed is None:
            raise _blamed(text, error) from None
        failures, readings = [error], []
    for width in (2, 4, 8):
        try:
            readings.append(_Composer(_with_spaces(text, width)).document())
        except _SyntaxError as error:
            failures.append(error)
    if readings and all(reading == readings[0] for reading in readings):
        return readings[0]
    if not readings:
        furthest = max(failures[1:], key=lambda failure: failure.line)
        raise FileError(furthest.line, f"{furthest.cause} The file is indented with tabs: try spaces.")
    raise FileError(text.count("\n", 0, tabbed.start()) + 1, "the width of a tab changes the meaning. Use spaces.")


def _blamed(text: str, error: FileError) -> FileError:
    found = line_to_mend(text, error.line, _parses)
    return FileError(found[0], f"this is not valid YAML or JSON: {found[1]}") if found else error


def _parses(text: str) -> bool:
    try:
        _Composer(text).document()
    except FileError:
        return False
    return True


def _with_spaces(text: str, width: int) -> str:
    return _INDENT.sub(lambda indent: indent[0].expandtabs(width), text)


class _Composer:
    """Builds nodes from the parser's events, so that a limit stops the work as soon as it is passed."""

    def __init__(self, text: str) -> None:
        self.lines = text.count("\n") + (not text.endswith("\n"))
        self.events = yaml.parse(text, _Parser)
        self.anchors: dict[str, FileNode] = {}
        self.values = self.aliases = 0

    def document(self) -> FileNode:
        found: list[FileNode] = []
        try:
            for event in self.events:
                if isinstance(event, yaml.NodeEvent) and (node := self.node(event, 0)).value != "":
                    if found:
                        raise FileError(node.line, "a second document begins here. A file holds one scenario.")
                    found.append(node)
        except yaml.MarkedYAMLError as error:
            raise self.explained(error) from None
        except yaml.YAMLError as error:
            raise FileError(0, f"it is not YAML or JSON: {error}") from None
        if not found:
            raise FileError(0, "it is empty.")
        return found[0]

    def explained(self, error: yaml.MarkedYAMLError) -> FileError:
        line = min(error.problem_mark.line + 1 if error.problem_mark else 0, self.lines)
        if "nesting depth" in str(error.problem):  # libyaml looks ahead, and can meet its own limit first.
            return FileError(line, _TOO_DEEP)
        cause = f"this is not valid YAML or JSON: {error.problem}"
        if error.context and error.context_mark:
            cause += f", {error.context} that begins on line {error.context_mark.line + 1}"
        if "mapping values" in cause:
            cause += ". Check the indentation, and put text that holds a colon in quotes"
        return _SyntaxError(line, f"{cause}.")

    def node(self, event: Any, depth: int) -> FileNode:
        line, before = event.start_mark.line + 1, self.values
        if isinstance(event, yaml.AliasEvent):
            return self.alias(event.anchor or "", line, depth)
        if event.tag not in _TAGS:
            raise FileError(line, f'the tag "{event.tag:.80}" is not allowed. Put text that begins with ! in quotes.')
        self.count(1, depth, line)
        if isinstance(event, yaml.ScalarEvent):
            node = FileNode(line, event.value, event.tag.endswith(":str") if event.tag else bool(event.style))
        else:
            children = []
            while not isinstance(child := next(self.events), yaml.CollectionEndEvent):
                children.append(self.node(child, depth + 1))
            node = FileNode(line, children if isinstance(event, yaml.SequenceStartEvent) else _mapping(children))
            node.size, node.depth = self.values - before, 1 + max((child.depth for child in children), default=0)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def alias(self, name: str, line: int, depth: int) -> FileNode:
        self.aliases += 1
        if self.aliases > MAX_ALIASES:
            raise FileError(line, f"a scenario file has at most {MAX_ALIASES:,} aliases.")
        with suppress(KeyError):
            node = self.anchors[name]
            self.count(node.size, depth + node.depth, line)
            return node
        raise FileError(line, f"the alias *{name:.80} follows no complete &{name:.80}. Put text with a * in quotes.")

    def count(self, values: int, depth: int, line: int) -> None:
        self.values += values
        if depth > MAX_DEPTH:
            raise FileError(line, _TOO_DEEP)
        if self.values > MAX_VALUES:
            raise FileError(line, f"a scenario file has at most {MAX_VALUES:,} values, with its aliases written out.")


def _mapping(children: list[FileNode]) -> dict[str, FileNode]:
    own: dict[str, FileNode] = {}
    merged: dict[str, FileNode] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        if not isinstance(key.value, str):
            raise FileError(key.line, "a key must be plain text. Put text that begins with { or [ in quotes.")
        if key.value == "<<" and not key.quoted:
            for source in value.value if isinstance(value.value, list) else [value]:
                if not isinstance(source.value, dict):
                    raise FileError(key.line, "<< merges a mapping, or a list of them.")
                merged = source.value | merged
        elif key.value in own:
            raise duplicate(key.value, key.line, own[key.value].key_line)
        else:
            own[key.value] = FileNode(value.line, value.value, value.quoted, key.line)
    return merged | own


def duplicate(key: str, line: int, first_line: int) -> FileError:
    return FileError(line, f'"{key:.80}" is a duplicate key: it is already on line {first_line}. Remove one.')
