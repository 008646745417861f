"""What a click means."""

import time

from playground.app.viewer import Click
from playground.engine.moves import Call
from playground.engine.state import State
from playground.engine.turn import RefusedError
from playground.solver import call_for
from playground.world.errors import SceneError
from playground.world.primitives import Primitive
from playground.world.rules import check_possible
from playground.world.things import TABLE

DOUBLE_CLICK_TIME = 0.45
"""In seconds, from the end of the first click's work."""


def call_for_click(state: State, click: Click) -> Call:
    """The call that a click on the scene stands for. A stray click is refused, and so costs nothing."""
    if click.kind in ("tray", "table"):
        wanted = Primitive(action="place", target=TABLE if click.kind == "table" else click.name)
    else:
        wanted = Primitive(action="pick" if click.kind == "cube" else "press", target=click.name)
    try:
        check_possible(state.scene, wanted)
    except SceneError as error:
        raise RefusedError(f"No call was made: {error}") from None
    if call := call_for(state, wanted):
        return call
    raise RefusedError(f"None of this scenario's tools does just that to {wanted.target}. Choose a tool instead.")


class Repeats:
    """Tells a double click's second half from a new action."""

    def __init__(self) -> None:
        self._action: object = None
        self._time = 0.0

    def note(self, action: object) -> None:
        self._action, self._time = action, time.monotonic()

    def is_repeat(self, action: object) -> bool:
        return action == self._action and time.monotonic() - self._time < DOUBLE_CLICK_TIME
