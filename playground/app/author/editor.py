"""One tab's draft, and all that the page does to it. Each change is saved at once."""

import threading
from collections.abc import Callable
from typing import Any

from playground.app.author.draft import Draft
from playground.app.author.edits import Data
from playground.app.author.review import Review, review
from playground.app.author.store import DraftStore
from playground.catalog import Catalog
from playground.contract.errors import ScenarioError
from playground.runs import Store
from playground.world.scene import Scene


class DraftEditor:
    def __init__(self, catalog: Catalog, store: Store) -> None:
        self.catalog, self.drafts = catalog, DraftStore(store)
        self.draft: Draft | None = None
        self.deleted: Draft | None = None
        """The draft that was last deleted, which can be brought back."""
        self.problem: Exception | None = None
        """Why the last action did nothing, or was not saved."""
        self.unsaved = False
        self._queue: list[Callable[[], object]] = []
        self._lock = threading.RLock()
        self._catalog_version = catalog.version
        self._reviewed: tuple[object, Review] | None = None
        self._last_scene: tuple[str, Scene] = ("", Scene())

    def start(self, make: Callable[..., Draft], *arguments: Any) -> None:
        """Take up the draft that `make` returns."""

        def take_up() -> None:
            self.draft = make(*arguments)

        self.do(take_up)

    def do(self, action: Callable[..., object], *arguments: Any, **options: Any) -> None:
        """Carry out an action, and save the draft. A refusal becomes `problem`."""
        with self._lock:
            self.problem = None
            try:
                action(*arguments, **options)
                if self.draft:
                    self.unsaved = True
                    self.drafts.save(self.draft)
                    self.unsaved = False
            except ScenarioError as error:
                self.problem = error

    def queue(self, action: Callable[[], object]) -> None:
        """For a button. What was typed just before the click may be reported just after it, and must come first."""
        self._queue.append(action)

    def close(self) -> None:
        if self.draft:
            self.drafts.save(self.draft)
        self.draft = None

    def delete(self, key: str) -> None:
        def remove() -> None:
            self.deleted = self.drafts.open(key)
            self.drafts.delete(key)

        self.do(remove)

    def restore(self) -> None:
        if deleted := self.deleted:
            self.do(self.drafts.save, deleted)
            self.deleted = deleted if self.problem else None

    def catch_up(self) -> None:
        """Do what is queued, and follow changes elsewhere: to authors' classes, and to this draft in another tab."""
        with self._lock:
            while self._queue:
                self.do(self._queue.pop(0))
            draft = self.draft
            if draft and self._catalog_version != self.catalog.version:
                self._catalog_version = self.catalog.version
                self.do(draft.reread)
            try:
                if draft and not self.unsaved and self.drafts.is_behind(draft):
                    self.draft = self.drafts.open(draft.key)
                    self.draft.past = [*draft.past, draft.version]
                    self.draft.choose(draft.chosen)
            except ScenarioError as error:
                self.problem = error

    def review(self, draft: Draft) -> Review:
        key = (draft.source, self.catalog.version)
        if self._reviewed is None or self._reviewed[0] != key:
            self._reviewed = (key, review(self.catalog, draft.source))
        return self._reviewed[1]

    def scene(self, draft: Draft) -> Scene:
        """The draft's starting scene, or while that cannot be laid out, the last one that could."""
        if scenes := self.review(draft).scenes:
            self._last_scene = (draft.key, scenes[0])
        key, scene = self._last_scene
        return scene if key == draft.key else Scene()

    def move(self, draft: Draft, data: Data) -> None:
        """Take the data that a drag gives, unless it spoils a scene that works."""
        tried = review(self.catalog, draft.source.but(scenario=data | {"stages": []}))
        if self.review(draft).scenes and not tried.scenes:
            raise ScenarioError(f"Not moved. {tried.problems[0].text}")
        draft.set((), data)
