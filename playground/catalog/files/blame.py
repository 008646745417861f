"""Finding the line to mend. A parser stops where the text can no longer make sense, which is often a line later."""

from collections import Counter
from collections.abc import Callable

MAX_CHARACTERS = 20_000
"""In a longer text, other indents are not tried."""
_SHIFTS = (-1, 1, -2, 2, -3, 3, -4, 4)


def line_to_mend(text: str, stopped: int, parses: Callable[[str], bool]) -> tuple[int, str] | None:
    """A line up to `stopped`, with what is wrong with it. None if no small change mends the text."""
    lines = text.split("\n")
    written = [index for index, line in enumerate(lines[:stopped]) if line.strip() and line.strip()[0] != "#"]
    suspects = written[-2:] if len(text) <= MAX_CHARACTERS else []

    def mends(index: int, line: str) -> bool:
        return parses("\n".join([*lines[:index], line, *lines[index + 1 :]]))

    for index in suspects:
        line = lines[index].rstrip()
        key = next(iter(line.lstrip(" -").split()), "")
        if key.isidentifier() and mends(index, line.replace(key, f"{key}:", 1)):
            return index + 1, f'a colon is missing after "{key:.80}".'

    usual = Counter(map(_indent, filter(str.strip, lines)))
    # A block's first key sets its indent, so a slip there shows only at its next key.
    suspects = [*[index for index in written[:-2] if _indent(lines[index]) % 2][:1], *suspects] if suspects else []
    shiftable = [
        index
        for index in reversed(suspects)
        if any(mends(index, " " * (_indent(lines[index]) + by) + lines[index].lstrip()) for by in _SHIFTS)
    ]
    # Where either would do, the indent that is odd, or the rarer in the file, is the mistake.
    shiftable.sort(key=lambda index: (_indent(lines[index]) % 2 == 0, usual[_indent(lines[index])]))
    return (shiftable[0] + 1, "its indentation does not line up with the lines around it.") if shiftable else None


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
