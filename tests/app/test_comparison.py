import pytest

from playground.app.comparison import AROUND, StepWords, parting, steps_table, words_of
from playground.catalog import Catalog, Source
from playground.engine.moves import Reply
from playground.runs.comparing import paired_steps
from tests.support.runs import BUTTONS, grow, played, press

NAMES = ("Branch 1", "Branch 2")


@pytest.fixture(scope="module")
def catalog():
    return Catalog()


def test_a_step_that_passes_a_stage_shows_that_stages_verdict_and_budget(catalog):
    words = words_of(played(catalog, BUTTONS, press("sw0")).head)
    assert words == StepWords(
        'press_button(id="sw0")', "✓ Stage 1 passed (goals 1, log 1)", "Calls 1, target 1, limit 3"
    )


def test_the_summary_says_how_the_branches_part(catalog):
    saved = played(catalog, BUTTONS, press("sw0"), press("sw1"))
    end, middle = saved.head, saved.head.parent
    assert [
        parting(paired_steps(end, other), NAMES) for other in (grow(saved.run, middle, press("sw4")), middle, end)
    ] == [
        "They part at step 2, with different moves.",
        "Branch 2 ends at step 1. Up to there they are the same.",
        "Both sides are the same branch.",
    ]


def test_the_table_keeps_typed_text_as_text_and_lists_only_nearby_steps(catalog):
    saved = played(catalog, Source(preset="press_button.FreePlay"), *[Reply(text="<b>hello")] * (AROUND + 5))
    table = steps_table(paired_steps(saved.head, grow(saved.run, saved.run.root, press("sw0"))), 1)
    assert "<b>" not in table and table.count("data-id") == AROUND + 2
    assert table.count("This branch has ended.") == AROUND
