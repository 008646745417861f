"""What a run starts from."""

from typing import Any

from playground.world.record import Record


class Source(Record):
    """A preset with its arguments, or a scenario file's content. Neither ever causes an import."""

    preset: str | None = None
    """`scenario.Preset`, looked up among what the catalog has loaded."""
    arguments: dict[str, Any] = {}
    scenario: dict[str, Any] | None = None
    """A scenario file's data."""
    seed: int = 0
    faults: bool = False

    @property
    def name(self) -> str:
        """What to call it in a report or a list of runs."""
        return self.preset or str((self.scenario or {}).get("name") or "A scenario file")
