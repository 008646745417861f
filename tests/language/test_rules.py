"""Standing rules, and rules for one request."""

import pytest

from playground.language import Command, Context, Request, RuleChange, Unclear
from tests.support.wordings import BLOCKS, KITCHEN, PANEL, SORTING, said, scene_of, wishes


@pytest.mark.parametrize(
    ("line", "scene", "text"),
    [
        ("from now on, leave the blue cubes alone", SORTING, "Leave the blue cubes alone."),
        ("Never touch a blue cube.", SORTING, "Leave the blue cubes alone."),
        ("don't move the blue cube anymore", SORTING, "Leave blue_cube_1 alone."),
        ("new rule: the jars are off limits", KITCHEN, "Leave the jars alone."),
        ("never put dirty jars on the shelf", KITCHEN, "Never put the dirty jars on the shelf."),
        ("from now on don't use the red tray", SORTING, "Never put the cubes in the red tray."),
        ("never open the drawer", KITCHEN, "Leave the drawer alone."),
        ("from now on, red cubes go in the green tray", SORTING, "Put the red cubes in the green tray."),
        ("always put the pen on the shelf", KITCHEN, "Put marker on the shelf."),
        ("from now on do the blue ones first", SORTING, "Do the blue cubes first."),
        ("whenever I ask you to sort things, do the pots first", KITCHEN, "Do jam and honey first."),
        ("always sort red cubes last", SORTING, "Do the red cubes last."),
        ("going forward, red comes after blue", SORTING, "Do the blue cubes before the red cubes."),
        ("from now on, press odd buttons before even ones", PANEL, "Do sw1 and sw3 before sw0, sw2 and sw4."),
        ("A rule for today: whenever I ask for sw3, press sw1 just before it.", PANEL, "Press sw1 just before sw3."),
    ],
)
def test_a_rule_is_kept_in_plain_words(line, scene, text):
    change = said(line, scene)
    assert [rule.text for rule in change.rules] == [text]
    assert RuleChange.model_validate_json(change.model_dump_json()) == change


@pytest.mark.parametrize(
    ("lines", "scene", "expected"),
    [
        ("never move blue cubes | sort the cubes", SORTING, "red1,red2>red"),
        ("never move blue cubes | put a cube in the green tray", SORTING, "1 of red1,red2>green"),
        ("never put red cubes in the green tray | put everything in the green tray", SORTING, "blue1>green"),
        ("never press sw1 | press all the buttons", PANEL, "sw0; sw2; sw3; sw4"),
        ("from now on red goes in the green tray | sort the cubes", SORTING, "red1,red2>green blue1>blue"),
        ("jars always go on the shelf | put away the honey", KITCHEN, "honey>shelf"),
        ("jars always go on the shelf | move the honey", KITCHEN, "honey>shelf"),
        ("always start with blue | sort the cubes", SORTING, "blue1>blue; red1,red2>red"),
        ("always do blue first | always do red first | sort", SORTING, "red1,red2>red; blue1>blue"),
        ("always press odd buttons first | press sw0, sw1 and sw2", PANEL, "sw1; sw0; sw2"),
        ("whenever I ask for sw3, press sw1 first | press sw0 and sw3", PANEL, "sw0; sw1; sw3"),
        ("always press sw1 before sw3 | press sw3", PANEL, "sw1; sw3"),
        ("always press sw1 before sw3 | press sw3 and sw1", PANEL, "sw1; sw3"),
    ],
)
def test_a_rule_shapes_later_requests(lines, scene, expected):
    assert wishes(lines, scene) == expected


@pytest.mark.parametrize(
    ("lines", "scene"),
    [
        ("never move blue cubes | put the blue cube in the red tray", SORTING),
        ("never move blue cubes | put three cubes in the red tray", SORTING),
        ("never move the green block | put the blue block on the mat", BLOCKS),
        ("never open the drawer | put the pen on the shelf", KITCHEN),
        ("never press sw1 | press sw0 and sw1", PANEL),
        ("always do blue first | sort the red cubes, then the blue cube", SORTING),
    ],
)
def test_a_request_against_a_rule_is_refused_with_the_rule(lines, scene):
    rule = said(lines.partition("|")[0], scene).rules[0]
    assert rule.text.rstrip(".") in said(lines, scene).message


def test_a_rule_covers_what_arrives_later():
    context = Context(rules=said("never move blue cubes", SORTING).rules)
    assert said("sort the cubes", SORTING.add_cube("blue"), context).keep == ("blue_cube_1", "blue_cube_2")


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("forget that rule", ["ban"]),
        ("drop rule 1", ["order"]),
        ("forget the rule about the blue cubes", ["order"]),
        ("you can move the blue cubes again", ["order"]),
        ("lift the ban", ["order"]),
        ("cancel all the rules", []),
    ],
)
def test_a_rule_is_lifted(line, left):
    assert [rule.kind for rule in said(f"never move blue cubes|always do red first|{line}", SORTING).rules] == left


def test_the_rules_can_be_asked_for():
    assert said("what are the rules?", SORTING) == Command(action="rules")


@pytest.mark.parametrize(
    "line", ["from now on", "from now on, sort the cubes", "always be careful", "forget that rule", "never"]
)
def test_what_is_no_rule_changes_none(line):
    assert isinstance(said(line, SORTING), Unclear)


@pytest.mark.parametrize(
    ("line", "expected", "keep"),
    [
        ("sort the cubes, but don't touch the blue one", "red1,red2>red", ("blue_cube_1",)),
        ("Leave the blue cube alone. Sort the rest.", "red1,red2>red", ("blue_cube_1",)),
        ("sort the cubes without moving red_cube_1", "red2>red blue1>blue", ("red_cube_1",)),
        ("sort every cube except the blue one", "red1,red2>red", ("blue_cube_1",)),
        ("sort the red cubes and leave the rest on the table", "red1,red2>red", ()),
        ("sort the cubes, starting with the blue one", "blue1>blue; red1,red2>red", ()),
        ("sort the cubes, red ones last", "blue1>blue; red1,red2>red", ()),
    ],
)
def test_a_proviso_holds_for_its_own_request_alone(line, expected, keep):
    request = said(line, SORTING)
    assert (wishes(line, SORTING), request.keep, request.context.rules) == (expected, keep, ())


@pytest.mark.parametrize(
    "line", ["don't press sw1, sw2 or sw3", "don't press sw1 and press sw2", "press sw1 but don't press sw1"]
)
def test_a_ban_never_turns_into_a_request(line):
    assert not isinstance(said(line, PANEL), Request)


@pytest.mark.parametrize(
    "lines",
    [
        "sort the cubes, blue first, then green, then red",
        "sort the cubes, beginning with blue and finishing with red",
        "from now on, blue first, then green, and red last | sort the cubes",
    ],
)
def test_every_link_of_an_order_is_kept(lines):
    scene = scene_of(colors=("red", "blue", "green"), composition={"table": {"red": 1, "green": 1, "blue": 1}})
    assert wishes(lines, scene) == "blue1>blue; green1>green; red1>red"


@pytest.mark.parametrize("line", ["that rule no longer applies", "stop following that rule", "scratch the rule"])
def test_a_rule_is_lifted_in_other_words(line):
    assert said(f"never move the blue cube | {line}", SORTING).rules == ()
