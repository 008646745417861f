"""Gzipped files in the user's cache folder. Without that folder, everything is built again when it is needed."""

import gzip
import tempfile
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs


def cached(name: str, build: Callable[[], bytes]) -> bytes:
    return read(name) or write(name, build())


def read(name: str) -> bytes | None:
    """None if the file is missing or damaged."""
    with suppress(OSError, EOFError, zlib.error):
        data = _path(name).read_bytes()
        if gzip.decompress(data):
            return data
    return None


def write(name: str, data: bytes) -> bytes:
    path = _path(name)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as draft:
            draft.write(data)
        Path(draft.name).replace(path)
    return data


def _path(name: str) -> Path:
    return platformdirs.user_cache_path("scenario-playground") / name
