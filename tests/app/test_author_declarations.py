import pytest

from playground import ScenarioError
from playground.app.author.declarations import Declarations, Entry

USUAL = {
    "kinds": {"jar": {"size": [0.05, 0.05, 0.07]}},
    "places": {"shelf": {"kind": "pad"}},
    "items": {"jam": {"kind": "jar", "at": "shelf"}, "jar": {"kind": "jar", "position": [0.5, 0.0]}},
}
GOAL = {"type": "CountAt", "arguments": {"location": "shelf", "kind": "jar"}}
DECLARED = Declarations({"stages": [{"type": "GoalStage", "arguments": {"goals": [GOAL]}}]}, USUAL)


def goal_in(data):
    return data["stages"][0]["arguments"]["goals"][0]["arguments"]


def test_items_and_stages_follow_a_renamed_place_or_kind():
    data = DECLARED.renamed(Entry("places", "shelf"), "ledge")
    assert (data["scene"]["items"]["jam"]["at"], goal_in(data)["location"]) == ("ledge", "ledge")
    data = DECLARED.renamed(Entry("kinds", "jar"), "pot")
    assert (data["scene"]["items"]["jar"]["kind"], goal_in(data)["kind"]) == ("pot", "pot")


def test_renaming_an_item_leaves_the_kind_of_that_name_alone():
    assert goal_in(DECLARED.renamed(Entry("items", "jar"), "honey"))["kind"] == "jar"


def test_a_new_name_overwrites_no_other_thing():
    with pytest.raises(ScenarioError, match="taken"):
        DECLARED.renamed(Entry("items", "jar"), "Jam")
    assert DECLARED.unused_name("items", "jar") == "jar_2"


def test_what_was_at_a_removed_place_goes_on_the_table_and_the_environments_place_does_not_return():
    scene = Declarations(DECLARED.removed(Entry("places", "shelf")), USUAL).scene
    assert (scene["places"], scene["items"]["jam"]) == ({}, {"kind": "jar"})


def test_a_kind_that_an_item_needs_is_not_removed():
    with pytest.raises(ScenarioError, match="jam is of the kind jar"):
        DECLARED.removed(Entry("kinds", "jar"))


def test_a_dragged_item_has_a_place_or_a_position_and_never_both():
    assert DECLARED.dropped(Entry("items", "jar"), (0, 0), "shelf")["scene"]["items"]["jar"] == USUAL["items"]["jam"]
    dropped = DECLARED.dropped(Entry("items", "jam"), (0.501, 0.002), None)
    assert dropped["scene"]["items"]["jam"] == USUAL["items"]["jar"]
