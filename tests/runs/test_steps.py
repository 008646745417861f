from contextlib import suppress
from random import Random

import pytest

from playground import DeliverCubes, Masking
from playground.catalog import Catalog, Source
from playground.contract.errors import ScenarioError
from playground.engine import moves
from playground.engine.turn import RefusedError
from playground.runs import conversation, load_run, replay
from tests.support.runs import dumped, grow, played, press, shown

PRESETS = [ref for ref, preset in Catalog().presets.items() if preset.scenario in ("color_sorting", "press_button")]
QUESTION = {"type": "AskingBaseStage", "arguments": {"question": "Ready?", "answer": "yes"}}


def possible_moves(node):
    yield from (moves.NEXT, moves.PASS, moves.RESUME, moves.CANCEL, moves.SUSPEND, moves.SKIP, moves.GO_ON)
    yield from (moves.Call(name="sort_cubes"), moves.Reply(text="Yes.", verdict="pass"), moves.Reply(text="Well."))
    yield from (moves.Call(name="take", arguments={"name": cube.name}) for cube in node.scene.cubes[:2])
    yield from (moves.Call(name="put", arguments={"target": place}) for place in node.scene.locations)
    yield from (press(button.name) for button in node.scene.buttons)
    yield from (moves.Withdraw(injection=row.id) for row in node.board.queued)
    yield moves.Ruling(verdict="pass")
    yield moves.Inject(what="question", text="Ready?", specs=(QUESTION,))
    yield moves.Inject(what="event", text="A cube arrives.", specs=(DeliverCubes({"red": 1}).to_spec(),))
    yield moves.Inject(what="fault", text="Cubes hide.", specs=(Masking().to_spec(),))


@pytest.mark.parametrize("preset", PRESETS)
def test_any_run_comes_back_from_its_file_as_it_was(catalog, preset):
    rng, saved = Random(preset), played(catalog, Source(preset=preset, seed=1, faults=True))
    for _ in range(120):
        node = rng.choice(saved.run.nodes[-3:])
        with suppress(RefusedError, ScenarioError):
            grow(saved.run, node, rng.choice(list(possible_moves(node))))
    assert len(saved.run.nodes) > 5
    again = load_run(dumped(saved), catalog)
    assert again.problem is None and replay(again, catalog).matches
    assert list(map(shown, again.run.nodes)) == list(map(shown, saved.run.nodes))
    assert not any("None" in line.text for line in conversation(again.run.nodes))
