"""What is known while a line is resolved: the scene as earlier clauses leave it, and what was last spoken of."""

from dataclasses import dataclass, field

from playground.language.meaning import Context
from playground.language.tree import Phrase
from playground.world.cubes import Cube
from playground.world.scene import Scene
from playground.world.things import GRIPPER


@dataclass
class Discourse:
    scene: Scene
    context: Context
    answers: dict[str, Phrase] = field(default_factory=dict)
    """What the user has replied to each question about this line."""
    mentioned: set[str] = field(default_factory=set)
    """The objects that this line has dealt with so far."""
    homeless: set[str] = field(default_factory=set)
    """The colours of the cubes that a sort leaves where they are, for want of a tray."""

    def last_cubes(self) -> list[Cube]:
        """The cubes last spoken of. For "any two of these", those that went, or else those that would."""
        found: list[Cube] = []
        for quota in self.context.items:
            cubes = [cube for cube in self.scene.cubes if cube.name in quota.items and cube not in found]
            cubes.sort(key=lambda cube: (cube.location != quota.location, cube.location != GRIPPER))
            found += cubes[: quota.count]
        return found

    def moved(self) -> set[str]:
        """The cubes that a request has set down somewhere else, or picked up."""
        return {name for name, origin in self.context.origins if self.scene.location_of(name) != origin}

    def dealt_with(self) -> set[str]:
        """The cubes that "the rest" leaves out."""
        return self.moved() | self.mentioned | {cube.name for cube in self.last_cubes()}
