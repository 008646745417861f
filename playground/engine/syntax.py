"""Reading a typed tool call. The text is parsed, and never evaluated."""

import ast
import math
import re
import warnings
from typing import Any

from playground.engine.moves import Call
from playground.engine.state import Setup
from playground.engine.turn import RefusedError

MAX_LENGTH = 2000
MAX_NESTING = 10

_CALL_START = re.compile(r"\s*(?:panda\.)?[^\W\d]\w*\(")
_CONSTANTS = {"true": True, "false": False, "null": None}
_EXAMPLE = 'A call looks like take(name="red_cube_1").'


def looks_like_call(text: str) -> bool:
    """A line that starts `name(` is always a tool call."""
    return bool(_CALL_START.match(text))


def parse_call(text: str, setup: Setup) -> Call:
    """Read `take(name="red_cube_1")`. Quotes, and the names of leading arguments, may be left out."""
    if len(text) > MAX_LENGTH:
        raise RefusedError(f"A call has at most {MAX_LENGTH} characters, not {len(text)}.")
    source = text.strip().removeprefix("panda.").removesuffix(";")
    if not set(source) & set("\"'"):  # Some keyboards turn every quote into a curly one.
        source = source.translate(str.maketrans("“”‘’", "\"\"''"))
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise RefusedError(f"That call does not parse: {getattr(error, 'msg', error)}. {_EXAMPLE}") from None
    if not (isinstance(tree, ast.Call) and isinstance(tree.func, ast.Name)):
        raise RefusedError(f"Write one call, and nothing after it. {_EXAMPLE}")
    name = tree.func.id
    tool, skill = setup.tools.get(name), setup.skills.get(name)
    names = [parameter.name for parameter in (tool.parameters if tool else skill.spec.parameters if skill else ())]
    names += [f"argument {number + 1}" for number in range(len(names), len(tree.args))]
    arguments = {key: _value(node) for key, node in zip(names, tree.args, strict=False)}
    for keyword in tree.keywords:
        if keyword.arg is None or keyword.arg in arguments:
            raise RefusedError(f"Give each argument once, by its name. {_EXAMPLE}")
        arguments[keyword.arg] = _value(keyword.value)
    return Call(name=name, arguments=arguments)


def _value(node: ast.expr | None, depth: int = 0) -> Any:
    if depth > MAX_NESTING:
        raise RefusedError(f"An argument is nested at most {MAX_NESTING} deep.")
    match node:
        case ast.Constant(value=str() as text):
            return text.encode(errors="replace").decode()
        case ast.Constant(value=int() | None as value):
            return value
        case ast.Constant(value=float() as number) if math.isfinite(number):
            return number
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float()) as operand):
            return -_value(operand)
        case ast.Name(id=word):
            return _CONSTANTS.get(word, word)
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return [_value(item, depth + 1) for item in items]
        case ast.Dict(keys=keys, values=values):
            return {
                str(_value(key, depth + 1)): _value(item, depth + 1) for key, item in zip(keys, values, strict=True)
            }
    raise RefusedError(f"An argument is text, a number, a list or a dict, and is never worked out. {_EXAMPLE}")
