"""Reading a scenario file."""

from pathlib import Path
from typing import Any

import yaml

from playground.contract.errors import ScenarioError


def load_scenario(path: Path) -> dict[str, Any]:
    try:
        return read_scenario(path.read_bytes(), str(path))
    except OSError as error:
        raise ScenarioError(f"{path} cannot be read: {error.strerror}.") from None


def read_scenario(data: bytes | str, name: str = "the scenario") -> dict[str, Any]:
    try:
        found = yaml.safe_load(data)
    except yaml.YAMLError as error:
        raise ScenarioError(f"{name}: {error}") from None
    if not isinstance(found, dict):
        raise ScenarioError(f"{name} holds no scenario.")
    return found
