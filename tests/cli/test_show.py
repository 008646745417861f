import json

from tests.support.authors import playground


def test_show_gives_presets_arguments_tools_and_skills(tmp_path):
    shown = playground(tmp_path, "show", "color_sorting").stdout
    for part in ("color_sorting.CrossColorPreset", "--tool_mode instance|color", "take(name: str)", "sort_cubes("):
        assert part in shown


def test_the_json_names_the_presets(tmp_path):
    shown = json.loads(playground(tmp_path, "show", "press_button", "--json").stdout)
    assert shown["presets"][:2] == ["FirstTask", "ButtonSequence"]
    assert shown["details"]["FirstTask"]["arguments"][0]["default"] == "sw0"


def test_an_unknown_scenario_is_bad_usage_and_suggests_the_nearest(tmp_path):
    done = playground(tmp_path, "show", "colour_sorting")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == 'playground: there is no scenario "colour_sorting". Did you mean "color_sorting"?\n'
