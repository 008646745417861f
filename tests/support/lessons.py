"""Doing the lessons' exercises as a learner would: by moves, and by editing a folder."""

from playground.catalog import Source
from playground.catalog.scaffold import scaffold
from playground.engine.moves import Control, Reply, Ruling
from playground.engine.run import Run
from playground.engine.syntax import looks_like_call, parse_call
from playground.play.session import Session
from playground.world.ideal import IDEAL

EDITS = {
    "reusable": {
        "goals": [('[Pressed("sw0"), Pressed("sw1")]', "[Pressed(button) for button in buttons]")],
        "budget": [
            (
                "        super().__init__(",
                "        self.target_tool_calls = len(buttons)\n"
                "        self.max_tool_calls = len(buttons) + 1\n"
                "        super().__init__(",
            )
        ],
        "instances": [("PressInOrder.buttons =", "self.buttons =")],
        "saved": [("self.instruction}", 'self.instruction, "buttons": self.buttons}')],
    },
    "mend": {
        "budget": [("target_tool_calls=2, max_tool_calls=3", "target_tool_calls=4, max_tool_calls=6")],
        "reset": [(", reset_at_end=True", "")],
        "flag": [(", answer_after=True", ""), ('[Pressed("sw1")]', '[Pressed("sw1")], answer_after=True')],
    },
    "your-own": {
        "continues": [('tray."),\n', 'tray."),\n            GoalStage([At("yellow_cube_1", "yellow_tray")]),\n')],
        "reports": [('"yellow_tray")]),', '"yellow_tray")], answer_after=True),')],
        "asks": [
            ("import At,", "import AskingBaseStage, At,"),
            ("True),\n", 'True),\n            AskingBaseStage("How many trays are there?", "2"),\n'),
        ],
    },
    "own-object": {
        "declared": [
            ('"kinds": {', '"kinds": {"egg": {"shape": "sphere", "size": [0.04, 0.04, 0.04]},'),
            ('"items": {', '"items": {"treasure": {"kind": "egg"},'),
        ],
        "dirty": [("0.04]}", '0.04], "states": {"dirty": True}}')],
        "goal": [
            ("import At,", "import HasState, At,"),
            ('At("red_mug",', 'HasState("treasure", "dirty", False), At("treasure",'),
        ],
    },
}
"""For each Python lesson and task, the replacements that do it."""


def new_folder(catalog, parent, lesson, name=None):
    folder = parent / (name or lesson.folder)
    scaffold(catalog, folder.name, lesson.id).write(folder)
    catalog.refresh()
    return folder


def edit(folder, replacements):
    file = next(file for file in (folder / "stages.py", folder / "presets.py") if file.exists())
    text = file.read_text()
    for old, new in replacements:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    file.write_text(text)


def play(catalog, preset, script, world=IDEAL, by="person"):
    """The last step of moves that are separated by semicolons. A skill runs on, as it does on the page."""
    run = Run.starting_with(catalog.start(Source(preset=preset)))
    session = Session(run, run.root, world)
    for line in script.split("; "):
        word, _, rest = line.partition(" ")
        if looks_like_call(line):
            move = parse_call(line, session.state.setup)
        else:
            move = Reply(text=rest) if word == "say" else Ruling(verdict=rest) if rest else Control(action=word)
        session.make(move, by)
        while session.state.running:
            session.make(Control(action="next"), "robot")
    return session.head
