import json

from hypothesis import given, settings
from hypothesis import strategies as st

from playground.agents.remote.deltas import delta, patched

KEYS = st.sampled_from(["is", "at", "add", "0"])
DATA = st.recursive(
    st.sampled_from([None, True, False, 0, 1, 1.0, "", "a", "ab"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner),
    max_leaves=6,
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(DATA, DATA)
def test_a_stored_delta_gives_back_the_same_json_and_leaves_the_old_alone(old, new):
    before = json.dumps(old)
    assert json.dumps(patched(old, json.loads(json.dumps(delta(old, new))))) == json.dumps(new)
    assert json.dumps(old) == before


def test_only_what_is_new_is_kept():
    old, new = {"log": ["a"], "notes": "x", "same": [1]}, {"log": ["a", "b"], "notes": "xy", "same": [1]}
    assert delta(old, new) == {"at": {"log": {"add": ["b"]}, "notes": {"add": "y"}}}
