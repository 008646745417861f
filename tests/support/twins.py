"""Scenarios that cannot be played as declared, each beside its mended twin."""

from dataclasses import dataclass, field

from playground.checks.checker import check, evidence
from tests.support.drafts import draft

BUTTONS = {"buttons": True}


@dataclass
class Twins:
    """`stages` and `code` hold a `§` where the two differ."""

    finding: str
    stage: int | None
    stages: str
    broken: str
    mended: str
    code: str = ""
    options: dict = field(default_factory=dict)
    also: tuple[str, ...] = ()
    """Other errors and warnings that the broken one deserves."""

    def load(self, folder, choice):
        return draft(folder, self.stages.replace("§", choice), self.code.replace("§", choice), **self.options)

    def shown(self, folder):
        """The broken one's finding, and the last step of the run that shows it."""
        catalog, source = self.load(folder, self.broken)
        finding = next(finding for finding in check(catalog, source).findings if finding.code == self.finding)
        return finding, evidence(catalog, source, finding)[1].state


def grave(report):
    return sorted((finding.code, finding.stage) for finding in report.findings if finding.severity != "note")


def verifier(body, extra=""):
    lines = "\n        ".join(body.split("; "))
    return (
        f"\n{extra}\nclass Mine(Logged):\n    def verif_log_completion(self, stage_log, full_log):\n        {lines}\n"
    )


UNSEEN = """
class SameTray(BaseGoal):
    def verify(self, scene):
        return int(scene.location_of("red_cube_1") == scene.location_of("blue_cube_1") != "table")

class RedFirst(Logged):
    def verif_log_completion(self, stage_log, full_log):
        taken = [entry.content for entry in stage_log if entry.function == "take"]
        return int(taken == ["red_cube_1", "blue_cube_1", "red_cube_1"][:§])
"""
EXACT_SPOT = """
class Settled(BaseGoal):
    def verify(self, scene):
        cube = scene.cube("red_cube_1")
        return int(cube.location == "red_tray" and §)
"""
CLASS_LIST = """
class Mine(Logged):
    seen = []

    def __init__(self, goals, say="Go.", budget=4):
        super().__init__(goals, say, budget)
        §

    def verif_log_completion(self, stage_log, full_log):
        self.seen.append(stage_log[-1].content if stage_log else None)
        return int(self.seen == ["sw1", "sw0"])
"""
DEFAULT_LIST = """
class Mine(Logged):
    def __init__(self, goals, say="Go.", budget=4, seen=[]):
        super().__init__(goals, say, budget)
        self.seen = §

    def verif_log_completion(self, stage_log, full_log):
        self.seen.append(len(stage_log))
        return int(bool(stage_log))
"""
COUNTED = """
class Mine(Logged):
    made = 0

    def __init__(self, goals, say="Go.", budget=4):
        super().__init__(goals, say, budget)
        §.made += 1
"""
FORGETFUL = """
class Mine(BaseTaskStage):
    target_tool_calls = 1

    def __init__(self, button="sw0"):
        self.button = button
        super().__init__([Pressed(button)], "Press it.", StageInput(UserInstruction("Go."), False))

    def §(self):
        return {"button": self.button}
"""
JAMMED = """
class Jam(BaseStageEnvironmentTransition):
    def apply(self, scene):
        return scene.move_cube(§, "table")
"""
SPILL = """
class Spill(BaseStageEnvironmentTransition):
    def apply(self, scene):
        for cube in scene.cubes:
            scene = scene.move_cube(cube.name, "table")
        return scene
"""
LOOSE_TOOLS = '''
class Tools(BaseToolsAPI):
    def push(self, name: §):
        """Press a button."""
        self.robot.press(name)
        return "Pressed."
'''
EDIT = '''
class Tools(BaseToolsAPI):
    def add_area(self, name: str):
        """Learn of an area."""
        if name in self.attributes.get("areas", ()):
            raise ToolError(f"{name} is known already.")
        return ToolResult("Added.", log=Log(("areas", name), action="ADD"))

class Adds(Logged):
    def __init__(self, goals=(), say="Add dock_2.", budget=1):
        super().__init__(goals, say, budget)
        self.global_parameters.additive_stage = True

    def verif_log_completion(self, stage_log, full_log):
        return 1 if stage_log[-1].content == ("areas", "dock_2") else -1

def knowing(task, *areas):
    task.situation_init = SituationInit({"areas": list(areas)})
    return Adds()
'''
ASK = 'AskingBaseStage("How many trays?", "Two", linked_to_prev=True, §)'
SIX = 'SortByColorStage(1, sorted_(3), "Go."), SortByColorStage(2, sorted_(3), "none")'
SW0, SW1 = 'Pressed("sw0")', 'Pressed("sw1")'

CASES = {
    "a_broken_rule": Twins(
        "invalid", 2, "stage(RED, answer_after=True), stage(At(§, 'blue_tray'))", "'blue_cube_9'", "'blue_cube_1'"
    ),
    "a_constructor_that_raises": Twins("invalid", None, "stage(RED, target=§)", "1 // 0", "2"),
    "a_verifier_that_raises_after_a_look": Twins(
        "invalid",
        0,
        "Mine([RED])",
        "stage_log[-1].content[0]",
        "stage_log[-1].content",
        verifier("return int(bool(stage_log) and § is not None)"),
    ),
    "a_transition_that_raises": Twins(
        "invalid", 1, "stage(RED), then(BLUE, entry_transition=Jam())", "'no_cube'", "'red_cube_1'", JAMMED
    ),
    "goals_that_contradict": Twins(
        "unsolvable",
        0,
        "stage(RED, At(§, 'blue_tray'), target=4)",
        "'red_cube_1'",
        "'red_cube_2'",
        options={"each": 6},
    ),
    "too_few_cubes_at_a_late_stage": Twins(
        "unsolvable",
        2,
        SIX + ", then(CountCubes({'red_tray': {'red': 9}}, §), target=12)",
        "5",
        "4",
        options={"each": 4},
    ),
    "more_than_a_tray_holds": Twins(
        "unsolvable",
        0,
        "stage(CountCubes({'red_tray': {'red': 7, 'blue': 7}}, §), target=26)",
        "13",
        "3",
        options={"each": 7},
    ),
    "an_impossible_goal_beside_a_verifier": Twins(
        "unsolvable",
        0,
        "Mine([CountCubes({'red_tray': {'red': 4}}, §)], budget=10)",
        "4",
        "2",
        verifier("return int(len(stage_log) > 1)"),
        {"each": 3},
    ),
    "a_verifier_that_always_fails": Twins(
        "unsolvable", 2, SIX + ", Mine([BLUE], None)", "-1", "1", verifier("return §"), {"each": 3}
    ),
    "a_verifier_that_waits_for_the_wrong_tool": Twins(
        "unsolvable",
        0,
        f"Mine([{SW0}], budget=3)",
        "'press'",
        "'press_button'",
        verifier("return int(any(entry.function == § for entry in stage_log))"),
        BUTTONS,
    ),
    "a_goal_and_a_verifier_never_seen": Twins(
        "budget-too-small", 0, "RedFirst([SameTray()], budget=4)", "3", "2", UNSEEN
    ),
    "a_limit_for_one_cube_on_eight": Twins(
        "budget-too-small",
        0,
        "stage(CountCubes(sorted_(4), 8), target=§, limit=§)",
        "15",
        "16",
        options={"each": 4},
    ),
    "a_skipped_threshold": Twins(
        "budget-too-small", 2, SIX + ", SortByColorStage(§, sorted_(3), 'none')", "5", "3", options={"each": 3}
    ),
    "a_reset_before_a_threshold": Twins(
        "budget-too-small",
        3,
        f"{SIX}, {ASK}, SortByColorStage(3, sorted_(3), 'none')",
        "reset_at_end=True",
        "reset_at_end=False",
        options={"each": 3},
        also=("reset-undoes-progress",),
    ),
    "a_transition_that_undoes_work": Twins(
        "budget-too-small",
        1,
        "stage(RED, limit=2), then(RED, BLUE, target=§, limit=§, entry_transition=MoveCube('red_cube_1', 'table'))",
        "3",
        "4",
        options={"each": 3},
    ),
    "a_late_transition_of_the_authors_own": Twins(
        "budget-too-small",
        2,
        SIX + ", then(CountCubes(sorted_(3), 3), target=§, limit=§, entry_transition=Spill())",
        "5",
        "6",
        SPILL,
        {"each": 3},
    ),
    "a_transition_that_takes_the_cube": Twins(
        "budget-too-small", 1, "stage(RED), then(BLUE, entry_transition=RemoveCube(§))", "'blue_cube_1'", "'red_cube_1'"
    ),
    "an_area_that_is_known_before_it_is_added": Twins(
        "edit-already-applied", 0, "knowing(self, 'dock_1', §)", "'dock_2'", "'dock_3'", EDIT, {"tools": "Tools"}
    ),
    "a_goal_on_an_exact_pose": Twins(
        "physics-disagrees", 0, "stage(Settled())", "cube.orientation == (0, 0, 0, 1)", "True", EXACT_SPOT
    ),
    "a_goal_that_holds_at_the_start": Twins(
        "solved-on-entry", 0, "stage(At('red_cube_1', §))", "'table'", "'red_tray'"
    ),
    "a_target_of_one_for_a_move": Twins("target-too-small", 0, "stage(RED, target=§, limit=4)", "1", "2"),
    "a_question_that_resets": Twins(
        "reset-undoes-progress",
        1,
        f"stage(RED), {ASK}, then(RED, BLUE, target=4)",
        "reset_at_end=True",
        "reset_at_end=False",
    ),
    "a_look_with_a_limit_of_one": Twins(
        "no-room-to-look", 0, 'AskingBaseStage("How many?", "Two", False, True, max_tool_calls=§)', "1", "2"
    ),
    "a_list_on_the_class": Twins("shared-state", 0, f"Mine([{SW0}])", "pass", "self.seen = []", CLASS_LIST, BUTTONS),
    "a_mutable_default": Twins("shared-state", 0, f"Mine([{SW0}])", "seen", "list(seen)", DEFAULT_LIST, BUTTONS),
    "a_module_global": Twins(
        "shared-state",
        0,
        f"Mine([{SW0}])",
        "SEEN",
        "list(SEEN)",
        verifier("§.append(1); return int(bool(stage_log))", "SEEN = []"),
        BUTTONS,
    ),
    "a_count_of_instances": Twins("shared-state", 0, f"Mine([{SW0}])", "Mine", "self", COUNTED, BUTTONS),
    "a_shortest_way_that_dooms": Twins(
        "dead-end",
        0,
        "stage(§, target=1, limit=1), then(Up('sw0'), Pressed('sw2'))",
        f"Or([{SW0}, {SW1}])",
        SW1,
        options=BUTTONS,
    ),
    "a_spare_call_that_dooms": Twins(
        "dead-end",
        0,
        f"stage({SW0}, target=1, limit=§), then({SW1}, target=1, limit=1), then(Up('sw4'), Pressed('sw2'))",
        "2",
        "1",
        options=BUTTONS,
    ),
    "a_stage_that_cannot_be_saved": Twins(
        "spec-mismatch", 0, "Mine('sw1')", "arguments", "_to_spec_arguments", FORGETFUL, BUTTONS
    ),
    "a_spec_that_drops_an_argument": Twins(
        "spec-mismatch",
        0,
        "Mine('sw1')",
        "{}",
        '{"button": self.button}',
        FORGETFUL.replace("§", "_to_spec_arguments").replace('{"button": self.button}', "§"),
        BUTTONS,
    ),
    "a_tool_whose_choices_are_unknown": Twins(
        "undecided",
        0,
        f"stage({SW0}, target=1)",
        "Literal['x'] | int",
        "ButtonName",
        "from typing import Literal\n" + LOOSE_TOOLS,
        BUTTONS | {"tools": "Tools"},
    ),
    "two_presses_with_no_log_check": Twins(
        "any-order", 0, f"stage({SW0}, {SW1}, expected_log=§)", "[]", "['sw0', 'sw1']", options=BUTTONS
    ),
    "only_a_limit": Twins("no-target", 0, "stage(RED, target=§, limit=4)", "None", "2"),
    "an_instruction_with_no_flag_before": Twins(
        "interruption", 1, "stage(RED, answer_after=§), stage(BLUE)", "False", "True"
    ),
}
