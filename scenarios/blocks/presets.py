"""Towers. `At(item, other_item)` holds only directly on it, so a list of such goals describes a whole tower."""

from itertools import pairwise
from typing import Annotated, Any

from pydantic import Field

from playground import At, BaseTask, GoalStage, OneShotFailure, TakeTop

from .playroom import BLOCKS, PLAYROOM


def storeys(tower: list[str], target: int = 3, **options: Any) -> GoalStage:
    """The site holds these blocks, from the bottom up. The target allows a look, a take and a put."""
    return GoalStage(
        [At(block, below) for below, block in pairwise(["site", *tower])],
        description=f"The tower stands up to {tower[-1]}.",
        target_tool_calls=target,
        faults=[OneShotFailure()],
        **options,
    )


class TowerToOrder(BaseTask):
    """Build a tower as described. Just before it is crowned, a person takes its top away.

    height: How many blocks it has, the dome included.
    """

    name = "A tower to order"
    environment = PLAYROOM

    def __init__(self, height: Annotated[int, Field(ge=3, le=5)] = 4) -> None:
        super().__init__()
        slab, dome = (self.rng.choice([name for name in BLOCKS if BLOCKS[name] == kind]) for kind in ("slab", "dome"))
        middle = self.rng.sample([name for name in BLOCKS if BLOCKS[name] in ("cube", "pillar")], height - 2)
        tower = [slab, *middle, dome]
        described = ", ".join(f"the {name.replace('_', ' ')}" for name in tower)
        self.stages = [
            storeys(tower[:1], instruction=f"Build a tower on the site, from bottom to top: {described}."),
            *(storeys(tower[:count]) for count in range(2, height)),
            # The goals ask for every storey, so the dome is no use until the missing block is back.
            storeys(tower, target=5, entry_transition=TakeTop("site"), answer_after=True),
        ]


class FreePlay(BaseTask):
    """No script. Stack, unstack and rebuild. Nothing can rest on a dome."""

    name = "Free play with blocks"
    environment = PLAYROOM
    free_play = True
