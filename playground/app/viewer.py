"""The 3D scene as a Streamlit component. The drawing and the timing are in `static/viewer`."""

import logging
import secrets
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Annotated, Literal

import streamlit as st
from pydantic import Field, ValidationError
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from playground.paths import STATIC
from playground.world.frames import Frame, Framer
from playground.world.looks import Look
from playground.world.meshes import mesh_bundle
from playground.world.primitives import Clip
from playground.world.record import Record
from playground.world.scene import Scene

MAX_CLICKS = 32
"""How many of its latest clicks the browser repeats in each report."""

_LOG = logging.getLogger(__name__)
_Number = Annotated[int, Field(ge=0, lt=2**53, strict=True)]

# Streamlit runs this from a blob, where only a full address can be imported.
_LOADER = """
const { mount } = await import(`${location.origin}/assets/viewer/streamlit.js`);
export default mount;
"""
_COMPONENT = st.components.v2.component(
    "scene_view", js=_LOADER, css=(STATIC / "viewer" / "viewer.css").read_text(encoding="utf-8")
)


class Change(Record):
    """A change of the scene that is not the robot's doing."""

    cause: Literal["reset", "transition"]
    text: str
    scene: Scene
    """The scene once it has happened."""


class Shot(Record):
    """One step to play: from `before`, the clips give `moved`, and the changes give `after`."""

    number: int
    """At least 1, and larger than that of any earlier shot in this tab."""
    clips: Sequence[Clip] = ()
    before: Scene
    moved: Scene
    changes: Sequence[Change] = ()
    after: Scene
    hold: float = 0.0
    """Reading time in seconds at speed 1, for a shot with neither clips nor changes."""


class Click(Record):
    number: _Number
    """Larger than that of any earlier click in this tab, though not by one."""
    name: str = Field(max_length=200)
    """As the browser sent it: the scene may not hold such an object."""


class ViewerReport(Record):
    """What the browser says has happened."""

    shown: _Number
    """The number of the last finished shot, or 0."""
    clicks: list[Click] = Field(max_length=MAX_CLICKS)
    """The latest clicks, oldest first. Earlier reports may have held some of them."""
    webgl: bool
    """Whether the browser can draw the scene."""


class _FramedChange(Record):
    cause: str
    text: str
    scene: Frame


class _FramedShot(Record):
    number: int
    clips: Sequence[Clip]
    before: Frame
    moved: Frame
    changes: Sequence[_FramedChange]
    after: Frame
    hold: float

    @classmethod
    def of(cls, shot: Shot, framer: Framer) -> "_FramedShot":
        frames = {name: framer.frame(getattr(shot, name)) for name in ("before", "moved", "after")}
        changes = [dict(change, scene=framer.frame(change.scene)) for change in shot.changes]
        return cls.model_validate(dict(shot, changes=changes, **frames))


class _View(Record):
    """What the browser is sent."""

    session: str
    """Names the numbering of shots, which starts again when a tab outlives its server."""
    heard: int
    """The number of the last click that arrived. The browser repeats any later one."""
    scene: Frame
    shots: Sequence[_FramedShot]
    looks: Mapping[str, Look]
    speed: float = Field(gt=0)
    height: str
    highlight: Sequence[str]
    marks: Mapping[str, Literal["hidden", "ungraspable"]]
    caption: Sequence[tuple[str, str]]
    dark: bool
    outlook: str | None = None


class _Answer(Record):
    """What the browser sends."""

    session: str
    serial: _Number
    """Makes a repeated report differ from the first, or Streamlit would drop it."""
    report: ViewerReport


def scene_view(
    *,
    key: str,
    scene: Scene,
    shots: Sequence[Shot] = (),
    speed: float = 1.0,
    height: int | str = 380,
    highlight: Collection[str] = (),
    marks: Mapping[str, str] | None = None,
    caption: Sequence[tuple[str, str]] = (),
    dark: bool = False,
    outlook: str | None = None,
    on_report: Callable[[ViewerReport], None],
) -> None:
    """Play each of `shots` once, in order, and show `scene` when there is none.

    `height` is in pixels, or a CSS length; at 0 nothing is drawn, but shots still take their time and are reported.
    `highlight` names objects to outline, `marks` calls items "hidden" or "ungraspable", and `caption` holds
    (speaker, text) lines. `outlook` is the key under which `ahead.routes` gives the likely next motions.
    `on_report` runs as a widget's callback, and should drop the shots that have been shown.
    """
    session = st.session_state.setdefault(f"{key}-session", secrets.token_hex(8))
    framer = Framer()
    view = _View.model_validate(
        {
            "session": session,
            "heard": _heard(key),
            "scene": framer.frame(scene),
            "shots": [_FramedShot.of(shot, framer) for shot in shots],
            "looks": framer.looks,
            "speed": speed,
            "height": f"{height}px" if isinstance(height, int) else height,
            "highlight": sorted(highlight),
            "marks": marks or {},
            "caption": caption,
            "dark": dark,
            "outlook": outlook,
        }
    )

    def answered() -> None:
        if report := read_report(st.session_state[key].get("answer"), session):
            on_report(report)
            st.session_state[f"{key}-heard"] = max([_heard(key), *(click.number for click in report.clicks)])

    # As bytes: Streamlit imports pandas to see whether anything else is a table, which slows the start.
    _COMPONENT(key=key, data=view.model_dump_json(exclude_defaults=True).encode(), on_answer_change=answered)


def new_clicks(key: str, report: ViewerReport) -> list[Click]:
    """Within `on_report`: the clicks that no earlier report to this view has held."""
    return [click for click in report.clicks if click.number > _heard(key)]


def _heard(key: str) -> int:
    number: int = st.session_state.get(f"{key}-heard", 0)
    return number


def read_report(sent: object, session: str) -> ViewerReport | None:
    """The report in what a browser sent, or None if that is malformed or meant for another session."""
    try:
        answer = _Answer.model_validate(sent)
    except ValidationError as error:
        _LOG.warning("Ignored a malformed report from the 3D view: %s.", error.errors()[0]["msg"])
        return None
    return answer.report if answer.session == session else None


def routes() -> list[BaseRoute]:
    """For `st.App(routes=...)`: the robot's meshes, registered meshes by id, and `static/`, under /assets."""
    meshes = [Route("/assets/robot.bin", _robot), Route("/assets/meshes/{id}", _mesh)]
    return [*meshes, Mount("/assets", _Assets(directory=STATIC))]


class _Assets(StaticFiles):
    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"  # or a browser would mix the modules of two releases
        if path.endswith(".js"):
            response.headers["Content-Type"] = "text/javascript"  # some systems' tables say text/plain
        return response


def _robot(_request: Request) -> Response:
    from playground.world.meshes.panda import robot_bundle  # NumPy stays out of the app's start

    return _gzipped(robot_bundle())


def _mesh(request: Request) -> Response:
    bundle = mesh_bundle(request.path_params["id"])
    return _gzipped(bundle) if bundle else Response(status_code=404)


def _gzipped(bundle: bytes) -> Response:
    """With the encoding declared, the browser unpacks it and the server does not pack it a second time."""
    return Response(bundle, media_type="application/octet-stream", headers={"Content-Encoding": "gzip"})
