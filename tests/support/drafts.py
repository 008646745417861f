"""Small scenarios for the solver's and the checker's tests, loaded as an author's file is."""

from textwrap import dedent

from playground.catalog import Catalog

HEADER = '''
from playground import *
from playground.scenarios.color_sorting import CountCubes, InstanceTools, SortByColorStage

RED, BLUE = At("red_cube_1", "red_tray"), At("blue_cube_1", "blue_tray")


def sorted_(each):
    return {"red_tray": {"red": each}, "blue_tray": {"blue": each}}


def stage(*goals, say="Go.", target=2, limit=None, **more):
    return GoalStage(list(goals), say, target_tool_calls=target, max_tool_calls=limit, **more)


def then(*goals, **more):
    return stage(*goals, say=None, **more)


class Up(BaseGoal):
    """A button is still up."""

    def __init__(self, button):
        self.button = button

    def verify(self, scene):
        return int(not scene.button(self.button).pressed)


class Logged(BaseTaskStage):
    def __init__(self, goals=(), say="Go.", budget=4):
        self.say, self.target_tool_calls, self.max_tool_calls = say, budget, budget
        said = UserInstruction(say) if say else EmptyInstruction()
        super().__init__(list(goals), "A stage with a log verifier.", StageInput(said, False))

    def __init_subclass__(cls):
        super().__init_subclass__()
        cls._to_spec_arguments = lambda self: {"goals": self.goals, "say": self.say, "budget": self.max_tool_calls}
'''
TASK = """
class Draft(BaseTask):
    environment = "{environment}"
    Tools_cls = {tools}

    def __init__(self):
        super().__init__()
        self.initialization_parameters = InitializationParameters({scene})
        self.stages = [{stages}]
"""


def write_draft(folder, stages, code="", *, each=1, buttons=False, tools=None, scene=None):
    """A file with one preset: `stages` in a declared `scene`, on the button table, or with `each` cubes a colour."""
    environment = "tabletop" if scene else "press_button" if buttons else "color_sorting"
    scene = scene or ({} if buttons else {"composition": {"table": {"red": each, "blue": each}}})
    task = TASK.format(environment=environment, tools=tools, scene=scene, stages=stages)
    file = folder / f"draft_{len(list(folder.glob('draft_*.py')))}.py"
    file.write_text(HEADER + dedent(code) + task)
    return file


def draft(folder, stages, code="", **options):
    """The catalog and the source of such a file."""
    catalog = Catalog()
    return catalog, catalog.resolve(f"{write_draft(folder, stages, code, **options)}:Draft")
