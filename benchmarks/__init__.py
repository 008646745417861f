"""Speed and memory goals, each measured beside its baseline. Run them with `python -m benchmarks [NAME...]`.

A benchmark is a module here that defines `run() -> list[Result]`.
"""
