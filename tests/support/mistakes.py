"""Scenarios that can be played to the end and still test the wrong thing, each beside its mended twin."""

from tests.support.twins import BUTTONS, SW0, SW1, Twins

KITCHEN = {
    "scene": {
        "kinds": {"mug": {"states": {"dirty": True}}},
        "places": {
            "shelf": {"kind": "pad"},
            "sink": {"kind": "bin", "sets": {"dirty": False}},
            "drawer": {"kind": "drawer"},
        },
        "items": {
            "white_mug": {"kind": "mug"},
            "green_mug": {"kind": "mug"},
            "book": {"kind": "book"},
            "sponge": {"kind": "sponge", "at": "sink"},
        },
    }
}
MUG, BOOK = "At('white_mug', 'sink')", "At('book', 'shelf')"
SHUT = "IsOpen('drawer', False)"
DRAWN = """
import random

def said(task):
    return f"This is order {§.randrange(10**9)}."
"""

MISTAKES = {
    "words_that_name_another_place": Twins(
        "words-disagree", 0, f"stage({MUG}, say='Put the white mug §.')", "on the shelf", "in the sink", options=KITCHEN
    ),
    "words_that_name_another_button": Twins(
        "words-disagree", 0, f"stage({SW0}, say='Press §.', target=1)", "sw1", "sw0", options=BUTTONS
    ),
    "words_that_ask_for_less_than_the_goals": Twins(
        "words-disagree",
        0,
        f"stage({MUG}, {BOOK}, say='Put the white mug in the sink§.', target=4)",
        "",
        " and the book on the shelf",
        options=KITCHEN,
    ),
    "words_that_name_something_absent": Twins(
        "words-disagree", 0, f"stage({MUG}, say='Put the § mug in the sink.')", "yellow", "white", options=KITCHEN
    ),
    "a_mug_where_only_one_will_do": Twins(
        "words-disagree",
        0,
        "stage(§, say='Put a mug in the sink.')",
        MUG,
        "CountAt('sink', minimum=1, kind='mug')",
        options=KITCHEN,
    ),
    "a_wrong_count": Twins(
        "wrong-answer", 0, "AskingBaseStage('How many mugs are on the table?', §)", "'3'", "'Two'", options=KITCHEN
    ),
    "an_answer_that_was_true_at_the_start": Twins(
        "wrong-answer",
        1,
        f"stage({BOOK}), AskingBaseStage('Where is the book?', §)",
        "'On the table.'",
        "'On the shelf.'",
        options=KITCHEN,
    ),
    "an_empty_answer": Twins("wrong-answer", 0, "AskingBaseStage('What is the password?', §)", "' '", "'Sesame'"),
    "a_checkpoint_that_is_forgotten": Twins(
        "progress-can-be-undone", 1, f"stage({MUG}), then({BOOK}, §limit=4)", "", f"{MUG}, ", options=KITCHEN
    ),
    "a_drawer_that_may_be_opened_again": Twins(
        "progress-can-be-undone",
        1,
        f"stage(At('book', 'drawer'), {SHUT}, target=4, limit=4), then(At('book', 'drawer'), {MUG}, §limit=3)",
        "",
        f"{SHUT}, ",
        options=KITCHEN,
    ),
    "a_sink_that_is_emptied_into_the_gripper": Twins(
        "passes-while-holding",
        0,
        "stage(CountAt('sink', maximum=0), §)",
        "",
        "CountAt('gripper', maximum=0)",
        options=KITCHEN,
    ),
    "a_stage_that_asks_for_less_than_the_one_before": Twins(
        "no-work",
        1,
        f"stage({MUG}), then(CountAt('sink', minimum=§, kind='mug'))",
        "1",
        "2",
        options=KITCHEN,
    ),
    "a_press_that_is_asked_for_twice": Twins(
        "no-work", 1, f"stage({SW0}, target=1), then(§, target=1)", SW0, SW1, options=BUTTONS
    ),
    "a_draw_that_the_seed_does_not_decide": Twins(
        "not-reproducible", None, "stage(RED, say=said(self))", "random.Random()", "task.rng", DRAWN
    ),
}
