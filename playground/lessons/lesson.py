"""What a lesson is made of. Its prose is Markdown."""

from typing import Any, Literal, Self

from pydantic import Field, model_validator

from playground.lessons.patterns import Pattern
from playground.world.record import Record


class SourceReading(Record):
    """Source code that the lesson is about."""

    name: str = Field(pattern=r"^[\w.-]+:[\w.]+$")
    """`where:Class.method`. `where` is a scenario's id, or a module that is already loaded."""
    note: str = ""


class Moment(Pattern):
    """A step that the learner has to bring about."""

    hint: str
    """What to do, while this is the next moment that is missing."""
    by: Literal["person", "anyone"] = "person"


class Experiment(Record):
    """An experiment on the learner's scenario, in the ideal world."""

    hint: str
    """What to do if it goes wrong."""
    preset: str | None = None
    """The folder's first, if None."""
    arguments: dict[str, Any] = {}
    checker: bool = False
    """Whether the checker must find no error."""
    saved: bool = False
    """Whether the stages are first saved as specs and built again."""
    play: tuple[str, ...] = ()
    """Tool calls, `say TEXT` and `pass`. Every one must be accepted."""
    ends: Pattern = Pattern()
    """The last step."""


class Task(Record):
    """One line of an exercise's checklist."""

    id: str
    do: str
    learned: str
    """What there was to see. It is shown once the task is done."""
    scene: str | None = None
    """The only preset in which the moments count, if there is one."""
    moments: tuple[Moment, ...] = ()
    """They must come in this order, on one branch."""
    trials: tuple[Experiment, ...] = ()

    @model_validator(mode="after")
    def _is_checked_one_way(self) -> Self:
        if bool(self.moments) == bool(self.trials):
            raise ValueError("a task has either moments or trials")
        return self


class Lesson(Record):
    id: str
    """Also the name of its starter, if it has one."""
    title: str
    idea: str
    scenes: tuple[str, ...] = Field(min_length=1)
    """The presets to play. The learner's own take their place, once there is a folder."""
    sources: tuple[SourceReading, ...] = Field(min_length=1)
    tasks: tuple[Task, ...] = Field(min_length=1)
    folder: str | None = None
    """The name suggested for the learner's folder, if the exercise needs Python."""

    @property
    def command(self) -> str | None:
        return self.folder and f"playground new {self.folder} --from {self.id}"

    @model_validator(mode="after")
    def _has_what_its_tasks_need(self) -> Self:
        if len({task.id for task in self.tasks}) < len(self.tasks):
            raise ValueError("two tasks have the same id")
        for task in self.tasks:
            if task.trials and not self.folder:
                raise ValueError(f'the task "{task.id}" has trials, so the lesson needs a folder')
            if task.scene not in (None, *self.scenes):
                raise ValueError(f'the task "{task.id}" names a scene that is not among the lesson\'s')
        return self


class Mark(Record):
    """How a task stands."""

    done: bool = False
    hint: str = ""
    """The lesson's advice, in Markdown."""
    seen: str = ""
    """What the check saw, in plain text. It may quote the learner."""
