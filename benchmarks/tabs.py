"""The server under many tabs.

A tab here speaks the browser's side of Streamlit's socket and draws nothing: ten browsers that draw in software would
measure themselves, not the server. Like a browser, it has the next motion worked out while it watches one.
"""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing
from http.client import HTTPConnection
from statistics import quantiles
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import parse_qs

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect
from websockets.typing import Subprotocol

from benchmarks.measure import Result
from playground.catalog import Catalog
from playground.runs import Store
from playground.world.frames import Framer
from tests.support.app import Server, running_app

PRESET = "preset=color_sorting.CleanTablePreset&cubes_per_color=3"
TABS = 10
TIMED_MOVES = 30
CLOSED_TABS, MOVES_A_CLOSED_TAB = 100, 20
SESSION_GRACE = 22
"""Seconds until Streamlit lets go of a closed tab."""


def run() -> list[Result]:
    with TemporaryDirectory() as folder, running_app(folder) as server:
        _play(server, 0, 4, paced=False)
        alone, _ = _play(server, 0, TIMED_MOVES, paced=True)
        with ThreadPoolExecutor(TABS) as pool:
            playing = [pool.submit(_play, server, tab, TIMED_MOVES, paced=True) for tab in range(TABS)]
            peak = 0.0
            while not all(each.done() for each in playing):
                peak = max(peak, _megabytes(server))
                time.sleep(0.5)
        together = [each for tab in playing for each in tab.result()[0]]
        for shown, seed in [each for tab in playing for each in tab.result()[1]]:
            _compare_with_store(server, shown, seed)
        early, late = _memory_after(server, CLOSED_TABS // 5), _memory_after(server, CLOSED_TABS)
        settled, lasting = _memory_of_one_tab(server)
    return [
        Result(
            what="Ten tabs on autopilot: a move, p95",
            measured=_p95(together),
            unit="ms",
            baseline=_p95(alone),
            against="one tab",
            goal=4,
        ),
        Result(what="Server memory with ten tabs, peak", measured=peak, unit="MB", goal=500, bound="under"),
        Result(
            what="Server memory after 2,000 more moves in 100 closed tabs",
            measured=late,
            unit="MB",
            baseline=early,
            against="before them",
            goal=1.1,
        ),
        Result(
            what="Server memory after 2,000 more moves in one tab that stays open",
            measured=lasting,
            unit="MB",
            baseline=settled,
            against="before them",
            goal=1.1,
        ),
    ]


class _Tab:
    def __init__(self, socket: ClientConnection, query: str) -> None:
        self.socket, self.address, self.query = socket, socket.remote_address, query
        self.ids: dict[str, str] = {}
        self.view: dict[str, Any] = {}
        self.rerun()

    def rerun(self, key: str | None = None, **value: Any) -> float:
        """Send a widget's value, and read the page to its end. Returns the milliseconds that took."""
        message = BackMsg()
        message.rerun_script.query_string = self.query
        if key:
            message.rerun_script.widget_states.widgets.add(id=self.ids[key], **value)
        start = time.perf_counter()
        self.socket.send(message.SerializeToString())
        while not (reply := ForwardMsg.FromString(self.socket.recv(60, decode=False))).HasField("script_finished"):
            element = reply.delta.new_element
            if element.HasField("exception"):
                raise RuntimeError(element.exception.message)
            if reply.HasField("page_info_changed"):
                self.query = reply.page_info_changed.query_string
            for widget_id in filter(None, (element.button.id, element.bidi_component.id)):
                self.ids[widget_id.rpartition("-")[2]] = widget_id
            if element.bidi_component.component_name == "scene_view":
                self.view = json.loads(element.bidi_component.bytes)
                if outlook := self.view.get("outlook"):
                    threading.Thread(target=self._ask_ahead, args=[outlook]).start()
        return 1000 * (time.perf_counter() - start)

    def watch(self, *, paced: bool) -> float:
        """Let the pending motion pass, and report it. The answer holds the next move."""
        shot = self.view["shots"][-1]
        if paced:
            time.sleep(sum(len(clip["joints"]) / clip["fps"] for clip in shot["clips"]) or shot["hold"])
        report = {"shown": shot["number"], "clicks": [], "webgl": True}
        answer = {"session": self.view["session"], "serial": shot["number"], "report": report}
        return self.rerun("scene", json_value=json.dumps({"answer": answer}))

    def _ask_ahead(self, outlook: str) -> None:
        with closing(HTTPConnection(*self.address)) as connection:
            connection.request("GET", f"/ahead/{outlook}")
            connection.getresponse().read()


_Played = tuple[list[float], list[tuple[_Tab, int]]]
"""Each move's time, and each run as it was last shown, with its seed."""


def _socket(server: Server) -> AbstractContextManager[ClientConnection]:
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    return connect(address, subprotocols=[Subprotocol("streamlit")], max_size=None, proxy=None)


def _play(server: Server, number: int, moves: int, *, paced: bool) -> _Played:
    with _socket(server) as socket:
        return _play_on(socket, 1000 * number, moves, paced=paced)


def _play_on(socket: ClientConnection, seed: int, moves: int, *, paced: bool) -> _Played:
    """One tab plays run after run, on the seeds after `seed`."""
    times: list[float] = []
    finished: list[tuple[_Tab, int]] = []
    while len(times) < moves:
        tab = _Tab(socket, f"{PRESET}&seed={(seed := seed + 1)}")
        times.append(tab.rerun("play", trigger_value=True))
        while len(times) < moves and tab.view["shots"]:
            took = tab.watch(paced=paced)
            times += [took] if tab.view["shots"] else []
        finished.append((tab, seed))
    return times, finished


def _compare_with_store(server: Server, tab: _Tab, seed: int) -> None:
    saved, _ = Store(server.home).open(parse_qs(tab.query)["run"][0], Catalog())
    shown = tab.view["shots"][-1]["after"] if tab.view["shots"] else tab.view["scene"]
    stored = Framer().frame(saved.head.scene).model_dump(mode="json", exclude_defaults=True)
    if saved.source.seed != seed or saved.problem or stored != shown:
        raise RuntimeError(f"The run of seed {seed} was mixed up.")


def _memory_after(server: Server, tabs: int) -> float:
    for number in range(tabs):
        _play(server, number, MOVES_A_CLOSED_TAB, paced=False)
    time.sleep(SESSION_GRACE)
    _play(server, 0, 2, paced=False)
    return _megabytes(server)


def _memory_of_one_tab(server: Server) -> tuple[float, float]:
    with _socket(server) as socket:
        _play_on(socket, 0, 200, paced=False)
        settled = _megabytes(server)
        _play_on(socket, 1000, CLOSED_TABS * MOVES_A_CLOSED_TAB, paced=False)
        return settled, _megabytes(server)


def _megabytes(server: Server) -> float:
    """With its physics worker."""
    process = psutil.Process(server.process.pid)
    return sum(each.memory_info().rss for each in (process, *process.children())) / 1e6


def _p95(times: list[float]) -> float:
    return quantiles(times, n=20)[-1]
