"""Scenario files: reading them as people save them, and writing any task as YAML or Python."""

from playground.catalog.files.reading import load_scenario, read_scenario

__all__ = ["load_scenario", "read_scenario"]
