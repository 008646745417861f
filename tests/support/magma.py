"""Playing MAGMA's scenarios, and a small provider that uses every part of its contract."""

from functools import cache
from pathlib import Path

from playground.catalog import Catalog, MagmaPath, Source
from playground.engine.moves import PASS, Reply
from playground.engine.run import Run
from playground.engine.syntax import parse_calls
from playground.world.ideal import IDEAL
from tests.support.playing import Game

WORKSHOP = Path(__file__).parent / "workshop"


@cache
def magma_catalog():
    """Mark a test that uses it `magma`."""
    return Catalog([MagmaPath(WORKSHOP)])


class MagmaGame(Game):
    def type(self, *lines):
        """Make each typed call. A line of `agree` has replies accepted until the next action stage."""
        for line in lines:
            if self.board.hidden:
                self.make(PASS)
            while line == "agree" and self.board.active and self.board.active.kind != "action":
                self.make(Reply(text="Understood.", verdict="pass"))
            if line != "agree":
                self.make(parse_calls(line, self.state.setup))
        return self

    @property
    def task(self):
        return self.state.setup.task


def magma_game(ref, seed=0, faults=False, world=IDEAL, catalog=None, **arguments):
    """`ref` leaves out the leading "magma."."""
    source = Source(preset=f"magma.{ref}", arguments=arguments, seed=seed, faults=faults)
    run = Run.starting_with((catalog or magma_catalog()).start(source))
    return MagmaGame(run, run.root, world)
