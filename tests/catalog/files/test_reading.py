import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playground import ScenarioError
from playground.catalog import Catalog, Source, files
from playground.catalog.files import ScenarioFileError, read_scenario
from playground.world import geometry

CATALOG = Catalog()
YAML = """\
format: 1
name: Café 🙂
environment: color_sorting
scene: {colors: [red], composition: {table: {red: 1}}}
stages:
  - type: SortByColorStage
    arguments:
      n: 1
      assignment: {red_tray: {red: 1}}
      instruction: Range le cube, s'il te plaît.
      last: true
"""
DATA = {
    "format": 1,
    "name": "Café 🙂",
    "environment": "color_sorting",
    "scene": {"colors": ["red"], "composition": {"table": {"red": 1}}},
    "stages": [
        {
            "type": "SortByColorStage",
            "arguments": {
                "n": 1,
                "assignment": {"red_tray": {"red": 1}},
                "instruction": "Range le cube, s'il te plaît.",
                "last": True,
            },
        }
    ],
}
JSON = json.dumps(DATA, indent=2, ensure_ascii=False)
SAVED = {
    "plain": YAML.encode(),
    "byte-order mark": YAML.encode("utf-8-sig"),
    "CRLF": YAML.replace("\n", "\r\n"),
    "CR": YAML.replace("\n", "\r"),
    **{f"{name} with a mark": f"\ufeff{YAML}".encode(name) for name in ("utf-16-le", "utf-16-be", "utf-32-le")},
    **{f"{name} without": YAML.encode(name) for name in ("utf-16-le", "utf-16-be")},
    "a tab for two spaces": YAML.replace("  ", "\t"),
    "a tab for four spaces": YAML.replace("    ", "\t"),
    "tabs after colons and at line ends": YAML.replace(": ", ":\t").replace("\n", "\t\n"),
    "no-break spaces": YAML.replace("  ", "\xa0\xa0").replace("name: ", "name:\xa0"),
    "a code fence": f"```yaml\n{YAML}```\n",
    "comments": "# Mine\n---\n" + YAML.replace("\n", "  # so\n\n") + "---\n",
    "quoted numbers": YAML.replace(": 1", ': "1"').replace("true", "'true'"),
    "decimal points": YAML.replace(": 1", ": 1.0"),
    "yes for true": YAML.replace("true", "Yes"),
    "upper-case keys": re.sub(r"\w+:", lambda key: key[0].upper(), YAML),
    "title-case keys": re.sub(r"\w+:", lambda key: key[0].title(), YAML),
    "anchors": YAML.replace("table: {red: 1}", "table: &one {red: 1}").replace("tray: {red: 1}", "tray: {<<: *one}"),
    "JSON": JSON,
    "JSON on one line, with escapes": json.dumps(DATA, separators=(",", ":")),
    "JSON with tabs": json.dumps(DATA, indent="\t"),
    "JSON with comments": "// Mine\n" + JSON.replace(",\n", ", // so\n").replace("[", "[ /* a\nb */"),
    "JSON with a trailing comma": JSON.replace("true", "true,"),
    "JSON from PowerShell": JSON.replace("\n", "\r\n").encode("utf-16"),
}


def arguments(type, written):
    text = f"environment: press_button\nstages:\n- type: {type}\n  arguments: {{{written}}}"
    return read_scenario(text)["stages"][0]["arguments"]


@pytest.mark.parametrize("way", SAVED)
def test_each_way_of_saving_gives_the_same_scenario(way):
    assert json.dumps(read_scenario(SAVED[way])) == json.dumps(DATA)


@pytest.mark.parametrize("word", ["no", "No", "none", "2", "2.50", "007", "true", "off", "12:30", "2024-01-02", "1e3"])
def test_an_unquoted_answer_or_instruction_stays_text(word):
    assert arguments("AskingBaseStage", f"question: Well, answer: {word}")["answer"] == word
    assert arguments("ButtonCheckpoint", f"button: sw0, instruction: {word}")["instruction"] == word


@pytest.mark.parametrize("null", ["null", "~", ""])
def test_null_is_null_where_none_is_allowed_and_refused_elsewhere(null):
    assert arguments("ButtonCheckpoint", f"button: sw0, instruction: {null}")["instruction"] is None
    assert arguments("ButtonCheckpoint", f"button: sw0, instruction: '{null}'")["instruction"] == null
    with pytest.raises(ScenarioError, match="line 4: answer needs a value"):
        arguments("AskingBaseStage", f"question: Well, answer: {null}")


def test_attributes_and_memory_are_kept_as_written():
    text = "environment: press_button\nattributes: {Red: no, n: 2}\nmemory: {type: note, arguments: ['2']}"
    data = read_scenario(text)
    assert (data["attributes"], data["memory"]) == ({"Red": "no", "n": 2}, {"type": "note", "arguments": ["2"]})


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("stages:", "stagse:", 5, 'Did you mean "stages"'),
        ("colors", "colours", 4, 'Did you mean "colors"'),
        ("instruction", "instructoin", 10, 'Did you mean "instruction"'),
        ("SortByColorStage", "SortByColourStage", 6, 'Did you mean "SortByColorStage"'),
        ("SortByColorStage", "os:system", 6, '"system" is not loaded'),
        ("SortByColorStage", "CountCubes", 6, "it is no BaseTaskStage"),
        ("color_sorting", "colour_sorting", 3, 'Did you mean "color_sorting"'),
        ("last: true", "n: 1", 11, "duplicate key: it is already on line 8"),
        ("last: true", "N: 1", 11, "duplicate key: it is already on line 8"),
        ("table: {red: 1}", "table: {red: 1, RED: 2}", 4, "duplicate key"),
        ("      n: 1\n", "", 8, 'needs the key "n"'),
        ("n: 1", "n: 1.5", 8, "valid integer"),
        ("n: 1", "n: true", 8, "valid integer"),
        ("n: 1", "n: [1]", 8, "one value, not a list"),
        ("last: true", "thresh: 1e999", 11, "finite number"),
        ("table: {red: 1}", "table: {red: -1}", 4, "greater than or equal to 0"),
        ("Range le cube,", "Range: le cube,", 10, "colon in quotes"),
        ("format: 1", "format: 3", 1, "reads formats 1 and 2"),
        ("Café", "!!python/name:os.getcwd", 2, "tag"),
        ("Café", "Caf\0", 2, "control character"),
        ("Café 🙂", "*nobody", 2, "alias"),
        ("Café 🙂", "&me [*me]", 2, "alias"),
        ("last: true\n", "last: true\n---\nname: Two\n", 13, "second document"),
    ],
)
def test_a_mistake_is_reported_with_its_line_and_cause(old, new, line, cause):
    with pytest.raises(ScenarioFileError, match=f"^mine.yaml, line {line}: .*{re.escape(cause)}"):
        read_scenario(YAML.replace(old, new), "mine.yaml")


def test_a_legacy_encoding_is_refused_and_not_guessed():
    with pytest.raises(ScenarioError, match=r"line 2: .* Save the file as UTF-8"):
        read_scenario(YAML.encode("cp1252", "ignore"))


def test_a_comma_in_unquoted_text_between_braces_is_explained():
    with pytest.raises(ScenarioError, match="holds a comma in quotes"):
        arguments("ButtonCheckpoint", "button: sw0, instruction: Press it, then stop.")


LAUGHS = "memory:\n- &a0 [x, x]\n" + "".join(f"- &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(30))
BEYOND = {
    "1,000,000 bytes": "#" * (files.MAX_BYTES + 1),
    "40 deep": "memory: " + "[" * 100_000,
    "2,000 aliases": "memory: [&a x" + ", *a" * (files.MAX_ALIASES + 1) + "]",
    "100,000 values": LAUGHS,
    "500 stages": "stages:\n" + "- {type: CompletionAnswerStage}\n" * (files.MAX_STAGES + 1),
    "78 cubes": "scene: {composition: {table: {red: 1000000000}}}",
}


@pytest.mark.parametrize("limit", BEYOND)
def test_a_file_beyond_a_limit_is_refused_with_that_limit(limit):
    with pytest.raises(ScenarioError, match=f"at most {limit}"):
        read_scenario(f"environment: color_sorting\n{BEYOND[limit]}")


def test_the_fullest_scene_is_within_the_limit():
    colors = list(geometry.COLORS[: geometry.MAX_TRAYS])
    composition = {"table": {"red": 30}} | {f"{color}_tray": {color: 12} for color in colors}
    data = {"environment": "color_sorting", "free_play": True, "scene": {"colors": colors, "composition": composition}}
    assert len(CATALOG.start(Source(scenario=read_scenario(json.dumps(data)))).state.scene.cubes) == files.MAX_CUBES


def test_a_broken_stage_rule_is_read_and_then_reported_with_its_stage():
    data = read_scenario(YAML.replace("n: 1", "n: 5"))
    with pytest.raises(ScenarioError, match="Stage 1: SortByColorStage: n is 5"):
        CATALOG.task(Source(scenario=data))


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(
    st.sampled_from([YAML, JSON]),
    st.integers(0, 500),
    st.integers(0, 9),
    st.text("[]{}:,-&*!?|>'\"\\\t\n #u0é", max_size=4),
)
def test_a_damaged_file_starts_or_gets_a_message(text, at, cut, put):
    with suppress(ScenarioError):
        data = read_scenario(text[:at] + put + text[at + cut :])
        assert CATALOG.start(Source(scenario=data)).state.outcome == "running"
