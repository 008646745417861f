"""`playground magma`."""

from enum import StrEnum
from typing import Annotated

import typer

from playground.magma import installation


class Action(StrEnum):
    INSTALL = "install"


def command(action: Annotated[Action, typer.Argument(metavar="install")]) -> None:
    """Install MAGMA's own scenarios (24 MB) into your cache folder. They are then listed as magma.*."""
    from playground.magma.providers import official

    folder = installation.install()
    names = " and ".join(map(str, installation.WHEELS))
    print(f"{names} are in {folder}. {len(official())} scenarios are listed as magma.*.")
