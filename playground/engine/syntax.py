"""Reading a typed tool call. The text is parsed, and never evaluated."""

import ast
import math
import re
import warnings
from typing import Any

from playground.engine.moves import Call, JointCalls
from playground.engine.state import Setup
from playground.engine.turn import RefusedError
from playground.world.errors import SceneError

MAX_LENGTH = 2000
MAX_NESTING = 10

_CALL_START = re.compile(r"\s*(?:[^\W\d][\w-]*\.)?[^\W\d]\w*\(")
_ROBOT = re.compile(r"([^\W\d][\w-]*)\.(?=\w+\()")
_ONE_CALL = re.compile(r"""(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^;])+""")
"""Up to the next semicolon outside quotes."""
_CONSTANTS = {"true": True, "false": False, "null": None}
_EXAMPLE = 'A call looks like take(name="red_cube_1").'


def looks_like_call(text: str) -> bool:
    """A line that starts `name(` is always a tool call."""
    return bool(_CALL_START.match(text))


def parse_calls(text: str, setup: Setup) -> Call | JointCalls:
    """Read one call, or one for each of several robots with `;` between them."""
    if len(setup.scene.robots) == 1 or len(text) > MAX_LENGTH:
        return parse_call(text, setup)
    calls = tuple(parse_call(each, setup) for each in _ONE_CALL.findall(text) if each.strip())
    return JointCalls(calls=calls) if len(calls) > 1 else parse_call(text, setup)


def parse_call(text: str, setup: Setup) -> Call:
    """Read `take(name="jam")` or `left.take(jam)`. Quotes, and the names of leading arguments, may be left out."""
    if len(text) > MAX_LENGTH:
        raise RefusedError(f"A call has at most {MAX_LENGTH} characters, not {len(text)}.")
    robot, source = _robot_and_rest(text.strip().removesuffix(";"), setup)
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
    return Call(name=name, arguments=arguments, robot=robot)


def _robot_and_rest(text: str, setup: Setup) -> tuple[str | None, str]:
    """A robot's name may hold a hyphen, so it is split off before the call is parsed."""
    if not (named := _ROBOT.match(text)):
        return None, text
    try:
        robot = setup.scene.robot(named[1]).name
    except SceneError as error:
        raise RefusedError(f"That call cannot be made: {error}") from None
    return robot if len(setup.scene.robots) > 1 else None, text[named.end() :]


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
