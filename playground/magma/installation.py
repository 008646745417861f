"""Fetching MAGMA's two packages, and finding them again."""

import os
import re
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from playground.contract.errors import ScenarioError

VARIABLE = "PLAYGROUND_MAGMA"
INSTALL_COMMAND = "playground magma install"
INSTALL_TIMEOUT = 600
"""In seconds."""


class InstallationError(ScenarioError):
    """MAGMA is missing, is of another version, or cannot be fetched."""


@dataclass(frozen=True)
class Wheel:
    package: str
    version: str
    sha256: str

    def __str__(self) -> str:
        return f"{self.package.replace('_', '-')} {self.version}"


WHEELS = (
    Wheel("magma_core", "2.0.1", "952566824a39b4058ea82f080ffe0df0fd50f0bddbab73f391cccc36bbac8829"),
    Wheel("magma_scenarios", "2.1.1", "7a08b6158e8f3cd2891b1649f68c324215d5d3d3e3430dbd1d347fb705436494"),
)


def cache_folder() -> Path:
    return user_cache_path("scenario-playground") / "magma"


def install_folder(wheels: Iterable[Wheel] = WHEELS) -> Path:
    return cache_folder() / "-".join(f"{wheel.package}-{wheel.version}" for wheel in wheels)


def is_installed() -> bool:
    """Whether there is anything to look at. `packages` says whether it will do."""
    return bool(os.environ.get(VARIABLE)) or install_folder().is_dir()


def packages() -> dict[str, Path]:
    """The folder of each of MAGMA's packages."""
    if not is_installed():
        raise InstallationError(f"MAGMA is not installed. `{INSTALL_COMMAND}` adds it (24 MB).")
    named = os.environ.get(VARIABLE)
    folder = Path(named).expanduser().resolve() if named else install_folder()
    way_on = f"Unset {VARIABLE} and run `{INSTALL_COMMAND}`." if named else f"Delete it and run `{INSTALL_COMMAND}`."
    found = {}
    for wheel in WHEELS:
        if (package := _package_in(folder, wheel.package)) is None:
            raise InstallationError(f"{folder} does not hold {wheel.package}. {way_on}")
        if (version := _version_of(package)) not in (wheel.version, None):
            raise InstallationError(
                f"{folder} holds {wheel.package} {version}, and the stand-in simulator is made for {wheel}. {way_on}"
            )
        found[wheel.package] = package
    return found


def _package_in(folder: Path, name: str) -> Path | None:
    """`folder` may be a folder of packages, a virtual environment, a checkout, or a folder of checkouts."""
    for around in ("", "src/", "*/src/", "*/", "lib/*/site-packages/", "Lib/site-packages/"):
        if found := sorted(folder.glob(f"{around}{name}/__init__.py")):
            return found[0].parent
    return None


def _version_of(package: Path) -> str | None:
    if installed := sorted(package.parent.glob(f"{package.name}-*.dist-info")):
        return installed[-1].stem.rpartition("-")[2]
    for file in (package / "__init__.py", *(around / "pyproject.toml" for around in package.parents[:2])):
        if file.is_file() and (stated := re.search(rb"""(?m)^_*version_* *= *["']([^"']+)""", file.read_bytes())):
            return stated[1].decode(errors="replace")
    return None


def install(wheels: tuple[Wheel, ...] = WHEELS) -> Path:
    """Fetch the wheels with pip, checked by hash and without their dependencies. Their folder appears whole or not."""
    from tempfile import TemporaryDirectory

    folder = install_folder(wheels)
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder.parent) as scratch:
            _pip_install(wheels, Path(scratch)).rename(folder)
    except OSError as error:
        if not folder.is_dir():  # Otherwise another process has just installed it.
            raise InstallationError(
                f"MAGMA cannot be written to {folder.parent}: {error.strerror}. "
                f"Make that folder writable, or set {VARIABLE} to a folder that holds MAGMA."
            ) from None
    return folder


def _pip_install(wheels: tuple[Wheel, ...], scratch: Path) -> Path:
    requirements, target = scratch / "requirements.txt", scratch / "packages"
    requirements.write_text("".join(f"{w.package}=={w.version} --hash=sha256:{w.sha256}\n" for w in wheels))
    # The wheels ask for Python 3.12, though they are pure Python and run on 3.11.
    options = "--no-deps --only-binary=:all: --python-version 3.12 --require-hashes --no-compile --no-input --retries 1"
    command = [
        sys.executable,
        "-m",
        "pip",
        "install",
        *options.split(),
        f"--requirement={requirements}",
        f"--target={target}",
    ]
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=INSTALL_TIMEOUT)
    except subprocess.TimeoutExpired:
        cause = f"no answer in {INSTALL_TIMEOUT} s"
    else:
        if done.returncode == 0:
            return target
        lines = done.stderr.strip().splitlines() or ["nothing"]
        retries = [line.partition("after ")[2] for line in lines if line.startswith("WARNING: Retrying")]
        cause = (retries or [line for line in lines if line.startswith("ERROR")] or lines[-1:])[0]
    raise InstallationError(
        f"pip could not fetch {' and '.join(map(str, wheels))} ({cause:.400}). "
        f"Check the network and run `{INSTALL_COMMAND}` again, or set {VARIABLE} to a folder that holds MAGMA. "
        "Everything else works without it."
    )
