import pytest

from playground.app.author.state_text import read_states, states_text


@pytest.mark.parametrize(
    "text", ["dirty: false, uses: 2", "dirty: No,uses:2,", "{dirty: off, uses: 2}", "dirty = FALSE, uses=2"]
)
def test_a_form_reads_states_as_a_file_does(text):
    assert repr(read_states(text)) == "{'dirty': False, 'uses': 2}"


def test_text_that_looks_like_another_value_comes_back_from_the_form_as_text():
    states = {"answer": "no", "code": "007", "label": "milk, no sugar", "owner": "the chef's", "hot": True}
    assert repr(read_states(states_text(states))) == repr(states)
