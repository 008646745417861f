"""Lessons: reading them from the scenario folders that offer any, and checking their exercises."""

from playground.lessons.course import Course, course_of
from playground.lessons.excerpts import Excerpt, excerpt
from playground.lessons.folders import check_folder, folders_for
from playground.lessons.lesson import Lesson, Mark, Task
from playground.lessons.played import check_branch
from playground.lessons.progress import LessonProgress

__all__ = [
    "Course",
    "Excerpt",
    "Lesson",
    "LessonProgress",
    "Mark",
    "Task",
    "check_branch",
    "check_folder",
    "course_of",
    "excerpt",
    "folders_for",
]
