"""Small tasks, and a short way to play them in the ideal world."""

from playground.scenarios.color_sorting import SORTING, SortByColorStage, SortCubes
from playground.scenarios.press_button import BUTTONS, PressSequence

from playground import BaseTask, InitializationParameters
from playground.engine.moves import Call, Inject, Reply
from playground.engine.run import Run
from playground.engine.step import start
from playground.engine.turn import events_of
from playground.play.dialogue import PlaySession
from playground.world.ideal import IDEAL

ONE_EACH = {"red_tray": {"red": 1}, "blue_tray": {"blue": 1}}
TWO_EACH = {"red_tray": {"red": 2}, "blue_tray": {"blue": 2}}
LOOK = Call(name="get_object_state")


def take(cube):
    return Call(name="take", arguments={"name": cube if "cube" in cube else f"{cube}_cube_1"})


def put(target):
    return Call(name="put", arguments={"target": target if target == "table" else f"{target}_tray"})


def move(cube, target):
    return take(cube), put(target)


def press(button):
    return Call(name="press_button", arguments={"id": button})


def say(text):
    return Reply(text=text)


def sort(n, instruction="none", assignment=ONE_EACH, **more):
    return SortByColorStage(n, assignment, instruction, **more)


def injection(what, *parts, **more):
    return Inject(what=what, text=what, specs=tuple(part.to_spec() for part in parts), **more)


def task_of(environment, stages, tools=None, **scene):
    task = BaseTask()
    task.environment, task.stages, task.Tools_cls, task.free_play = environment, list(stages), tools, not stages
    task.initialization_parameters = InitializationParameters(scene)
    return task


class Game(PlaySession):
    """A session that tells its state in a few words."""

    @classmethod
    def of(cls, task, seed=0, faults=False, skills=(), world=IDEAL):
        run = Run.starting_with(start(task, seed, faults=faults, skills=[SortCubes, PressSequence, *skills]))
        return cls(run, run.root, world)

    def play(self, *moves):
        for each in moves:
            self.make(each)
        return self

    def finish(self):
        for _ in range(500):
            if self.board.active:
                self.follow(self.autopilot)
        return self

    @property
    def board(self):
        return self.head.board

    @property
    def outcome(self):
        return self.board.outcome

    @property
    def objects(self):
        return self.head.scene.objects

    def column(self, name):
        return [getattr(row, name) for row in self.board.stages]

    def last(self, kind):
        """The last step's events of one kind."""
        return events_of(kind, self.head.events)

    def all(self, kind):
        return [event for node in self.head.path() for event in events_of(kind, node.events)]


def cubes(*stages, composition=None, tools=None, **options):
    composition = {"table": {"red": 1, "blue": 1}} if composition is None else composition
    return Game.of(task_of(SORTING, stages, tools, composition=composition), **options)


def four_cubes(**options):
    stages = [sort(1, "Sort.", TWO_EACH), *(sort(n, "none", TWO_EACH, last=n == 4) for n in (2, 3, 4))]
    return cubes(*stages, composition={"table": {"red": 2, "blue": 2}}, **options)


def buttons(*stages, tools=None, **options):
    return Game.of(task_of(BUTTONS, stages, tools), **options)
