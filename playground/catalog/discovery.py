"""Finding what there is to load in a folder, without running any of it."""

import os
import re
from contextlib import suppress
from pathlib import Path

from playground.contract.errors import ScenarioError

MANIFEST = "manifest.py"
DATA_SUFFIXES = (".yaml", ".yml", ".json")
MAX_DEPTH = 5
"""How many folders deep a given folder is searched."""
MOST_COMPARED = 2**21
"""How many of a file's bytes are looked at, to tell its kind or to see a change."""

MANIFEST_ID = re.compile(r"""(?P<before>(ScenarioManifest\(\s*|\bid\s*=\s*)["'])(?P<id>[\w-]+)(?=["'])""")

_NOT_SEARCHED = {"build", "dist", "node_modules", "site-packages", "tests", "venv"}
_NOT_SCENARIOS = ("_", ".", "test_", "conftest.py", MANIFEST)


def find(path: Path) -> list[Path]:
    """The manifests, the Python files that belong to no manifest, and the scenario files at `path`."""
    if not path.exists():
        raise ScenarioError(f"--scenarios: there is no file or folder {path}.")
    if not (path := path.resolve()).is_dir():
        return [path]
    files = _files_below(path)
    manifests = [file for file in files if file == path / MANIFEST or _is_manifest(file)]
    owned = path / MANIFEST in manifests or (manifests and (path / "__init__.py").is_file())
    loose = [] if owned else [file for file in files if file.parent == path and _is_authors_python(file)]
    if not (found := [*manifests, *loose, *filter(_is_scenario_file, files)]):
        raise ScenarioError(
            f"--scenarios: {path} holds no {MANIFEST}, preset or scenario file. `playground new NAME` writes one."
        )
    return found


def manifests_inside(folder: Path) -> list[Path]:
    """Those of the scenario folders directly inside `folder`, in our layout or MAGMA's."""
    found: list[Path] = []
    with suppress(OSError):
        for child in sorted(folder.iterdir()):
            with suppress(OSError):
                found += [] if child.name[0] == "." else [*child.glob(MANIFEST), *child.glob(f"src/*/{MANIFEST}")]
    return [file.resolve() for file in found if _is_manifest(file)]


def top_package(folder: Path, given: Path | None) -> Path:
    """The outermost folder around `folder` that its imports may reach. It needs no `__init__.py`."""
    top = folder
    for below, above in zip((folder, *folder.parents), folder.parents, strict=False):
        if not below.name.isidentifier() or above.name == "src":
            break
        in_a_provider = above.parent.name == "src" and folder.is_relative_to(above / "scenarios")
        if above == given or in_a_provider or (below == top and (above / "__init__.py").is_file()):
            top = above
    return top


def id_in(manifest: Path) -> str | None:
    found = MANIFEST_ID.search(content(manifest).decode(errors="replace"))
    return found["id"] if found else None


def content(file: Path) -> bytes:
    """Nothing, for what cannot be read."""
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as stream:
                return stream.read(MOST_COMPARED)
    return b""


def _files_below(folder: Path) -> list[Path]:
    files = []
    for top, folders, names in os.walk(folder):
        deep = len(Path(top).relative_to(folder).parts) >= MAX_DEPTH
        folders[:] = [] if deep else sorted(x for x in folders if x[0] not in "._" and x not in _NOT_SEARCHED)
        files += [Path(top, name) for name in sorted(names)]
    return files


def _is_manifest(file: Path) -> bool:
    """Other projects have files of that name too, and those must not be run."""
    return file.name == MANIFEST and b"ScenarioManifest" in content(file)


def _is_authors_python(file: Path) -> bool:
    """Tells a file that may hold a preset from a script that lies beside it."""
    if file.suffix != ".py" or file.name.startswith(_NOT_SCENARIOS):
        return False
    return bool(re.search(rb"(?m)(from|import) (playground|magma_)|^from \.|^class \w+\(", content(file)))


def _is_scenario_file(file: Path) -> bool:
    """Tells one from the run files and settings that may lie beside it."""
    if file.suffix.lower() not in DATA_SUFFIXES or file.name.startswith("."):
        return False
    text = content(file).replace(b"\0", b"").lower()
    keys = set(re.findall(rb"""\b(environment|format|stages|free_play)["']?\s*:""", text))
    return len(keys) > 1 and not re.search(rb'"steps"\s*:\s*\[', text)
