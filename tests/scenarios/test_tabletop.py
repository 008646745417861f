import pytest

from playground.catalog import Catalog, Source
from playground.engine.step import step
from playground.engine.syntax import parse_call
from playground.world.ideal import IDEAL

CATALOG = Catalog()


def after(preset, *lines):
    """The state after some calls, and the last one's result."""
    state = CATALOG.start(Source(preset=f"tabletop.{preset}")).state
    for line in lines:
        result = step(state, parse_call(line, state.setup), IDEAL)
        state = result.state
    return state, next(event for event in result.events if hasattr(event, "ok"))


def test_a_look_tells_states_and_does_not_see_into_a_closed_drawer():
    closed, opened = after("FreePlay", "look()")[1].message, after("FreePlay", "open(drawer)", "look()")[1].message
    assert "red_mug (red mug, dirty)" in closed
    assert ("black_pen" in closed, "black_pen" in opened) == (False, True)


def test_a_look_tells_what_only_one_arm_reaches():
    assert "Only left reaches basket, soda, parcel." in after("TwoArms", "look()")[1].message


@pytest.mark.parametrize(
    ("preset", "lines", "cause"),
    [
        ("FreePlay", ["take(black_pen)"], "drawer is closed"),
        ("FreePlay", ["take(soda)", "put(drawer)"], "drawer is closed"),
        ("FreePlay", ["take(soda)", "put(water)"], "not stackable"),
        ("FreePlay", ["take(soda)", "put(cookbook)", "take(cookbook)"], "under soda"),
        ("TwoArms", ["right.take(soda)"], "Use left"),
    ],
)
def test_a_refused_call_names_the_cause_and_changes_nothing(preset, lines, cause):
    state, result = after(preset, *lines)
    assert not result.ok
    assert cause in result.message
    assert state.scene == after(preset, *lines[:-1], "look()")[0].scene
