"""Random talk and random play, against meanings that are written out here and owe nothing to the grammar."""

from contextlib import suppress
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from playground.agents.agent import AgentError
from playground.app.author import starts
from playground.catalog import Source
from playground.engine.events import Called, Injected, Said, StageEnded
from playground.engine.moves import Call, Inject, Withdraw
from playground.engine.turn import RefusedError, events_of
from playground.runs import dump_run
from playground.runs.reopening import reopen
from playground.runs.replaying import as_recorded
from playground.solver import calls_offered
from tests.support.playing import buttons, cubes, say
from tests.support.talking import CATALOG, DEMO, go_on, preset, previewed

pytestmark = pytest.mark.slow

SEEDS = range(15)
COLORS = ("red", "blue")
PLACES = {"red_tray": "the red tray", "blue_tray": "the blue tray", "table": "the table"}


def of(color, objects):
    return [name for name in objects if name.startswith(color)]


def random_request(rng):
    color, other = rng.sample(COLORS, 2)
    place, tray = rng.choice(list(PLACES)), f"{rng.choice(COLORS)}_tray"
    to = PLACES[place]
    return rng.choice(
        [
            (f"move all the {color} cubes to {to}", lambda now: {now[name] for name in of(color, now)} == {place}),
            (f"empty {PLACES[tray]}", lambda now: tray not in now.values()),
            (f"move a {color} cube to {to}", lambda now: place in [now[name] for name in of(color, now)]),
            ("sort the cubes", lambda now: all(now[name] == f"{c}_tray" for c in COLORS for name in of(c, now))),
            (
                f"move all the {color} cubes to {to}, then all the {other} cubes to {PLACES[tray]}",
                lambda now: all(now[name] == (place if name in of(color, now) else tray) for name in now),
            ),
        ]
    )


def surprise(game):
    """A person begins a sorting stage with another cube than the solver would, which outdates queued requests."""
    row, away = game.board.active, [name for name, where in game.objects.items() if not where.startswith(name[:3])]
    free = not (game.state.work or game.state.hidden or game.head.scene.held)
    if row and free and away and (row.origin, row.kind, row.calls) == ("authored", "action", 0):
        game.make(Call(name="take", arguments={"name": away[-1]}))


@cache
def talk_at_random(seed):
    """A run, and what each line that was typed asks of the scene."""
    rng = Random(seed)
    game = preset(DEMO) if seed % 2 else cubes(composition={"table": {"red": 2, "blue": 1}, "red_tray": {"blue": 1}})
    game.driver.play()
    meanings = {}
    for _ in range(6):
        line, holds = random_request(rng)
        line = rng.choice(["", "", "then ", "after that, ", "actually, "]) + line
        meanings[line] = holds
        game.hear(rng.choice([line, line, line, "never mind", "cancel that"]))
        surprise(game)
        go_on(game, rng.choice([0, 0, 1, 2, 3, 5, 9]))
    game.driver.play()
    return go_on(game), meanings


@pytest.mark.parametrize("seed", SEEDS)
def test_a_request_that_is_reported_done_holds_and_a_withdrawn_one_moves_nothing_more(seed):
    game, meanings = talk_at_random(seed)
    assert game.outcome != "failed" and game.board.active is None
    texts, withdrawn, last_served = {}, set(), None
    for node in game.head.path():
        texts |= {event.injection: event.text for event in events_of(Injected, node.events)}
        rows = {row.id: row for row in (*(node.parent.board.stages if node.parent else ()), *node.board.stages)}
        assert not any(rows[call.stage].request in withdrawn for call in events_of(Called, node.events) if call.stage)
        assert all(call.stage is not None for call in events_of(Called, node.events))
        if isinstance(node.move, Withdraw):
            withdrawn.add(node.move.injection)
        for ended in events_of(StageEnded, node.events):
            row = rows[ended.stage]
            own = [each for each in node.board.stages if each.request == row.request and each.origin == "injected"]
            if row.origin != "completion" and ended.status == "passed":
                last_served = row.request
            if row.origin == "injected" and own and row.id == own[-1].id and ended.status == "passed":
                assert meanings[texts[row.request]](node.scene.objects), texts[row.request]
        if any(said.text == "Done." for said in events_of(Said, node.events)):
            sorted_all = all(where.startswith(name[:3]) for name, where in node.scene.objects.items())
            assert sorted_all if last_served is None else meanings[texts[last_served]](node.scene.objects)
            assert last_served not in withdrawn


def test_random_talk_reaches_rereadings_withdrawals_and_changes():
    made = [node.move for seed in SEEDS for node in talk_at_random(seed)[0].head.path()]
    assert any(isinstance(move, Inject) and move.revises is not None for move in made)
    assert any(isinstance(move, Inject) and move.what == "change" for move in made)
    assert any(isinstance(move, Withdraw) for move in made)


def moved(history):
    """The cubes in the order that they were picked up."""
    return [name for then, now in pairwise(history) for name in now if now[name] == "gripper" != then[name]]


def mostly_right_move(game, rng):
    if rng.random() > 0.3:
        with suppress(AgentError):
            return game.autopilot.next_move(game.state)
    return rng.choice(calls_offered(game.state)[0])


OBEDIENCE = {
    "move every cube except the blue one to the red tray": lambda history, _: (
        "blue_cube_1" not in moved(history) and list(history[-1].values()).count("red_tray") == 2
    ),
    "put red_cube_1 in the red tray, then the blue cube in the blue tray": lambda history, _: (
        moved(history) == sorted(moved(history), reverse=True)
        and "red_cube_2" not in moved(history)
        and (history[-1]["red_cube_1"], history[-1]["blue_cube_1"]) == ("red_tray", "blue_tray")
    ),
    "put a red cube and the blue cube in the blue tray": lambda history, _: (
        sorted(history[-1].values()) == ["blue_tray", "blue_tray", "table"] and history[-1]["blue_cube_1"] != "table"
    ),
    "press sw0 and then sw1": lambda _, pressed: pressed == ["sw0", "sw1"],
    "press sw2 twice, then sw0": lambda _, pressed: pressed == ["sw2", "sw2", "sw0"],
}


@pytest.mark.parametrize("line", OBEDIENCE)
def test_no_disobedient_run_of_a_requests_stages_succeeds(line):
    game = buttons() if "press" in line else cubes(composition={"table": {"red": 2, "blue": 1}})
    game.inject(previewed(game, line))
    start, rng, outcomes = game.head, Random(line), []
    for _ in range(40):
        game.go_to(start)
        with suppress(RefusedError):
            while game.board.active and game.board.active.kind == "action":
                game.make(mostly_right_move(game, rng))
            game.play(say("Done."))
        path = game.head.path()
        pressed = [call.call.arguments.get("id") for call in game.all(Called) if call.ok]
        obeyed = OBEDIENCE[line]([node.scene.objects for node in path], pressed)
        assert obeyed or game.outcome != "succeeded", [str(node.move) for node in path]
        outcomes.append(game.outcome)
    assert outcomes.count("succeeded") >= 5 and outcomes.count("failed") >= 5


@pytest.mark.parametrize("seed", SEEDS[1::4])
def test_a_run_with_random_talk_reopens_whole_and_becomes_a_draft_of_the_stages_that_were_played(seed):
    game, source = talk_at_random(seed)[0], Source(preset=DEMO)
    stored = as_recorded(dump_run(source, game.run, game.head, "talk", ()))
    saved = reopen(stored, CATALOG)
    assert (saved.problem, saved.head.board) == (None, game.board)
    drafted = CATALOG.start(starts.from_run(CATALOG, saved).source).state.slots
    assert [slot.row.description for slot in drafted] == [
        row.description for row in game.board.stages if not row.left_out
    ]
