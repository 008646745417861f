"""The line that the Author page marks is the one to mend."""

import pytest

from playground.app.author.draft import Draft, Version
from playground.app.author.review import review
from playground.catalog import Catalog
from playground.catalog.files import line_of

CATALOG = Catalog()
TEXT = """\
environment: color_sorting
scene:
  colors:
    - red
  composition:
    table:
      red: 2
stages:
  - type: SortByColorStage
    arguments:
      n: 1
      instruction: Sort.
      assignment:
        red_tray:
          red: 1
  - type: GoalStage
    arguments:
      goals:
        - type: At
          arguments:
            location: red_tray
            obj_name: red_cube_2
"""


@pytest.mark.parametrize(
    ("line", "old", "new"),
    [
        *((line, ":", "") for line in (1, 2, 5, 8, 9, 10, 11, 12, 13, 21, 22)),
        *((line, " ", "  ") for line in (3, 10, 11, 12, 21, 22)),
        *((line, " ", "") for line in (5, 10, 11, 12, 21)),
        *((line, "red", "rde") for line in (4, 7, 14, 15, 21, 22)),
        (6, "table", "tabel"),
    ],
)
def test_a_slip_marks_its_own_line(line, old, new):
    lines = TEXT.split("\n")
    lines[line - 1] = lines[line - 1].replace(old, new, 1)
    version = Version.of({}).retyped("\n".join(lines))
    problems = [] if version.problem else review(CATALOG, Draft(version).source).problems
    assert (version.line or line_of(problems[0].error, version.text, problems[0].stage)) == line
