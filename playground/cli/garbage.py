"""How the terminal's commands set Python's garbage collector. The app does not: closed tabs would stay in memory."""

import gc

YOUNG_OBJECTS = 10_000
"""New objects between two collections. At Python's default, walking old steps takes 40% of a long run's time."""


def collect_seldom() -> None:
    gc.set_threshold(YOUNG_OBJECTS)
