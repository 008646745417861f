import pytest

from playground.app.examples import examples_at
from playground.catalog import Catalog, Source
from playground.engine.moves import Reply
from playground.language import Context, Unclear, understand
from playground.play.dialogue import PlaySession
from playground.world.ideal import IDEAL
from tests.support.runs import BUTTONS, played, press

MOMENTS = {
    "at the start": (BUTTONS, (), False, ["What comes next?", "Press sw4 and then sw0"]),
    "in motion": (BUTTONS, (), True, ["Wait", "What are you doing?", "Press sw4 and then sw0"]),
    "after a failure": (BUTTONS, (press("sw3"),), False, ["Why did it fail?", "Undo that"]),
    "at the end": (
        BUTTONS,
        (press("sw0"), press("sw1"), Reply(text="Done.")),
        False,
        ["Start over", "Press sw4 and then sw0"],
    ),
    "in free play": (Source(preset="cafe.FreePlay"), (), False, ["What is in the rack?", "Make an espresso"]),
}


@pytest.fixture(scope="module")
def catalog():
    return Catalog()


@pytest.mark.parametrize(("source", "moves", "working", "expected"), MOMENTS.values(), ids=MOMENTS)
def test_the_examples_suit_the_moment_and_are_understood(catalog, source, moves, working, expected):
    node = played(catalog, source, *moves).head
    assert examples_at(node, working=working) == expected
    for sentence in expected:
        assert not isinstance(understand(sentence, node.scene, node.state.setup.vocabulary, Context()), Unclear)


def test_a_recipe_is_not_offered_where_the_scenario_needs_its_ingredients(catalog):
    saved = played(catalog, Source(preset="cafe.UrgentOrder"))
    request = examples_at(saved.head, working=True)[-1]
    assert request.startswith("Move ")
    session = PlaySession(saved.run, saved.head, IDEAL)
    session.obey(request)
    assert session.head.note.remarks[-1].text.startswith("Understood")


@pytest.mark.magma
def test_a_scenario_with_its_own_simulator_is_offered_only_questions(catalog):
    node = played(catalog, Source(preset="magma.packaging.DebugPreset")).head
    assert [sentence[-1] for sentence in examples_at(node, working=False)] == ["?", "?"]
