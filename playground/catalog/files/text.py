"""A file's bytes as text that the YAML parser takes, with its lines where they were."""

import json
import re

MAX_BYTES = 1_000_000

_LOOKS_LIKE_JSON = re.compile(r'(?:\s|//[^\n]*+|/\*.*?\*/)*+\{(?:\s|//[^\n]*+|/\*.*?\*/)*+"', re.DOTALL)
_JSON_TOKEN = re.compile(r'"(?:[^"\\\n]|\\.)*+"?|(?<!:)//[^\n]*|/\*.*?(?:\*/|\Z)', re.DOTALL)
_JSON_ONLY = re.compile(r"\\u(d[89ab]\w\w)\\u(d[c-f]\w\w)|\\.|[\x7f-\x9f\u2028\u2029]", re.IGNORECASE)
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")


class FileError(Exception):
    """What is wrong with a file, and where. Line 0 stands for the whole file."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(line, cause)
        self.line, self.cause = line, cause


def text_of(data: bytes | str) -> str:
    if len(data) > MAX_BYTES:
        raise FileError(0, f"a scenario file has at most {MAX_BYTES:,} bytes.")
    text = re.sub(r"\r\r?\n|\r", "\n", data if isinstance(data, str) else _decoded(data)).lstrip("\ufeff")
    text = text.rstrip("\x1a")  # Old Windows tools end a file with it.
    text = _unpasted(text)
    if _LOOKS_LIKE_JSON.match(text):
        text = _JSON_TOKEN.sub(_as_yaml, text)
    if found := _UNPRINTABLE.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise FileError(line, f"it holds the control character U+{ord(found[0]):04X}. A scenario file is plain text.")
    return text


def _unpasted(text: str) -> str:
    """Without what comes along from a web page or a chat: a code fence, and no-break spaces around a key."""
    if fenced := re.fullmatch(r"(\s*+)```\w*+(.*)\n```", text.rstrip(), re.DOTALL):
        text = fenced[1] + fenced[2]
    return re.sub(r"(?m)^[- \xa0]*+(\w++:\xa0)?", lambda start: start[0].replace("\xa0", " "), text)


def _decoded(data: bytes) -> str:
    try:
        return data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding, "replace").count("\n") + 1
        cause = (
            f"the byte 0x{error.object[error.start]:02X} is not {error.encoding.upper()} text. Save the file as UTF-8."
        )
        raise FileError(line, cause) from None


def _as_yaml(token: re.Match[str]) -> str:
    """Drops a comment, and respells what a JSON string may hold and a YAML string may not."""
    if token[0].startswith("/"):
        return "\n" * token[0].count("\n")
    return _JSON_ONLY.sub(_escaped, token[0])


def _escaped(found: re.Match[str]) -> str:
    if found[1] and re.fullmatch(r"[0-9a-fA-F]{8}", pair := found[1] + found[2]):
        return f"\\U{ord(bytes.fromhex(pair).decode('utf-16-be')):08x}"
    return found[0] if found[0].startswith("\\") else f"\\u{ord(found[0]):04x}"
