import json
import sys

import pytest

from playground.cli import main
from playground.engine.moves import Reply
from playground.runs import dump_run
from playground.runs.replaying import as_recorded
from tests.support.runs import AUTHORED_MOVES, FIXTURES, MINE, authored, dumped, grow, played

OTHER_GOAL = ("Down(button)]", 'Down("sw0")]')


@pytest.fixture
def replay(monkeypatch, capsys):
    def run(*arguments):
        capsys.readouterr()
        monkeypatch.setattr(sys, "argv", ["playground", "replay", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def mine(tmp_path):
    """The arguments that replay an author's run."""
    (path := tmp_path / "run.json").write_bytes(dumped(played(authored(tmp_path), MINE, *AUTHORED_MOVES)))
    return path, "--scenarios", tmp_path / "mine.py"


def test_a_run_that_matches_exits_with_0(replay):
    code, out, _ = replay(FIXTURES / "run-1.json")
    assert (code, out) == (0, "Every verdict matches: 15 steps on 2 branches.\nOutcome: succeeded, as recorded.\n")


def test_a_difference_exits_with_1_and_names_the_step_and_field(replay, mine, tmp_path):
    authored(tmp_path, "        return 1", '        return 0\n\n\nprint("loading")')
    code, out, _ = replay(*mine, "--json")
    (difference,) = json.loads(out)["differences"]
    assert (code, difference["step"], difference["field"]) == (1, 2, "the log verdict in stage 2")


def test_accept_records_the_new_verdicts(replay, mine, tmp_path):
    authored(tmp_path, *OTHER_GOAL)
    assert replay(*mine)[0] == 1
    code, out, _ = replay(*mine, "--accept")
    assert code == 0 and "left out of the file: 1" in out
    assert replay(*mine)[0] == 0


def test_accept_leaves_the_file_alone_when_the_code_raises(replay, mine, tmp_path):
    before = mine[0].read_bytes()
    authored(tmp_path, "        return 1", "        return 1 // 0")
    code, out, _ = replay(*mine, "--accept")
    assert (code, mine[0].read_bytes()) == (1, before) and "Not accepted" in out


def test_against_plays_the_moves_on_another_file(replay, mine, tmp_path):
    (folder := tmp_path / "copy").mkdir()
    authored(folder)
    (other := folder / "other.py").write_text((folder / "mine.py").read_text())
    assert replay(mine[0], "--against", f"{other}:Task")[0] == 0
    assert replay(mine[0], "--against", "press_button.FirstTask")[0] == 1
    assert replay(mine[0], "--against", f"{other}:Task", "--accept")[0] == 0
    assert as_recorded(mine[0].read_bytes()).source.preset == "other.Task"


def test_missing_code_exits_with_2_but_the_page_is_still_written(replay, mine, tmp_path):
    code, out, err = replay(mine[0], "--html", page := tmp_path / "run.html")
    assert (code, out) == (2, "") and "--scenarios" in err
    assert "How many buttons?" in page.read_text(encoding="utf-8")


def test_a_rewound_run_is_reported_and_exported_to_the_end_of_its_chosen_branch(replay, tmp_path):
    saved = played(authored(tmp_path), MINE, *AUTHORED_MOVES)
    grow(saved.run, saved.run.root, Reply(text="Nine.", verdict="fail"))
    (path := tmp_path / "run.json").write_bytes(dump_run(MINE, saved.run, saved.run.root, tip=saved.head))
    _, out, _ = replay(path, "--scenarios", tmp_path / "mine.py", "--html", page := tmp_path / "run.html")
    assert "Outcome: succeeded, as recorded." in out
    assert "3 steps · 2 of 2 stages passed" in page.read_text(encoding="utf-8")


def test_the_page_never_replaces_the_run_file(replay, mine):
    before = mine[0].read_bytes()
    assert replay(*mine, "--html", mine[0])[0] == 2
    assert mine[0].read_bytes() == before


@pytest.mark.parametrize(
    ("name", "message"), [("none.json", "No such file"), (".", "directory"), ("mine.py", "not JSON")]
)
def test_an_unreadable_file_exits_with_2_and_one_line(replay, mine, tmp_path, name, message):
    code, out, err = replay(tmp_path / name)
    assert (code, out, err.count("\n")) == (2, "", 1) and message in err
