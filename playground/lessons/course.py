"""Reading lessons. A scenario offers them as `course/NN-id.md`: YAML between two `---` lines, and then the idea."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import yaml
from pydantic import ValidationError

from playground.catalog import Catalog
from playground.contract.errors import ScenarioError
from playground.lessons.lesson import Lesson

FILES = "course/*.md"
MAX_BYTES = 100_000

_PARTS = re.compile(r"---\n(?P<data>.*?)\n---\n(?P<idea>.*)", re.DOTALL)
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@dataclass
class Course:
    lessons: dict[str, Lesson] = field(default_factory=dict)
    """By id, in the order of their scenarios and then of their files' names."""
    problems: list[ScenarioError] = field(default_factory=list)
    """One for each file that was left out."""


def course_of(catalog: Catalog) -> Course:
    course = Course()
    for scenario in catalog.scenarios.values():
        for file in sorted(scenario.origin.glob(FILES)):
            try:
                lesson = read_lesson(file)
                if course.lessons.setdefault(lesson.id, lesson) is not lesson:
                    raise ScenarioError(f'there is already a lesson "{lesson.id}". Rename the file.')
            except ScenarioError as error:
                course.problems.append(ScenarioError(f"The lesson {file} was left out: {error}"))
    return course


def read_lesson(file: Path) -> Lesson:
    try:
        if file.stat().st_size > MAX_BYTES:
            raise ScenarioError(f"it is larger than {MAX_BYTES:,} bytes.")
        return _parsed(re.sub(r"^\d+-", "", file.stem), file.read_text(encoding="utf-8-sig"))
    except (OSError, UnicodeError, yaml.YAMLError) as error:
        raise ScenarioError(str(error)) from None
    except ValidationError as error:
        first = error.errors()[0]
        raise ScenarioError(f"{'.'.join(map(str, first['loc'])) or 'lesson'}: {first['msg']}.") from None


@lru_cache(maxsize=128)
def _parsed(id: str, text: str) -> Lesson:
    parts = _PARTS.fullmatch(text)
    data = parts and yaml.load(f"\n{parts['data']}", _LOADER)  # The newline keeps an error's line number true.
    if not (parts and isinstance(data, dict)):
        raise ScenarioError("it must begin with its title, scenes, sources and tasks, between two lines of ---.")
    return Lesson.model_validate(data | {"id": id, "idea": parts["idea"].strip()})
