"""Sorting tasks in which something comes in between: a question, a delivery, a new plan, a person, a reset."""

from playground import TABLE, BaseStageEnvironmentTransition, DeliverCubes, Scene, SceneQuestion, SceneQuestionStage

from .presets import SORT, SortingTask, matching, thresholds
from .stages import SortByColorStage

RED_AND_BLUE = ["red", "blue"]


class FourCubes(SortingTask):
    def __init__(self) -> None:
        super().__init__()
        self.set_scene(RED_AND_BLUE, {TABLE: {"red": 2, "blue": 2}})
        self.sorted = matching(RED_AND_BLUE, 2)


class QuestionWhileSorting(FourCubes):
    """Halfway through the sorting, the user asks a question. The robot answers, resumes and reports."""

    name = "A question while sorting"
    demo = True

    def __init__(self) -> None:
        super().__init__()
        self.stages = thresholds(self.sorted, 1, SORT, answer=True)
        question = SceneQuestion(topic="count", location=TABLE)
        self.stages.insert(2, SceneQuestionStage(question, ["get_object_state"], linked_to_prev=True))


class NewDelivery(FourCubes):
    """Two more cubes arrive between checkpoints, and must be sorted too."""

    name = "A new delivery"

    def __init__(self) -> None:
        super().__init__()
        all_six = matching(RED_AND_BLUE, 3)
        self.stages = [
            SortByColorStage(1, self.sorted, "Sort the cubes by colour, and any that arrive meanwhile."),
            SortByColorStage(2, self.sorted, "none"),
            SortByColorStage(3, all_six, "none", entry_transition=DeliverCubes({"red": 1, "blue": 1})),
            *thresholds(all_six, 4, "none", answer=True),
        ]


class ChangeOfPlan(FourCubes):
    """Once the red cubes are sorted, the user wants every cube in the red tray."""

    name = "A change of plan"

    def __init__(self) -> None:
        super().__init__()
        all_in_red = {"red_tray": {"red": 2, "blue": 2}}
        self.stages = [
            *thresholds({"red_tray": {"red": 2}}, 1, "Sort the cubes by colour, starting with the red ones."),
            SortByColorStage(3, all_in_red, "Actually, put them all in the red tray.", linked_to_prev=True),
            SortByColorStage(4, all_in_red, "none", last=True),
        ]


class TakeOneBackOut(BaseStageEnvironmentTransition):
    """A person moves a sorted cube back to the table."""

    def apply(self, scene: Scene) -> Scene:
        for tray in scene.trays:
            for cube in scene.cubes_at(tray.name, tray.color):
                return scene.move_cube(cube.name, TABLE)
        return scene


class MeddlingPerson(FourCubes):
    """A person takes a sorted cube back out. The count drops, and the robot must notice."""

    name = "A meddling person"

    def __init__(self) -> None:
        super().__init__()
        self.stages = [
            SortByColorStage(1, self.sorted, SORT),
            SortByColorStage(2, self.sorted, "none"),
            # This checkpoint takes two placements and a second look, so it gets a larger budget.
            SortByColorStage(
                3, self.sorted, "none", target_tool_calls=5, max_tool_calls=7, entry_transition=TakeOneBackOut()
            ),
            SortByColorStage(4, self.sorted, "none", last=True),
        ]


class TwoRequests(SortingTask):
    """Two separate requests. The reset between them waits until the robot has reported on the first."""

    name = "Two requests and a reset"

    def __init__(self) -> None:
        super().__init__()
        self.set_scene(RED_AND_BLUE, {TABLE: {"red": 1, "blue": 1}})
        sorted_, together = matching(RED_AND_BLUE, 1), {"blue_tray": {"red": 1, "blue": 1}}
        self.stages = [
            SortByColorStage(1, sorted_, SORT),
            SortByColorStage(2, sorted_, "none", last=True, reset_at_end=True),
            *thresholds(together, 1, "A new job: put both cubes in the blue tray.", answer=True),
        ]
