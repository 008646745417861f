"""What an agent is shown, as plain data. Goals, verdicts, expected answers and hidden instructions are not in it."""

from typing import Any, Literal

from pydantic import PydanticUserError, TypeAdapter
from pydantic_core import to_jsonable_python

from playground.contract.arguments import Parameter
from playground.engine.events import Called, Instructed, Said, Withdrawn, WorkChanged
from playground.engine.moves import CANCEL_TOOL, NEXT, Call, Inject, Ruling, Withdraw
from playground.engine.run import Node
from playground.engine.state import Setup
from playground.world.record import Record


class Input(Record):
    """One thing that reached the agent."""

    kind: Literal["instruction", "result", "held", "parked", "cancelled", "said"]
    """`said` is the robot's own speech, which an agent must hear of if someone else spoke for it."""
    text: str
    call: Call | None = None
    ok: bool = True
    skill: str | None = None
    """The skill that made the call. A skill's closing message is a result of the skill's own call."""


class Argument(Record):
    name: str
    description: str
    type: str
    """As Python names it."""
    required: bool
    json_schema: dict[str, Any]


class OfferedTool(Record):
    """A tool, a skill or a control that the agent may call."""

    name: str
    description: str
    arguments: tuple[Argument, ...] = ()


class Observation(Record):
    inputs: tuple[Input, ...]
    """What is new since the agent's last turn, in order."""
    tools: tuple[OfferedTool, ...]
    attributes: dict[str, Any]
    statuses: dict[str, str]
    """For each robot: `FREE`, or `RUNNING` and the call or the skill that it has in hand."""


CANCEL_OFFER = OfferedTool(name=CANCEL_TOOL, description="Drop the action that is held, and the rest of its skill.")


def observe(node: Node, agent: str | None = None) -> Observation:
    """What the agent of that name is shown at `node`. With no name, the last turn is anyone's.

    A step that is for viewing only has no tools or attributes.
    """
    since: list[Node] = []
    for each in node.ancestry():
        since.append(each)
        if is_turn(each) and (agent is None or each.note.by == agent):
            break
    state = node.state
    return Observation(
        inputs=tuple(found for each in reversed(since) for found in inputs_of(each)),
        tools=offers(state.setup) if state else (),
        attributes=plain(dict(state.attributes)) if state else {},
        statuses=_statuses(node),
    )


def is_turn(node: Node) -> bool:
    """Whether someone chose this step's move as the robot."""
    return node.move is not None and node.move != NEXT and not isinstance(node.move, Inject | Withdraw | Ruling)


def inputs_of(node: Node) -> list[Input]:
    """What one step lets the agent know."""
    inputs = []
    for event in node.events:
        match event:
            case Instructed():
                inputs.append(Input(kind="instruction", text=event.text))
            case Withdrawn() if any(row.request == event.injection for row in node.board.stages):
                inputs.append(Input(kind="instruction", text=f'Never mind "{event.text}". Do not reply to this.'))
            case Said():
                inputs.append(Input(kind="said", text=event.text))
            case Called():
                skill = _skill(event.work, node)
                inputs.append(Input(kind="result", text=event.message, call=event.call, ok=event.ok, skill=skill))
            case WorkChanged(change="finished") if _skill(event.label, node):
                inputs.append(Input(kind="result", text=event.message, call=_start_of(event.label, node), ok=event.ok))
            case WorkChanged(change="held"):
                inputs.append(Input(kind="held", text=f"{event.call} is held, and has not run.", call=event.call))
            case WorkChanged(change="parked"):
                inputs.append(Input(kind="parked", text=f"{event.call} is set aside until resumed.", call=event.call))
            case WorkChanged(change="cancelled"):
                inputs.append(Input(kind="cancelled", text=f"{event.call} is cancelled.", call=event.call))
    return inputs


def offers(setup: Setup) -> tuple[OfferedTool, ...]:
    described = {name: (tool.description, tool.parameters) for name, tool in setup.tools.items()}
    for name, skill in setup.skills.items():
        described.setdefault(name, (skill.spec.description, skill.spec.parameters))
    listed = [
        OfferedTool(name=name, description=description, arguments=tuple(map(_argument, parameters)))
        for name, (description, parameters) in described.items()
        if name != CANCEL_TOOL
    ]
    return (*listed, CANCEL_OFFER)


def plain(value: Any) -> Any:
    """An author's value as JSON data."""
    return to_jsonable_python(value, fallback=str, inf_nan_mode="null")


def _skill(label: str | None, node: Node) -> str | None:
    """A plan's label is no name: it quotes a remark, which an agent never hears."""
    return label if node.state and label in node.state.setup.skills else None


def _start_of(skill: str | None, node: Node) -> Call:
    moves = (each.move for each in node.ancestry())
    return next((move for move in moves if isinstance(move, Call) and move.name == skill), Call(name=skill or ""))


def _statuses(node: Node) -> dict[str, str]:
    names = [robot.name for robot in node.scene.robots]
    statuses = dict.fromkeys(names, "FREE")
    if work := node.board.held or node.board.running:
        calls = [_start_of(work.label, node)] if _skill(work.label, node) else [work.call, *work.alongside]
        statuses |= {call.robot or names[0]: running(call) for call in calls}
    return statuses


def _argument(parameter: Parameter) -> Argument:
    try:
        schema = TypeAdapter(parameter.annotation).json_schema()
    except PydanticUserError:  # a class of the author's
        schema = {}
    return Argument(
        name=parameter.name,
        description=parameter.description,
        type=parameter.type_name,
        required=parameter.required,
        json_schema=schema,
    )


def running(call: Call) -> str:
    """The status of a robot that has `call` in hand."""
    return f"RUNNING {call.name}({', '.join(f'{name}={value}' for name, value in call.arguments.items())})"
