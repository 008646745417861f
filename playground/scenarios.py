"""In a checkout, makes the top-level `scenarios` folder importable as `playground.scenarios`, as it is in the wheel."""

from pathlib import Path

__path__ = [str(Path(__file__).parent.parent / "scenarios")]
