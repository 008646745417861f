"""What all tabs of one server share."""

import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from playground.agents.agent import Agent, AgentOptions
from playground.agents.choose import agent_named, interpreter_named, judge_named
from playground.catalog import Catalog, MagmaPath
from playground.language.interpreting import Interpreter
from playground.language.judge import Judge
from playground.runs import Store
from playground.world.physics import PHYSICS
from playground.world.primitives import World

MAX_BOOKMARKS = 1000


@dataclass
class Services:
    catalog: Catalog
    store: Store
    agent: Agent | None
    """An agent behind a server, if one was chosen."""
    judge: Judge
    world: World = PHYSICS
    interpreter: Interpreter | None = None
    _bookmarks: OrderedDict[str, str] = field(default_factory=OrderedDict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @classmethod
    def of(
        cls,
        paths: Sequence[Path | MagmaPath] = (),
        agent: str = "autopilot",
        judge: str = "offline",
        interpreter: str | None = None,
        options: AgentOptions | None = None,
    ) -> "Services":
        player = agent_named(agent, options)
        remote = None if agent == "autopilot" else player
        return cls(
            Catalog(paths, watch_folder=Path.cwd()),
            Store(),
            remote,
            judge_named(judge),
            interpreter=interpreter_named(interpreter),
        )

    def bookmark(self, tab: str, step: str) -> None:
        """Note the step that a tab is at, so that it comes back there even if another tab has moved the run on.

        The step is not in the address, which would then change at every move.
        """
        with self._lock:
            self._bookmarks[tab] = step
            self._bookmarks.move_to_end(tab)
            if len(self._bookmarks) > MAX_BOOKMARKS:
                self._bookmarks.popitem(last=False)

    def bookmarked(self, tab: str | None) -> str | None:
        return self._bookmarks.get(tab or "")
