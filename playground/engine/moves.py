"""Everything that can be done to a run. A move is plain data, so it can be stored and played again."""

from typing import Annotated, Any, Literal

from pydantic import Field

from playground.contract.specs import Spec
from playground.world.record import Record

Verdict = Literal["pass", "fail", "unsure", "unjudged"]
"""An `unjudged` reply only stands in for an answer. It skips the stage, and marks the run."""
InjectionKind = Literal["request", "question", "change", "stop", "event", "fault", "budget", "rule"]


class Call(Record):
    """Call a tool, or start a skill."""

    kind: Literal["call"] = "call"
    name: str
    arguments: dict[str, Any] = {}
    robot: str | None = None
    """A lone robot needs no name."""

    def __str__(self) -> str:
        arguments = ", ".join(f"{name}={_literal(value)}" for name, value in self.arguments.items())
        return f"{self.robot}.{self.name}({arguments})" if self.robot else f"{self.name}({arguments})"


class JointCalls(Record):
    """One call for each of several robots. Each is counted, and the stage is verified once, after all of them."""

    kind: Literal["joint_calls"] = "joint_calls"
    calls: tuple[Call, ...] = Field(min_length=2)

    def __str__(self) -> str:
        return "; ".join(map(str, self.calls))


class Plan(Record):
    """Start a list of calls, which then runs as a skill does."""

    kind: Literal["plan"] = "plan"
    calls: tuple[Call, ...] = Field(min_length=1)
    text: str = ""
    """What the user asked for."""

    def __str__(self) -> str:
        return f"plan: {self.text or ', '.join(map(str, self.calls))}"


class Reply(Record):
    """The robot speaks. Where the stage is judged, the move brings the verdict along."""

    kind: Literal["reply"] = "reply"
    text: str
    verdict: Verdict | None = None
    reason: str = ""
    overrides: Verdict | None = None
    """The judge's verdict, if a person put `verdict` in its place."""

    def __str__(self) -> str:
        return f"say {self.text}"


class Ruling(Record):
    """A person's verdict on a reply that the judge was unsure of."""

    kind: Literal["ruling"] = "ruling"
    verdict: Literal["pass", "fail"]

    def __str__(self) -> str:
        return f"verdict {self.verdict}"


class Control(Record):
    """`next` makes the running skill's next call. `skip` and `go_on` are for debugging, and mark the run."""

    kind: Literal["control"] = "control"
    action: Literal["next", "pass", "resume", "cancel", "suspend", "skip", "go_on"]

    def __str__(self) -> str:
        return self.action.replace("_", " ")


class Adjust(Record):
    """Run `call` in place of the held call."""

    kind: Literal["adjust"] = "adjust"
    call: Call

    def __str__(self) -> str:
        return f"adjust {self.call}"


class Budget(Record):
    stage: int
    """The stage's id."""
    target: int | None = Field(ge=0)
    limit: int = Field(ge=0)


class Inject(Record):
    """Change the stages while the run is going."""

    kind: Literal["inject"] = "inject"
    what: InjectionKind
    text: str
    """The user's words, or a description of the event or fault."""
    specs: tuple[Spec, ...] = ()
    """Stages, or transitions for an `event`, or faults for a `fault`. A `budget` injection only raises budgets,
    and a `rule` only marks the step at which the user gave or lifted one."""
    after: int | None = None
    """The id of the stage to follow. None is as soon as possible: the next boundary, or at once for a fault."""
    raises: tuple[Budget, ...] = ()
    """New budgets for stages that the change makes longer."""
    revises: int | None = None
    """The id of a request whose turn has come. These stages then take the place of its unfinished ones."""

    def __str__(self) -> str:
        return f"{'inject' if self.revises is None else 'revise'} {self.what}: {self.text}"


class Withdraw(Record):
    """Take back an injection that has not yet taken effect, or what is left of a request."""

    kind: Literal["withdraw"] = "withdraw"
    injection: int

    def __str__(self) -> str:
        return "withdraw an injection"


Move = Annotated[
    Call | JointCalls | Plan | Reply | Ruling | Control | Adjust | Inject | Withdraw, Field(discriminator="kind")
]

NEXT = Control(action="next")
PASS = Control(action="pass")
RESUME = Control(action="resume")
CANCEL = Control(action="cancel")
SUSPEND = Control(action="suspend")
SKIP = Control(action="skip")
GO_ON = Control(action="go_on")

CANCEL_TOOL = "cancel_current_action"
"""The name under which agents call `CANCEL`."""


def _literal(value: Any) -> str:
    match value:
        case str() if value.isprintable() and not {'"', "\\"} & set(value):
            return f'"{value}"'
        case list():
            return f"[{', '.join(map(_literal, value))}]"
        case dict():
            return f"{{{', '.join(f'{_literal(key)}: {_literal(item)}' for key, item in value.items())}}}"
    return repr(value)
