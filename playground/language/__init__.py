"""Typed language, offline: a small grammar over an environment's vocabulary, resolved against the scene."""

from playground.language.meaning import (
    Arrange,
    Command,
    Context,
    Meaning,
    Open,
    Order,
    Pending,
    Press,
    Question,
    Quota,
    Request,
    Rule,
    RuleChange,
    RunQuestion,
    Unclear,
    Wish,
)
from playground.language.understanding import examples, resolve, understand

__all__ = [
    "Arrange",
    "Command",
    "Context",
    "Meaning",
    "Open",
    "Order",
    "Pending",
    "Press",
    "Question",
    "Quota",
    "Request",
    "Rule",
    "RuleChange",
    "RunQuestion",
    "Unclear",
    "Wish",
    "examples",
    "resolve",
    "understand",
]
