"""Panels: functions from a tab's run to widgets."""
