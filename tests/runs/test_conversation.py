from playground.engine.moves import GO_ON, Reply, Ruling
from playground.runs import conversation
from tests.support.runs import BUTTONS, MINE, authored, played, press


def told(*nodes):
    return [(line.speaker, line.text) for line in conversation(nodes)]


def test_an_interruption_is_told_in_order(sample):
    assert told(*sample.head.path()[4:7]) == [
        ("tool", "red_cube_2 is in red_tray."),
        ("stage", "Stage 2 passed."),
        ("work", 'The robot puts sort_cubes on hold, just before take(name="blue_cube_1"). The user interrupts.'),
        ("user", "How many cubes are on the table?"),
        ("user", "Take your time."),
        ("robot", "Two cubes are on the table."),
        ("stage", "Stage 3 passed (accepted by the judge)."),
    ]


def test_a_failure_comes_with_its_reason(sample):
    lines = told(sample.run.leaves()[0])
    assert ("stage", "Stage 3 failed. The reply was rejected by the judge. There are two.") in lines
    assert lines[-1] == ("run", "The run failed.")


def test_an_unsure_judge_and_a_ruling_are_told(tmp_path):
    saved = played(authored(tmp_path), MINE, Reply(text="Some."), Ruling(verdict="pass"))
    assert [text for speaker, text in told(*saved.head.path()) if speaker == "judge"] == [
        "The judge is unsure of this reply.",
        "A person rules that the reply passes.",
    ]


def test_a_marked_run_does_not_end_as_a_success(catalog):
    saved = played(catalog, BUTTONS, press("sw3"), GO_ON, press("sw1"), Reply(text="Done."))
    last = conversation(saved.head.path())[-1]
    assert last.tone != "good" and "a failure passed over" in last.text
