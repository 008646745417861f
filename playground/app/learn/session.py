"""One tab's work on one lesson: its scenes, the learner's folder, and how each task stands. No Streamlit."""

from dataclasses import dataclass, field

from playground.app.controller import PlayController
from playground.app.replaying import follow_edits
from playground.app.services import Services
from playground.catalog import Scenario, Source
from playground.contract.errors import ScenarioError
from playground.lessons import Lesson, Mark, Task, check_branch, check_folder, folders_for


@dataclass
class LessonSession:
    services: Services
    lesson: Lesson
    chosen_folder: str | None = None
    _chosen_scene: tuple[str | None, str | None] = (None, None)
    """The learner's choice, and the scene of the task at which it was made. It lapses once that task is done."""
    _controllers: dict[str, PlayController] = field(default_factory=dict)
    _tried: tuple[Scenario | None, dict[str, Mark]] = (None, {})
    """The version of the folder that was last put on trial, and its marks."""

    @property
    def folders(self) -> list[Scenario]:
        return folders_for(self.services.catalog, self.lesson)

    @property
    def folder(self) -> Scenario | None:
        folders = self.folders
        return next((each for each in folders if each.id == self.chosen_folder), folders[0] if folders else None)

    @property
    def scenes(self) -> list[str]:
        """The learner's presets, once there are any, and until then the lesson's."""
        folder = self.folder
        return (
            [preset.ref for preset in folder.presets.values()] if folder and folder.presets else [*self.lesson.scenes]
        )

    @property
    def source(self) -> Source:
        scenes = self.scenes
        (chosen, made_at), in_hand = self._chosen_scene, self._scene_of_task_in_hand()
        wishes = [chosen if made_at == in_hand else None, in_hand, scenes[0]]
        return Source(preset=next(scene for scene in wishes if scene in scenes))

    def title_of(self, scene: str) -> str:
        preset = self.services.catalog.presets.get(scene)
        return preset.title if preset else scene

    def choose_scene(self, scene: str | None) -> None:
        self._chosen_scene = (scene, self._scene_of_task_in_hand())

    def _scene_of_task_in_hand(self) -> str | None:
        """The preset that the first unfinished task on the folder is about, or the last such task."""
        if (folder := self.folder) is None:
            return None
        marks = self._trials(folder)
        about = [(task.trials[0].preset, marks[task.id].done) for task in self.lesson.tasks if task.trials]
        preset = next((preset for preset, done in about if not done), about[-1][0] if about else None)
        return preset and f"{folder.id}.{preset}"

    def controller(self) -> PlayController:
        """The run in the chosen scene, on today's code. Raises ScenarioError if that scene cannot start."""
        source = self.source
        controller = self._controllers.get(scene := source.preset or "")
        if controller and controller.catalog_version != self.services.catalog.version:
            if len(controller.saved.run.nodes) > 1:
                follow_edits(controller)
            else:
                controller = None
        self._controllers[scene] = controller = controller or PlayController.starting(self.services, source)
        return controller

    def new_run(self) -> None:
        self._controllers.pop(self.source.preset or "", None)

    def marks(self) -> dict[str, Mark]:
        """By task. It leaves out those that there is nothing to check against yet."""
        folder = self.folder
        if self.lesson.folder and not (folder and (folder.presets or folder.error)):
            return {}
        marks = dict(self._trials(folder)) if folder else {}
        if folder and not folder.presets:
            return marks
        try:
            controller = self.controller()
        except ScenarioError:
            return marks
        return marks | {
            task.id: check_branch(task, controller.shown)
            for task in self.lesson.tasks
            if task.moments and self.is_here(task)
        }

    def is_here(self, task: Task) -> bool:
        """Whether the task can be done in the chosen scene."""
        return task.scene in (None, self.source.preset)

    def _trials(self, folder: Scenario) -> dict[str, Mark]:
        if self._tried[0] is not folder:
            tasks = [task for task in self.lesson.tasks if task.trials]
            self._tried = (folder, {task.id: check_folder(task, self.services.catalog, folder) for task in tasks})
        return self._tried[1]
