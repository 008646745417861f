import pytest

from playground.catalog import Source
from playground.runs import carry_on, load_run, replay
from playground.runs.comparing import paired_steps, unlike_objects
from tests.support.playing import take
from tests.support.runs import AUTHORED_MOVES, BUTTONS, MINE, authored, dumped, grow, played, press


def outline(pairs):
    return [(pair.depth, pair.shared, bool(pair.left), bool(pair.right)) for pair in pairs]


def test_pairs_run_from_the_last_shared_step_to_the_end_of_the_longer_branch(catalog):
    saved = played(catalog, BUTTONS, press("sw0"), press("sw1"), press("sw2"))
    other = grow(saved.run, saved.head.back_at(1), press("sw4"))
    pairs = paired_steps(saved.head, other)
    assert outline(pairs) == [(1, True, True, True), (2, False, True, True), (3, False, True, False)]
    assert [pair.difference for pair in pairs] == [None] * 3
    assert unlike_objects(pairs[1].left.scene, pairs[1].right.scene) == ["sw1", "sw4"]


@pytest.mark.parametrize(
    ("edit", "step", "field"),
    [
        (("        return 1", "        return 0"), 2, "the log verdict in stage 2"),
        (("max_tool_calls = 2", "max_tool_calls = 3"), 0, "the limit of stage 2"),
    ],
)
def test_one_move_on_two_versions_names_what_it_gave(tmp_path, edit, step, field):
    data, edited = dumped(played(authored(tmp_path), MINE, *AUTHORED_MOVES)), authored(tmp_path, *edit)
    saved = load_run(data, edited)
    first = next(pair for pair in paired_steps(saved.head, carry_on(saved, replay(saved, edited))) if not pair.shared)
    assert (first.depth, first.difference.field) == (step, field)


def test_an_item_that_is_elsewhere_is_unlike(catalog):
    head = played(catalog, Source(preset="color_sorting.QuestionWhileSorting"), take("red")).head
    assert unlike_objects(head.parent.scene, head.scene) == ["red_cube_1"]


@pytest.mark.parametrize(("shift", "unlike"), [(0.001, 0), (0.1, 1)])
def test_an_item_at_another_spot_of_the_same_place_is_unlike(catalog, shift, unlike):
    scene = played(catalog, Source(preset="color_sorting.QuestionWhileSorting")).head.scene
    first, *rest = scene.items
    x, y, z = first.position
    shifted = scene.but(items=(first.but(position=(x + shift, y, z)), *rest))
    assert len(unlike_objects(scene, shifted)) == unlike
