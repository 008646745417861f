"""Agents and judges behind HTTP. The `exchanges` and `stuck` modules are cheap to import; the rest load httpx."""
