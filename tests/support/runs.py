"""Saved runs for tests. `python -m tests.support.runs` writes the samples of the current format."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playground import DeliverCubes, GraspFailure
from playground.catalog import Catalog, Source
from playground.engine.moves import NEXT, RESUME, SUSPEND, Call, Inject, Reply
from playground.engine.run import Note, Remark, Run
from playground.runs import SavedRun, Store, database, dump_run, runfile
from playground.world.ideal import IDEAL
from playground.world.physics import PHYSICS

FIXTURES = Path(__file__).parent.parent / "runs" / "fixtures"

BUTTONS = Source(preset="press_button.ButtonSequence")
QUESTION = Source(preset="color_sorting.QuestionWhileSorting", seed=3)

AUTHORED = """
from playground import AskingBaseStage, BaseGoal, BaseTask, BaseTaskStage, StageInput, UserInstruction


class Down(BaseGoal):
    def __init__(self, button):
        self.button = button

    def verify(self, scene):
        return int(scene.button(self.button).pressed)


class Press(BaseTaskStage):
    target_tool_calls = 1
    max_tool_calls = 2

    def __init__(self, button):
        super().__init__([Down(button)], "Have it down.", StageInput(UserInstruction(f"Press {button}."), False))

    def verif_log_completion(self, stage_log, full_log):
        return 1


class Task(BaseTask):
    environment = "press_button"

    def __init__(self):
        super().__init__()
        self.stages = [AskingBaseStage("How many buttons?", "five"), Press("sw2")]
"""
MINE = Source(preset="mine.Task")


def press(button):
    return Call(name="press_button", arguments={"id": button})


ANSWER = Reply(text="Five.", verdict="pass")
AUTHORED_MOVES = (ANSWER, press("sw0"), press("sw2"))


def authored(folder, old="", new=""):
    """A catalog with an author's scenario in `folder`, after one edit to it."""
    assert old in AUTHORED
    (folder / "mine.py").write_text(AUTHORED.replace(old, new))
    return Catalog([folder / "mine.py"])


def grow(run, node, *moves, world=IDEAL):
    for move in moves:
        node, _ = run.grow(node, move, world)
    return node


def played(catalog, source, *moves, world=IDEAL):
    run = Run.starting_with(catalog.start(source))
    return SavedRun(source, run, grow(run, run.root, *moves, world=world), "A run")


def dumped(saved):
    return dump_run(saved.source, saved.run, saved.head, saved.name)


def shown(node):
    """All of a step that is plain data."""
    return node.move, node.note, node.events, node.motions, node.scene, node.board, node.depth


def sample(catalog):
    """In physics: a skill, a question that holds it, injections, and a second branch that fails."""
    saved = played(catalog, QUESTION, Call(name="sort_cubes"), NEXT, NEXT, NEXT, NEXT, world=PHYSICS)
    run, held = saved.run, saved.head
    grow(run, held, SUSPEND, Reply(text="Seven.", verdict="fail", reason="There are two."))
    note = Note(by="an agent", remarks=(Remark(speaker="user", text="Take your time."),), agent={"memory": {"n": 2}})
    head, _ = run.grow(held, Reply(text="Two cubes are on the table.", verdict="pass"), PHYSICS, note)
    delivery = Inject(what="event", text="A cube arrives.", specs=(DeliverCubes({"red": 1}).to_spec(),))
    fault = Inject(what="fault", text="A cube sticks.", specs=(GraspFailure(["red_cube_3"]).to_spec(),))
    head = grow(run, head, delivery, fault, RESUME, NEXT, NEXT, NEXT, world=PHYSICS)
    head = grow(run, head, Reply(text="The cubes are sorted."))
    return SavedRun(QUESTION, run, head, "A question while sorting")


def write_samples():
    catalog = Catalog()
    saved, specs = sample(catalog), catalog.specs(QUESTION)
    data = dump_run(saved.source, saved.run, saved.head, saved.name, specs)
    (FIXTURES / f"run-{runfile.FORMAT}.json").write_bytes(data)
    with TemporaryDirectory() as folder:
        store = Store(Path(folder))
        store.create(saved.source, saved.run, saved.name, specs=specs).save(saved.head)
        store.put_document("draft", "first", {"name": "Two cubes"})
        (FIXTURES / f"store-{database.FORMAT}.sqlite").write_bytes(store.path.read_bytes())


if __name__ == "__main__":
    write_samples()
