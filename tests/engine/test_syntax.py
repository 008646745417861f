import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playground.engine.moves import Call
from playground.engine.syntax import looks_like_call, parse_call
from playground.engine.turn import RefusedError
from tests.support.playing import cubes, take

SETUP = cubes().state.setup


@pytest.mark.parametrize(
    "text",
    ['take(name="red_cube_1")', "panda.take(name='red_cube_1')", "  take( red_cube_1 );", "take(name=“red_cube_1”)"],
)
def test_a_call_may_be_written_loosely(text):
    assert looks_like_call(text)
    assert parse_call(text, SETUP) == take("red")


@pytest.mark.parametrize("text", ["take the red cube (please)", "(take)", "press sw0"])
def test_a_sentence_is_no_call(text):
    assert not looks_like_call(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('take(name="red"', "does not parse"),
        ('take(name=__import__("os").getcwd())', "never worked out"),
        ('take(name=f"{1}")', "never worked out"),
        ("take(name=1e999)", "never worked out"),
        ("take(**{})", "once, by its name"),
        ('take("a", name="b")', "once, by its name"),
        ("take().put()", "one call"),
        (f"take(name={'[' * 50}{']' * 50})", "nested at most"),
        (f"take(name='{'x' * 3000}')", "at most 2000"),
    ],
)
def test_anything_but_plain_values_is_refused(text, cause):
    with pytest.raises(RefusedError, match=cause):
        parse_call(text, SETUP)


_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=5,
)


@settings(derandomize=True, database=None, deadline=None)
@given(_values)
def test_a_call_reads_back_as_it_is_shown(value):
    call = Call(name="take", arguments={"name": [value, "it’s “so”"]})
    assert parse_call(str(call), SETUP) == call
