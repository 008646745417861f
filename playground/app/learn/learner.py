"""One tab's way through the lessons. No Streamlit."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from playground.app.learn.session import LessonSession
from playground.app.services import Services
from playground.lessons import Lesson, LessonProgress
from playground.runs import StoreError


@dataclass
class Learner:
    services: Services
    last_lesson: str | None = None
    asked_for: str | None = None
    """The lesson that an address named, until another is chosen. There may be no such lesson."""
    problem: StoreError | None = None
    """Why progress could not be saved. It then lasts as long as the tab."""
    _progress: dict[str, LessonProgress] = field(default_factory=dict)
    _sessions: dict[str, LessonSession] = field(default_factory=dict)

    def catch_up(self) -> None:
        """Take in what was done earlier, or in another tab."""
        if self.problem is None:
            with suppress(StoreError):
                self._progress.update(LessonProgress.of_all(self.services.store))

    def go_to(self, lesson_id: str) -> None:
        self.last_lesson, self.asked_for = lesson_id, None

    def progress(self, lesson_id: str) -> LessonProgress:
        return self._progress.get(lesson_id, LessonProgress())

    def unfinished(self, lesson_ids: Iterable[str]) -> list[str]:
        return [id for id in lesson_ids if not self.progress(id).finished]

    def lesson_session(self, lesson: Lesson) -> LessonSession:
        if lesson.id not in self._sessions or self._sessions[lesson.id].lesson != lesson:
            self._sessions[lesson.id] = LessonSession(self.services, lesson)
        return self._sessions[lesson.id]

    def keep(self, lesson: Lesson, progress: LessonProgress) -> None:
        if progress != self.progress(lesson.id):
            self._progress[lesson.id] = progress
            try:
                progress.save(self.services.store, lesson)
            except StoreError as error:
                self.problem = error

    def begin_again(self, lesson: Lesson) -> None:
        self.keep(lesson, LessonProgress())
        self._sessions.pop(lesson.id, None)
