import json

from tests.support.authors import PRESET, playground, write


def test_a_broken_scenario_is_listed_with_its_error_beside_the_others(tmp_path):
    write(tmp_path, {"good.py": PRESET, "bad.py": "import playground\n1 / 0"})
    done = playground(tmp_path, "list", "--scenarios", ".")
    assert done.returncode == 0
    for part in ("press_button.FirstTask", "good.Mine", "ZeroDivisionError", "bad.py, line 2"):
        assert part in done.stdout


def test_an_authors_prints_stay_out_of_the_json(tmp_path):
    write(tmp_path, {"loud.py": PRESET + "print('hello')"})
    done = playground(tmp_path, "list", "--json", "--scenarios", "loud.py")
    assert json.loads(done.stdout)["scenarios"][-1]["presets"] == ["Mine"]
    assert "hello" in done.stderr
