"""The scenario checker: what would go wrong for any agent, found by searching over `step` before one is run."""

from playground.checks.checker.checking import check
from playground.checks.checker.playing import evidence
from playground.checks.checker.report import SEVERITIES, Code, Finding, Report, Severity, StageResult, merged

__all__ = ["SEVERITIES", "Code", "Finding", "Report", "Severity", "StageResult", "check", "evidence", "merged"]
