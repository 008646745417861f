import json
import sys
from functools import reduce
from operator import getitem
from random import Random

import pytest

from playground.engine.moves import Call, Reply
from playground.runs import RunFileError, conversation, load_run, read_file, runfile, tool_log_csv, write_file
from tests.support.runs import AUTHORED_MOVES, BUTTONS, FIXTURES, MINE, authored, dumped, played

SAMPLE = (FIXTURES / "run-2.json").read_bytes()
FORMAT_1 = (FIXTURES / "run-1.json").read_bytes()
START = ["steps", 0, "scene"]
CUBE, TRAY = [*START, "items", "red_cube_1"], [*START, "places", "red_tray"]
NAN = float("nan")


def changed(path, value, sample=SAMPLE):
    content = json.loads(sample)
    reduce(getitem, path[:-1], content)[path[-1]] = value
    return json.dumps(content).encode()


def test_a_file_holds_no_path_of_the_machine(tmp_path):
    saved = played(authored(tmp_path), MINE, *AUTHORED_MOVES)
    assert str(tmp_path) in repr(saved.head.events)
    assert b'"file":"mine.py"' in dumped(saved) and tmp_path.name.encode() not in dumped(saved)


def test_what_the_parent_holds_is_not_stored_again(sample):
    steps = json.loads(dumped(sample))["steps"]
    assert [len(step["stages"]) for step in steps[:3]] == [6, 1, 2]
    assert steps[1]["stages"] == {"0": {"calls": 1}}
    (motion,) = steps[1]["motions"]
    assert "scene" not in steps[1] and "before" not in motion
    assert motion["after"].keys() == {"items", "robots"}
    assert dumped(sample).count(b'"cells"') == len(sample.head.scene.places)


def test_whatever_was_typed_survives(catalog):
    odd = Call(name="press_button", arguments={"id": [float("inf"), 10**30, "\0é\ud83d"]})
    saved = played(catalog, BUTTONS, odd)
    assert load_run(dumped(saved), catalog).head.move == odd
    saved = played(catalog, BUTTONS, Reply(text="half a pair \ud83d"))
    assert load_run(dumped(saved), catalog).head.move == saved.head.move


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_saved_again_on_windows_opens(catalog, encoding):
    data = SAMPLE.decode().replace("\n", "\r\n").encode(encoding)
    assert load_run(data, catalog).head.state.outcome == "succeeded"


BAD = {
    "empty": (b" \n", "it is empty"),
    "truncated": (SAMPLE[:9000], "cut short or damaged at line"),
    "a picture": (b"\x89PNG\r\n\x1a\n\xff\xfe", "not JSON"),
    "other JSON": (b"[1, 2]", "no format number"),
    "a scenario file": (b'{"format": 1, "stages": []}', "looks like a scenario file"),
    "newer": (changed(["format"], 3), "format 3, which is newer"),
    "format as text": (changed(["format"], "1"), "not a number"),
    "deep": (b"[" * 100_000, "nested too deeply"),
    "deep inside": (changed(["specs"], json.loads("[" * 200 + "]" * 200)), "nested too deeply"),
    "many brackets": (b"[" + b"[]," * runfile.MAX_BRACKETS, "too large"),
    "no steps": (changed(["steps"], []), "no steps"),
    "many steps": (changed(["steps"], [0] * 30_000), "more than 20,000 steps"),
    "head": (changed(["head"], -1), "head is not one of its steps"),
    "own parent": (changed(["steps", 3, "parent"], 3), "step 3, the parent is not an earlier step"),
    "no parent": (changed(["steps", 3, "parent"], None), "step 3, the parent is missing"),
    "no move": (changed(["steps", 3, "move"], None), "the move is missing"),
    "unknown move": (changed(["steps", 3, "move"], {"kind": "dance"}), "step 3, 'move' is wrong"),
    "no scene": (changed(["steps", 0, "scene"], None), "the scene is missing"),
    "index": (changed(["steps", 2, "board", "index"], 6), "index is out of range"),
    "missing stage": (changed(["steps", 2, "stage_count"], 7), "a stage is missing"),
    "many stages": (changed(["steps", 2, "stage_count"], 10**12), "up to 1,000"),
    "calls": (changed(["steps", 1, "stages", "0", "calls"], -4), "count is impossible"),
    "tally": (changed(["steps", 2, "board", "tally", "have"], 10**400), "count is impossible"),
    "far cube": (changed([*CUBE, "position"], [1e30, 0, 0]), "more than 10 m from"),
    "NaN": (changed([*CUBE, "position"], [NAN, 0, 0]), "red_cube_1.*finite"),
    "unknown field": (changed([*CUBE, "weight"], 1), "red_cube_1.*weight"),
    "unknown kind": (changed([*CUBE, "kind"], "mug"), "red_cube_1 is of a kind"),
    "on itself": (changed([*CUBE, "location"], "red_cube_1"), "impossible location"),
    "nowhere": (changed([*CUBE, "location"], "shelf"), "impossible location"),
    "tilted": (changed([*TRAY, "orientation"], [0, 0, 0, 0]), "impossible orientation"),
    "many parts": (changed([*TRAY, "parts"], [{"size": [1, 1, 1]}] * 1001), "more than 1,000 parts"),
    "huge part": (changed([*TRAY, "parts"], [{"size": [1e9, 1, 1]}]), "a part of red_tray reaches"),
    "flat kind": (changed([*START, "kinds", "cube", "size"], [0.04, 0.04, 0]), "no name, size or mass"),
    "long arm": (changed([*START, "robots", "panda", "arm", "target"], [5, 0, 0]), "beyond its joints"),
    "no robot": (changed(["steps", 2, "scene"], {"names": {"robots": []}}), "0 robots"),
    "unlisted": (changed(["steps", 2, "scene"], {"items": {"ghost": {}}}), "not among the scene's items"),
    "half a thing": (changed(["steps", 2, "scene"], {"names": {"buttons": ["sw0"]}}), "for 'sw0', 'color'"),
    "extra": (changed(["steps", 2, "scene"], {"extra": {"inside": {"a": {}}}}), "no mapping"),
    "format 1, NaN": (changed([*START, "cubes", 0, "position"], [NAN, 0, 0], FORMAT_1), "finite"),
    "format 1, twins": (changed([*START, "cubes", 0, "name"], "red_cube_2", FORMAT_1), "two objects have one name"),
    "motion": (changed(["steps", 1, "motions", 0, "primitive", "target"], "ghost"), 'no cube "ghost"'),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_file_gets_one_clear_message(catalog, case):
    data, message = BAD[case]
    with pytest.raises(RunFileError, match=message) as refusal:
        load_run(data, catalog)
    assert "\n" not in str(refusal.value) and len(str(refusal.value)) < 300


def test_an_oversized_file_is_refused_without_being_read_whole(catalog, tmp_path):
    with (path := tmp_path / "large.json").open("wb") as file:
        file.truncate(8 * runfile.MAX_BYTES)
    data = read_file(path)
    assert len(data) == runfile.MAX_BYTES + 1
    with pytest.raises(RunFileError, match="too large"):
        load_run(data, catalog)


@pytest.mark.parametrize(
    ("path", "name"), [(["source", "preset"], "this.py:s"), (["steps", 9, "move", "specs", 0, "type"], "this:s")]
)
def test_no_file_causes_an_import(catalog, path, name):
    assert "viewing only" in load_run(changed(path, name), catalog).problem
    assert "this" not in sys.modules


def places(data, path=()):
    if path:
        yield path
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield from places(data[key], (*path, key))


@pytest.mark.parametrize("sample", [FORMAT_1, SAMPLE], ids=["format 1", "format 2"])
def test_a_file_with_one_value_changed_opens_or_is_refused(catalog, sample):
    rng = Random(0)
    for path in rng.sample(list(places(json.loads(sample))), 80):
        value = rng.choice([None, -1, 0, 99, 1e300, "", "x", [], {}, True])
        try:
            saved = load_run(changed(path, value, sample), catalog)
        except RunFileError as error:
            assert "run file" in str(error)
        else:
            assert conversation(saved.run.nodes) and tool_log_csv(saved.run.nodes)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    write_file(path := tmp_path / "run.json", b"old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(RunFileError, match="No space left"):
        write_file(path, b"new")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]
