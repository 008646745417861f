"""The one planner: a bounded search over the real `step` in the ideal world. It knows no scenario or stage class."""

from playground.solver.choices import call_for, calls_offered
from playground.solver.effort import Effort, Way
from playground.solver.lookahead import Solution, solve, solve_next, unlimited
from playground.solver.search import ways_to_pass, without_work

__all__ = [
    "Effort",
    "Solution",
    "Way",
    "call_for",
    "calls_offered",
    "solve",
    "solve_next",
    "unlimited",
    "ways_to_pass",
    "without_work",
]
