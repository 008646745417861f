"""Keeping, replaying and sharing runs.

A saved run usually has one root. A replay that differs from its very first step adds another, a `Restart`, so take a
branch's start from `node.path()[0]` and its source from `SavedRun.source_of(node)`.
"""

from playground.play.conversation import Line, conversation
from playground.runs.database import StoreError, data_folder
from playground.runs.differences import Difference
from playground.runs.log import LogRow, tool_log, tool_log_csv
from playground.runs.recorder import Recorder
from playground.runs.replaying import ReplayReport, assert_replays, carry_on, replay
from playground.runs.runfile import RunFileError, dump_run, load_run, read_file, write_file
from playground.runs.saved import Restart, SavedRun, clips_of
from playground.runs.share import export_html
from playground.runs.store import RunSummary, Store

__all__ = [
    "Difference",
    "Line",
    "LogRow",
    "Recorder",
    "ReplayReport",
    "Restart",
    "RunFileError",
    "RunSummary",
    "SavedRun",
    "Store",
    "StoreError",
    "assert_replays",
    "carry_on",
    "clips_of",
    "conversation",
    "data_folder",
    "dump_run",
    "export_html",
    "load_run",
    "read_file",
    "replay",
    "tool_log",
    "tool_log_csv",
    "write_file",
]
