"""What the instructions along a route mean, as far as the grammar understands them."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from playground.checks.checker.route import Route
from playground.contract.vocabulary import Vocabulary
from playground.language import (
    Command,
    Context,
    Meaning,
    Question,
    Request,
    RuleChange,
    RunQuestion,
    Unclear,
    understand,
)
from playground.world.ready_made import READY_MADE
from playground.world.scene import Scene

_MAY_GIVE_A_RULE = re.compile(
    r"\b(always|never|whenever|every time|each time|from now|in future|remember|rules?|means?)\b", re.IGNORECASE
)


@dataclass(frozen=True)
class InstructionReading:
    words: str
    meaning: Meaning
    context: Context
    """What earlier words had left."""
    complete: bool
    """False if the agent may know a rule that the grammar does not, which could change what these words ask for."""

    @property
    def quoted(self) -> str:
        """To end a sentence with."""
        words = self.words.strip()
        return f'"{words}"' if words.endswith((".", "?", "!")) else f'"{words}".'


def read_instructions(route: Route) -> dict[int, InstructionReading]:
    """By the stage's index. Each is read in the scene in which it arrives."""
    setup, context, readings = route.start.setup, Context(), {}
    complete = not _has_text(setup.memory)
    for leg in route.legs:
        row = leg.row
        if row.instruction is not None:
            meaning = _meaning(row.instruction, leg.entry.scene, setup.vocabulary, context)
            readings[leg.index] = InstructionReading(row.instruction, meaning, context, complete)
            if isinstance(meaning, Request):
                context = meaning.context
            elif isinstance(meaning, RuleChange):
                context = context.but(rules=meaning.rules)
            elif not isinstance(meaning, Question | RunQuestion | Command):
                context = Context(rules=context.rules, origins=context.origins)
                only_asks = row.kind == "action" or row.instruction.rstrip().endswith("?")
                complete = complete and only_asks and not _MAY_GIVE_A_RULE.search(row.instruction)
        if leg.row.resets:
            context = Context(rules=context.rules)
    return readings


def _meaning(words: str, scene: Scene, vocabulary: Vocabulary, context: Context) -> Meaning:
    """The grammar knows only the scene's own kinds. A request for a ready-made kind that it lacks is clear enough."""
    meaning = understand(words, scene, vocabulary, context)
    if isinstance(meaning, Unclear) and meaning.order is None and not scene.kinematic:
        lacking = {name: kind for name, kind in READY_MADE.items() if name not in scene.kinds}
        wider = understand(words, scene.but(kinds=scene.kinds | lacking), vocabulary, context)
        if isinstance(wider, Unclear) and wider.absent:
            return wider
    return meaning


def _has_text(memory: object) -> bool:
    if isinstance(memory, str):
        return bool(memory.strip())
    parts = memory.values() if isinstance(memory, Mapping) else memory
    return isinstance(parts, Iterable) and any(map(_has_text, parts))
