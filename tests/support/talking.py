"""Typing to the robot as the user, with the page's part played in the ideal world."""

from playground.catalog import Catalog, Source
from playground.engine.moves import Control, Reply
from playground.engine.run import Run
from playground.language import Order
from playground.play.conversation import conversation
from playground.world.ideal import IDEAL
from tests.support.playing import Game, cubes

CATALOG = Catalog()
DEMO = "color_sorting.QuestionWhileSorting"


def preset(ref=None, **more):
    run = Run.starting_with(CATALOG.start(Source(preset=ref, **more)))
    return Game(run, run.root, IDEAL)


def free_play(**table):
    return cubes(composition={"table": table or {"red": 2, "blue": 1}})


def tabletop(**scene):
    return preset(scenario={"format": 2, "name": "t", "environment": "tabletop", "scene": scene, "free_play": True})


def go_on(game, most=400):
    """Let the robot make its own moves."""
    for _ in range(most):
        if (who := game.next_up()) is None:
            break
        if isinstance(who, Control | Reply):
            game.make(who, "robot")
        else:
            game.follow(who)
    return game


def told(game, *lines):
    """Each line waits for the robot to come to rest."""
    for line in lines:
        game.hear(line)
        go_on(game)
    return game


def typed(game, *lines):
    """The lines come at once, before the robot moves."""
    for line in lines:
        game.hear(line)
    return game


def moves(game, kind):
    return [node.move for node in game.head.path() if isinstance(node.move, kind)]


def answer(game):
    """The last thing that the robot said between moves."""
    remarks = [*(remark for node in game.head.path() for remark in node.note.remarks), *game.remarks]
    return [remark.text for remark in remarks if remark.speaker == "robot"][-1]


def lines_of(game, *speakers):
    return [line.text for line in conversation(game.head.path()) if line.speaker in speakers]


def previewed(game, line):
    return game.propose(Order(line=line)).preview


def at(game, location):
    return sorted(name for name, where in game.objects.items() if where == location)
