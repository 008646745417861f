"""A tiny app around `scene_view`, for the viewer's tests and benchmark. It shows what the browser reported."""

import json
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import streamlit as st

from playground.app.viewer import Change, Shot, ViewerReport, routes, scene_view
from playground.world.layout import SceneOptions, lay_out
from playground.world.physics import PHYSICS
from playground.world.primitives import Primitive
from playground.world.scene import Scene

MARKUP = "<img src=x onerror=alert(1)> **text**"
_COLORS = ("red", "blue", "green", "yellow")
SCENES = {
    "sorting": SceneOptions(
        colors=_COLORS,
        composition={"table": dict.fromkeys((*_COLORS, "black", "white"), 1), "red_tray": {"red": 1, "blue": 1}},
    ),
    "buttons": SceneOptions(buttons=tuple(f"sw{number}" for number in range(5))),
    "crowded": SceneOptions(
        colors=_COLORS,
        composition={f"{color}_tray": {color: 6} for color in _COLORS},
        buttons=tuple(f"sw{number}" for number in range(12)),
    ),
    "declared": SceneOptions.model_validate(
        {
            "places": {"drawer": {"kind": "drawer"}, "shelf": {"kind": "pad"}},
            "items": {
                "biro": {"kind": "pen", "at": "drawer"},
                **{f"a_mug_with_a_long_name_{number}": {"kind": "mug"} for number in range(8)},
            },
        }
    ),
}


@dataclass
class Tab:
    scene: Scene
    shots: list[Shot] = field(default_factory=list)
    reports: list[ViewerReport] = field(default_factory=list)
    count: int = 0
    runs: int = 0

    @property
    def latest(self) -> Scene:
        return self.shots[-1].after if self.shots else self.scene

    def queue(self, **parts: object) -> None:
        self.count += 1
        still = dict.fromkeys(("before", "moved", "after"), self.latest)
        self.shots.append(Shot.model_validate({"number": self.count, **still, **parts}))

    def move(self) -> None:
        """Press the first button, or carry a cube to the blue tray in two clips."""
        scene, clips = self.latest, []
        primitives = [Primitive(action="press", target=button.name) for button in scene.buttons[:1]] or [
            Primitive(action="pick", target=scene.cubes_at("table")[0].name),
            Primitive(action="place", target="blue_tray"),
        ]
        for primitive in primitives:
            outcome = PHYSICS.perform(scene, primitive)
            scene = outcome.scene
            clips.append(outcome.clip)
        self.queue(clips=clips, moved=scene, after=scene)

    def change(self, cause: str) -> None:
        scene = self.latest.move_cube("red_cube_2", "table").remove_cube("white_cube_1").add_cube("green")
        text = st.query_params.get("text", "A person takes a red cube back out.")
        self.queue(changes=[Change.model_validate({"cause": cause, "text": text, "scene": scene})], after=scene)

    def teleport(self) -> None:
        """The robot goes far away, and the drawer opens, with no clip."""
        scene = self.latest.with_robot(self.latest.robot().but(position=(0.0, 4.0, 0.0))).set_open("drawer", open=True)
        self.queue(moved=scene, after=scene)

    def heard(self, report: ViewerReport) -> None:
        self.reports.append(report)
        while self.shots and self.shots[0].number <= report.shown:
            self.scene = self.shots.pop(0).after


def page() -> None:
    st.set_page_config(layout="wide")
    query = st.query_params
    if "tab" not in st.session_state:
        st.session_state.tab = Tab(lay_out(SCENES[query.get("scene", "sorting")], Random(1)))
    tab: Tab = st.session_state.tab
    tab.runs += 1
    with st.container(horizontal=True):
        st.button("Move", on_click=tab.move)
        st.button("Event", on_click=tab.change, args=("transition",))
        st.button("Fade", on_click=tab.change, args=("reset",))
        st.button("Teleport", on_click=tab.teleport)
        st.button("Hold", on_click=lambda: tab.queue(hold=1.0))
        st.button("Undo", on_click=tab.shots.clear)
        away, marked = st.checkbox("Away"), st.checkbox("Marked")
    with st.container(width=int(query.get("width", 700))):
        if not away:
            scene_view(
                key="scene",
                scene=tab.scene,
                shots=tab.shots,
                speed=float(query.get("speed", 1)),
                height=int(query.get("height", 380)),
                highlight=["blue_cube_1", "blue_tray", "sw2"] if marked else [],
                marks={"green_cube_1": "hidden", "yellow_cube_1": "ungraspable"} if marked else {},
                caption=[("user", text) for text in query.get_all("caption")],
                dark="dark" in query,
                on_report=tab.heard,
            )
    st.text(json.dumps({"runs": tab.runs, "reports": [report.model_dump() for report in tab.reports]}))


@contextmanager
def serve() -> Iterator[str]:
    """Run the app on a free loopback port, and give its address."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-m", "tests.support.viewer_app", str(port)]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.DEVNULL) as server:
        try:
            while not _listens(port):
                assert server.poll() is None, "the viewer's test app did not start"
                time.sleep(0.05)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


if __name__ == "__main__":
    st.App(page, routes=routes()).run(
        config={
            "server.address": "127.0.0.1",
            "server.port": int(sys.argv[1]),
            "server.headless": True,
            "server.fileWatcherType": "none",
            "browser.gatherUsageStats": False,
            "runner.fastReruns": False,
        }
    )
