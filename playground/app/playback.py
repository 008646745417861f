"""The steps that the browser has still to play. Panels are drawn from `shown`, so they never run ahead of the arm."""

from collections.abc import Iterator, Sequence
from itertools import count

from playground.app.viewer import Change, Shot
from playground.engine.events import SceneChanged
from playground.engine.run import Node
from playground.engine.turn import events_of
from playground.world.primitives import Clip
from playground.world.scene import Scene

_numbers: Iterator[int] = count(1)
"""One numbering for all queues, since a tab keeps its viewer when it starts another run."""


class PlaybackQueue:
    def __init__(self, shown: Node) -> None:
        self.shown = shown
        self._queue: list[tuple[Shot, Node]] = []

    @property
    def shots(self) -> list[Shot]:
        return [shot for shot, _ in self._queue]

    @property
    def rolling(self) -> bool:
        return bool(self._queue)

    def add(self, node: Node, clips: Sequence[Clip]) -> bool:
        """Show a step once those before it have been shown. Returns whether it has anything to watch."""
        before = node.parent.scene if node.parent else node.scene
        events = events_of(SceneChanged, node.events) if node.parent else []
        changes = [Change(cause=event.cause, text=event.text, scene=event.scene) for event in events]
        driven = node.motions[-1].outcome.scene if node.motions else before
        watchable = bool(clips or changes) or _positions(driven) != _positions(node.scene)  # a tool may teleport things
        if watchable or self._queue:
            shot = Shot(
                number=next(_numbers), clips=clips, before=before, moved=node.moved, changes=changes, after=node.scene
            )
            self._queue.append((shot, node))
        else:
            self.shown = node
        return watchable

    def wait(self, seconds: float) -> None:
        """Let time pass with nothing moving. The browser reports its end as it does that of any shot."""
        scene = self.shown.scene
        shot = Shot(number=next(_numbers), before=scene, moved=scene, after=scene, hold=seconds)
        self._queue.append((shot, self.shown))

    def played_up_to(self, number: int) -> None:
        while self._queue and self._queue[0][0].number <= number:
            self.shown = self._queue.pop(0)[1]

    def cut_to(self, node: Node) -> None:
        self._queue.clear()
        self.shown = node


def _positions(scene: Scene) -> list[object]:
    return [thing.position for things in (scene.items, scene.places, scene.robots) for thing in things]
