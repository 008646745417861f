"""`playground magma`."""

import os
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
    print(f"{names} are in {folder}.")
    if os.environ.get(installation.VARIABLE):
        print(f"{installation.VARIABLE} is set, so the copy that it names is used instead.")
    else:
        print(f"{len(official().playable)} scenarios are listed as magma.*. See them with: playground list")
