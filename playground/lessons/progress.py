"""What the learner has done so far, as the store remembers it."""

from collections.abc import Mapping
from typing import Self

from pydantic import ValidationError

from playground.lessons.lesson import Lesson, Mark
from playground.runs import Store
from playground.runs.formats.documents import StoredLessonProgress
from playground.world.record import Record

_KIND = "lesson"


class LessonProgress(Record):
    done: tuple[str, ...] = ()
    """The ids of the tasks that are done."""
    finished: bool = False
    """Whether all of them ever were at once."""

    @classmethod
    def of_all(cls, store: Store) -> dict[str, Self]:
        """By lesson. What cannot be read counts as not begun."""
        found = {}
        for id, data in store.documents(_KIND).items():
            try:
                found[id] = StoredLessonProgress.read(data, cls)
            except ValidationError:
                continue
        return found

    def after(self, lesson: Lesson, marks: Mapping[str, Mark]) -> Self:
        """A played task stays done. A task on the learner's folder is done for as long as it holds."""

        def is_done(id: str, lasting: bool) -> bool:
            return marks[id].done or (lasting and id in self.done) if id in marks else id in self.done

        done = tuple(task.id for task in lesson.tasks if is_done(task.id, bool(task.moments)))
        return self.but(done=done, finished=self.finished or len(done) == len(lesson.tasks))

    def save(self, store: Store, lesson: Lesson) -> None:
        store.put_document(_KIND, lesson.id, StoredLessonProgress.write(self))
