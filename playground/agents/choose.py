"""The agent, the judge and the interpreter that a command line names. Only a remote one loads the HTTP client."""

from playground.agents.agent import Agent, AgentOptions
from playground.agents.autopilot import Autopilot
from playground.contract.errors import ScenarioError
from playground.language.interpreting import Interpreter
from playground.language.judge import Judge, OfflineJudge


def agent_named(text: str, options: AgentOptions | None = None) -> Agent:
    """`autopilot`, `magma:URL` or `openai:MODEL`. No server is called yet."""
    kind, _, rest = text.partition(":")
    options = options or AgentOptions()
    if text == "autopilot":
        if options.request_fields:
            raise ScenarioError("--request-field is for an agent behind a server, and the autopilot makes no request.")
        return Autopilot()
    if kind == "magma" and rest.strip():
        from playground.agents.remote.magma import MagmaAgent

        return MagmaAgent(rest.strip(), options)
    if kind == "openai" and rest.strip():
        from playground.agents.remote.chat import ChatAgent

        return ChatAgent(_model(rest), options)
    raise ScenarioError(f"--agent must be autopilot, magma:URL or openai:MODEL, not {_quoted(text)}.")


def judge_named(text: str | None) -> Judge:
    """`offline`, which is the default, or `openai:MODEL`."""
    if text is None or text == "offline":
        return OfflineJudge()
    kind, _, rest = text.partition(":")
    if kind == "openai" and rest.strip():
        from playground.agents.remote.judge import ChatJudge

        return ChatJudge(_model(rest))
    raise ScenarioError(f"--judge must be offline or openai:MODEL, not {_quoted(text)}.")


def interpreter_named(text: str | None) -> Interpreter | None:
    """`openai:MODEL`, or by default none."""
    if text is None:
        return None
    kind, _, rest = text.partition(":")
    if kind == "openai" and rest.strip():
        from playground.agents.remote.interpreter import ChatInterpreter

        return ChatInterpreter(_model(rest))
    raise ScenarioError(f"--interpreter must be openai:MODEL, not {_quoted(text)}.")


def _model(text: str) -> str:
    if "://" in text:
        raise ScenarioError("openai: takes a model's name. The server's address goes in OPENAI_BASE_URL.")
    return text.strip()


def _quoted(text: str) -> str:
    """What follows the colon may hold a password."""
    kind, colon, rest = text.partition(":")
    return f'"{kind:.40}{colon}{"..." * bool(rest)}"'
