"""The server over real HTTP: where it listens, and whom it answers."""

import re
import socket
import subprocess
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import httpx
import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from playground.app import preloading
from tests.support.app import PLAYGROUND, Server, running_app
from tests.support.pages import PlayPage

pytestmark = pytest.mark.slow
PATHS = [
    "/",
    "/runs",
    "/_stcore/health",
    "/_stcore/host-config",
    "/assets/robot.bin",
    "/assets/viewer/viewer.js",
    "/catalog/version",
    "/media/x",
]


def get(server, path, **options):
    return httpx.get(server.url + path, trust_env=False, **options)


def opens_socket(server, **options):
    try:
        with connect(f"ws://127.0.0.1:{server.port}/_stcore/stream", subprotocols=["streamlit"], proxy=None, **options):
            return True
    except InvalidStatus:
        return False


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    with running_app(tmp_path_factory.mktemp("local")) as server:
        yield server


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """It listens on every interface, and is only ever called on loopback."""
    with running_app(tmp_path_factory.mktemp("shared"), "--host", "0.0.0.0") as server:
        yield server


def test_by_default_it_listens_on_loopback_alone(local):
    assert get(local, "/").status_code == 200
    listening = [each.laddr for each in psutil.Process(local.process.pid).net_connections() if each.status == "LISTEN"]
    assert listening == [("127.0.0.1", local.port)]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
def test_another_site_cannot_drive_it(local, headers):
    assert {get(local, path, headers=headers).status_code for path in PATHS} == {403}
    assert "Host" in headers or not opens_socket(local, origin=headers["Origin"])


def test_its_own_page_may_open_the_socket_and_no_other_may_frame_it(local):
    assert opens_socket(local, origin=local.url)
    assert get(local, "/").headers["x-frame-options"] == "SAMEORIGIN"


@pytest.mark.parametrize("query", ["", "?token=", "?token=wrong", "?token=%C3%A9"])
def test_beyond_loopback_nothing_answers_without_the_token(shared, query):
    assert {get(shared, path + query).status_code for path in PATHS} == {403}
    assert not opens_socket(shared)


def test_the_token_becomes_a_cookie_and_leaves_the_address(shared):
    (token,) = parse_qs(urlsplit(shared.link).query)["token"]
    answer = get(shared, f"/runs?token={token}&x=1")
    assert (answer.status_code, answer.headers["location"], len(token) >= 32) == (303, "/runs?x=1", True)
    assert "HttpOnly" in answer.headers["set-cookie"]
    assert get(shared, "/assets/robot.bin", cookies=answer.cookies).status_code == 200


@pytest.mark.parametrize("path", ["/", "/author", "/mistyped"])
def test_every_page_comes_with_the_script_that_keeps_its_history(local, path):
    assert "history.pushState" in get(local, path).text


def test_the_printed_link_plays(page, shared):
    play = PlayPage(page, shared.link)
    play.press("step")
    play.at_step(1)


def test_a_busy_port_gets_a_clear_message(local):
    done = subprocess.run([PLAYGROUND, "--no-browser", "--port", str(local.port)], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert f"port {local.port} is in use" in done.stderr


def test_with_no_port_given_it_takes_the_next_free_one(monkeypatch):
    from playground.app import server

    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(server, "DEFAULT_PORTS", range(port, port + 50))
        assert port < server._free_port("127.0.0.1", None) < port + 50


def test_ctrl_c_ends_it_quietly_and_leaves_no_process(tmp_path):
    server = Server(tmp_path)
    assert get(server, "/assets/robot.bin").status_code == 200
    family = [psutil.Process(server.process.pid), *psutil.Process(server.process.pid).children(recursive=True)]
    assert (server.stop(), server.errors) == (0, "")
    assert not any(process.is_running() for process in family)


def test_a_page_with_a_scene_preloads_the_viewer_and_a_script_for_each_widget(local):
    script = preloading.script_for("")
    assert script in get(local, "/").text.partition('id="root"')[2]
    assert "/assets/viewer" not in get(local, "/runs").text
    paths = re.findall(r'"(/[^"]+\.js)"', script)
    assert all("javascript" in get(local, path).headers["content-type"] for path in paths)
    assert {Path(path).name.partition(".")[0] for path in paths} == {"assets", "streamlit", *preloading.WIDGETS}
