"""A draft's text and data, its comments, and the store that keeps it."""

import pytest

from playground.app.author import starts
from playground.app.author.draft import MAX_TEXT, MAX_UNDO
from playground.app.author.editor import DraftEditor
from playground.app.author.edits import ABSENT, with_count, with_trays
from playground.app.author.outline import stage_lines
from playground.app.author.store import FORKED, KIND, DraftStore
from playground.catalog import Catalog
from playground.catalog.files import read_scenario
from playground.contract.errors import ScenarioError
from playground.runs import Store

TEXT = """\
# For Monday's demo
name: "Two # presses"
Environment: press_button  # five buttons
stages:
  # the opener
  - type: ButtonCheckpoint
    arguments:
      button: sw0  # the red one
      instruction: Press sw0, then sw1.
  # the closer
  - type: ButtonCheckpoint
    arguments: {button: sw1, answer_after: true}
# more to come
"""
BROKEN = TEXT.replace("button: sw0", "buton: sw0")
FIRST_BUTTON = ("stages", 0, "arguments", "button")


@pytest.fixture(scope="module")
def catalog():
    return Catalog()


@pytest.fixture
def draft(catalog):
    return starts.from_file(catalog, TEXT.encode(), "two.yaml")


def buttons(draft):
    assert read_scenario(draft.version.text) == draft.version.data
    return [stage["arguments"]["button"] for stage in draft.version.stages]


def test_typed_text_is_kept_as_typed_and_becomes_the_data(draft):
    draft.type(typed := TEXT.replace("sw1,", "  sw3 ,"))
    assert (draft.version.text, buttons(draft)) == (typed, ["sw0", "sw3"])


def test_unreadable_text_is_kept_with_its_line_and_cause_and_the_forms_cannot_overwrite_it(draft):
    before = draft.version.data
    draft.type(BROKEN)
    assert draft.version.line == 8 and 'Did you mean "button"?' in draft.version.problem
    with pytest.raises(ScenarioError, match="forms wait"):
        draft.set(("name",), "Other")
    assert (draft.version.text, draft.version.data) == (BROKEN, before)


def test_going_back_to_the_readable_text_can_be_undone(draft):
    draft.type(BROKEN)
    draft.type(BROKEN + "[")
    draft.revert()
    assert (draft.version.text, draft.version.problem) == (TEXT, "")
    draft.undo()
    assert draft.version.text == BROKEN + "["


def test_text_far_beyond_the_limit_is_refused(draft):
    with pytest.raises(ScenarioError, match="at most 1,000,000 bytes"):
        draft.type("x" * (MAX_TEXT + 1))
    assert draft.version.text == TEXT


def test_a_change_in_the_forms_keeps_each_comment_in_its_place(draft):
    draft.set(FIRST_BUTTON, "sw4")
    draft.set(("format",), 1)
    assert draft.version.text == (
        "# For Monday's demo\nformat: 1\nname: 'Two # presses'\nenvironment: press_button  # five buttons\nstages:\n"
        "  # the opener\n  - type: ButtonCheckpoint\n    arguments:\n      button: sw4  # the red one\n"
        "      instruction: Press sw0, then sw1.\n"
        "  # the closer\n  - type: ButtonCheckpoint\n    arguments:\n      button: sw1\n      answer_after: true\n"
        "# more to come\n"
    )


def test_comments_move_with_their_stage_and_outlive_their_key(draft):
    draft.choose(0)
    draft.move_stage(1)
    text = draft.version.text
    assert text.index("closer") < text.index("button: sw1") < text.index("opener") < text.index("sw0  # the red one")
    draft.set(("stages", 1), {"type": "AcknowledgeStage", "arguments": {"instruction": "Hello."}})
    assert text.count("#") == draft.version.text.count("#")
    assert read_scenario(draft.version.text) == draft.version.data


@pytest.mark.parametrize(
    "text",
    [
        "environment: press_button\nscene:\n\t# keep me\n\tbuttons: [a]\n",
        '{\n// keep me\n"environment": "press_button", "name": "a // b"}',
        '{/* keep\nme */ "environment": "press_button"}',
        "environment: press_button\nname: &n é😀\ndescription: *n # keep me\n",
        "environment: press_button\ndescription: |\n  one # not me\n  two\n# keep me\nname: x\n",
    ],
)
def test_comments_survive_in_every_kind_of_file(draft, text):
    draft.type(text)
    draft.set(("free_play",), True)
    assert draft.version.text.count("# keep me") == 1
    assert read_scenario(draft.version.text) == read_scenario(text) | {"free_play": True}


def test_a_stage_is_found_in_the_text():
    assert [stage_lines(TEXT, index) for index in range(3)] == [(6, 9), (11, 12), None]


def test_the_choice_follows_a_stage_that_is_added_duplicated_moved_or_deleted(draft):
    draft.choose(0)
    draft.add_stage({"type": "ButtonCheckpoint", "arguments": {"button": "sw2"}})
    assert (buttons(draft), draft.chosen) == (["sw0", "sw2", "sw1"], 1)
    draft.duplicate_stage()
    draft.set(("stages", 2, "arguments", "button"), "sw3")
    draft.move_stage(1)
    draft.move_stage(1)
    assert (buttons(draft), draft.chosen) == (["sw0", "sw2", "sw1", "sw3"], 3)
    draft.delete_stage()
    assert (buttons(draft), draft.chosen) == (["sw0", "sw2", "sw1"], 2)
    draft.type("environment: press_button")
    assert draft.chosen is None


def test_typing_in_one_field_is_undone_as_one_and_other_changes_one_by_one(draft):
    draft.set(FIRST_BUTTON, "sw2")
    for name in ("A", "Ab", "Abc"):
        draft.set(("name",), name, typing=True)
    draft.undo()
    assert (draft.version.name, buttons(draft)[0]) == ("Two # presses", "sw2")
    draft.undo()
    assert draft.version.text == TEXT
    draft.redo()
    draft.redo()
    assert draft.version.name == "Abc"


def test_undo_is_bounded(draft):
    for number in range(MAX_UNDO + 5):
        draft.set(("name",), str(number))
    assert len(draft.past) == MAX_UNDO


def test_a_change_to_a_stage_that_is_gone_is_refused(draft):
    with pytest.raises(ScenarioError, match="no longer there"):
        draft.set(("stages", 2), ABSENT)


def test_a_zero_leaves_an_assignment():
    assert with_count({"a": {"red": 1}, "b": {"red": 1}}, ("a", "red"), 0) == {"b": {"red": 1}}
    assert with_count({}, ("a", "red"), 2) == {"a": {"red": 2}}


def test_a_removed_tray_leaves_its_cubes_on_the_table_and_is_no_longer_told_to_the_agent():
    usual = {"colors": ["red", "blue"], "composition": {"red_tray": {"red": 2}, "table": {"red": 1}}}
    data = {"attributes": {"locations": ["table", "red_tray", "blue_tray"], "room": ["lab"]}}
    assert with_trays(data, usual, ["blue"]) == {
        "attributes": {"locations": ["table", "blue_tray"], "room": ["lab"]},
        "scene": {"colors": ["blue"], "composition": {"table": {"red": 3}}},
    }


def test_an_uploaded_file_with_a_mistake_opens_to_be_mended(catalog):
    version = starts.from_file(catalog, BROKEN.replace("\n", "\r\n").encode("utf-16"), "two.yaml").version
    assert (version.text, version.line) == (BROKEN, 8)


@pytest.mark.parametrize(
    ("content", "cause"), [(b"", "it is empty"), (b"a\n\xff", "line 2: the byte 0xFF"), (b'{"steps": []}', "run file")]
)
def test_an_upload_that_is_no_scenario_is_refused_with_its_name(catalog, content, cause):
    with pytest.raises(ScenarioError, match=f"^it.json.*{cause}"):
        starts.from_file(catalog, content, "it.json")


def editor_with(catalog, make, *arguments):
    editor = DraftEditor(catalog, Store())
    editor.start(make, *arguments)
    return editor


def test_every_change_is_in_the_store_unreadable_text_too(catalog, draft):
    editor = editor_with(catalog, lambda: draft)
    editor.do(draft.set, ("name",), "Mine")
    editor.do(draft.type, BROKEN)
    again = DraftStore(Store()).open(draft.key)
    assert again.version == draft.version and (again.version.text, again.version.name) == (BROKEN, "Mine")


def test_a_tab_follows_another_and_never_overwrites_it(catalog, draft):
    one = editor_with(catalog, lambda: draft)
    other = editor_with(catalog, one.drafts.open, draft.key)
    one.do(draft.set, ("name",), "First")
    other.catch_up()
    assert other.draft.version.name == "First"
    one.do(draft.set, ("name",), "Second")
    other.do(other.draft.set, ("name",), "Third")
    assert [kept.version.name for kept in one.drafts.list().values()] == ["Third", "Second"]
    assert other.draft.notes == (FORKED,)


def test_looking_at_a_stage_in_a_stale_tab_makes_no_copy(catalog, draft):
    one = editor_with(catalog, lambda: draft)
    other = editor_with(catalog, one.drafts.open, draft.key)
    one.do(draft.set, ("name",), "First")
    other.do(other.draft.choose, 1)
    other.catch_up()
    assert [kept.version.name for kept in one.drafts.list().values()] == ["First"]
    assert (other.draft.version.name, other.draft.chosen) == ("First", 1)


def test_typing_that_is_reported_after_a_click_still_comes_first(catalog, draft):
    editor = editor_with(catalog, lambda: draft)
    draft.choose(0)
    editor.queue(lambda: draft.move_stage(1))
    editor.do(draft.set, FIRST_BUTTON, "sw4")
    editor.catch_up()
    assert buttons(draft) == ["sw1", "sw4"]


def test_a_deleted_draft_can_be_brought_back(catalog, draft):
    editor = editor_with(catalog, lambda: draft)
    editor.do(editor.close)
    editor.delete(draft.key)
    assert not editor.drafts.list()
    editor.restore()
    assert editor.drafts.open(draft.key).version.text == TEXT


def test_a_draft_that_cannot_be_saved_stays_in_hand_and_says_so(catalog, draft, tmp_path):
    (tmp_path / "file").touch()
    editor = DraftEditor(catalog, Store(tmp_path / "file"))
    editor.start(lambda: draft)
    editor.do(editor.close)
    assert editor.draft is draft and editor.unsaved and editor.problem


def test_a_document_that_is_no_draft_hides_no_other(catalog, draft):
    editor = editor_with(catalog, lambda: draft)
    Store().put_document(KIND, "odd", [1])
    assert list(editor.drafts.list()) == [draft.key]
    with pytest.raises(ScenarioError, match='no draft "odd"'):
        editor.drafts.open("odd")
