import subprocess
import sys

import pytest

from playground.agents.choose import agent_named, judge_named
from playground.contract.errors import ScenarioError


@pytest.mark.parametrize(
    "text",
    [
        *("", "gpt", "magma", "magma:", "openai: ", "magma:localhost:8000", "magma:ftp://localhost"),
        *("magma:http://localhost:99999", "http://me:secret@localhost", "openai:http://me:secret@localhost"),
        *("magma:http://me:secret@[", "magma:http://a..b", "magma:http://me:1/secret@localhost"),
    ],
)
def test_a_bad_name_is_refused_without_repeating_a_password(text):
    for named in (agent_named, judge_named):
        with pytest.raises(ScenarioError) as refusal:
            named(text)
        assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("variable", "value"),
    [("OPENAI_BASE_URL", ""), ("OPENAI_BASE_URL", "nowhere"), ("OPENAI_API_KEY", "a\nb")]
    + [("PLAYGROUND_AGENT_TIMEOUT", value) for value in ("soon", "0", "nan")],
)
def test_a_bad_setting_is_named(monkeypatch, variable, value):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.setenv("OPENAI_BASE_URL", "http://localhost")
    monkeypatch.setenv(variable, value)
    with pytest.raises(ScenarioError, match=variable):
        agent_named("openai:model")


def test_the_autopilot_and_the_inspector_need_no_http_client():
    code = (
        "import sys, playground.agents.remote.exchanges; from playground.agents.choose import *;"
        "agent_named('autopilot'), judge_named(None); sys.exit('httpx' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
