import re

import pytest

from playground.app.play.gallery import gallery
from playground.catalog import Catalog


def playable(query=""):
    return re.findall(r'data-id="([^"]+)"', gallery(Catalog().scenarios.values(), query))


def test_a_search_keeps_the_presets_that_hold_every_word_in_any_case():
    assert playable("WASHES  free") == ["tabletop.FreePlay"]


def test_a_search_without_a_match_says_so_in_plain_text():
    assert "No preset matches “&lt;b&gt;”" in gallery(Catalog().scenarios.values(), "<b>")


@pytest.mark.magma
def test_magmas_shells_are_listed_as_such_and_cannot_be_chosen():
    markup = gallery(Catalog().scenarios.values(), "magma")
    assert (markup.count("<section"), markup.count("A shell without stages"), markup.count("<img")) == (11, 4, 0)
    assert len(playable("magma")) == 35 + 18
