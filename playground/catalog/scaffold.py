"""The files of a new scenario folder: from a template, a preset or a lesson's starter."""

import ast
import inspect
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import resolve_name
from pathlib import Path
from string import Template

from playground.catalog.catalog import Catalog
from playground.catalog.discovery import MANIFEST, MANIFEST_ID
from playground.catalog.entries import Preset
from playground.catalog.files import class_name, scenario_of, to_python
from playground.catalog.files.python import import_lines
from playground.catalog.importer import PREFIX
from playground.catalog.scenario_file import FileTask
from playground.catalog.source import Source
from playground.contract.errors import ScenarioError, suggest
from playground.contract.specs import is_inside, type_name

_TEMPLATES = Path(__file__).parent / "templates"
_FIRST = "FirstTask"


@dataclass(frozen=True)
class Scaffold:
    id: str
    preset: str
    """The preset to try first."""
    files: dict[Path, bytes]
    """By their paths inside the folder."""

    def write(self, folder: Path) -> None:
        """Into a folder that is new or empty. The manifest comes last, as a running app loads the folder on sight."""
        try:
            if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
                raise ScenarioError(f"{folder} already exists, and nothing was changed. Choose another name.")
            for path in sorted(self.files, key=lambda path: path.name == MANIFEST):
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                (folder / path).write_bytes(self.files[path])
        except OSError as error:
            raise ScenarioError(f"{folder} cannot be written: {error.strerror}.") from None


def scaffold(catalog: Catalog, id: str, start_from: str | None = None, *, magma: bool = False) -> Scaffold:
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_-]{0,63}", id):
        raise ScenarioError(f'"{id:.80}" cannot be an id. Use a letter, then up to 63 letters, digits or underscores.')
    if id in catalog.scenarios:
        raise ScenarioError(f'there is already a scenario "{id}". Choose another name.')
    if magma and start_from:
        raise ScenarioError("--magma has a starting point of its own. Leave out --from or --magma.")
    if start_from:
        preset, files = _copy(catalog, id, start_from)
    else:
        preset, files = _FIRST, _template("magma" if magma else "plain", id)
    if not any(path.name == MANIFEST for path in files):
        files[Path(MANIFEST)] = _filled("manifest.py.tmpl", id, preset, skills="")
    if not any(path.name.startswith("test_") for path in files):
        files[Path(f"test_{id.replace('-', '_')}.py")] = _filled("test.py.tmpl", id, preset)
    return Scaffold(id, preset, files)


def _template(name: str, id: str) -> dict[Path, bytes]:
    files = sorted((_TEMPLATES / name).rglob("*.tmpl"))
    return {file.relative_to(_TEMPLATES / name).with_suffix(""): _filled(file, id, _FIRST) for file in files}


def _filled(template: str | Path, id: str, preset: str, **more: str) -> bytes:
    words = re.findall(r"[A-Za-z0-9]+", id)
    names = {"id": id, "preset": preset, "title": " ".join(words).capitalize(), "distribution": "-".join(words)}
    return Template((_TEMPLATES / template).read_text(encoding="utf-8")).substitute(names | more).encode()


def _copy(catalog: Catalog, id: str, text: str) -> tuple[str, dict[Path, bytes]]:
    starters = {name: folder for each in catalog.scenarios.values() for name, folder in each.starters.items()}
    if folder := starters.get(text):
        loaded = Catalog([folder]).scenarios.values()
        presets = [name for each in loaded if each.origin == folder.resolve() for name in each.presets]
        return next(iter(presets), _FIRST), _folder_copy(folder, id)
    if "." not in text and text not in catalog.scenarios:
        raise ScenarioError(
            f'there is no lesson or preset "{text:.80}". {suggest(text, [*starters, *catalog.presets])}'
        )
    source = catalog.resolve(text)
    if source.preset is None or issubclass(catalog.preset(source.preset).cls, FileTask):
        return _file_copy(catalog, source)
    preset = catalog.preset(source.preset)
    if preset.magma:
        raise ScenarioError(
            f"{preset.ref} is MAGMA's, and is not copied. `playground new NAME --magma` starts your own."
        )
    scenario = catalog.scenarios[preset.scenario]
    if is_inside(scenario.package, PREFIX) and scenario.origin.is_dir():
        return preset.name, _folder_copy(scenario.origin, id)
    if is_inside(scenario.package, PREFIX):
        files = _modules_copy(scenario.package, scenario.origin)
    else:
        files = {Path("presets.py"): _class_copy(preset).encode()}
    named = [type_name(skill).replace(preset.cls.__module__, ".presets") for skill in scenario.skills]
    skills = f"\n    skills={named!r},".replace("'", '"') if named else ""
    return preset.cls.__name__, files | {
        Path(MANIFEST): _filled("manifest.py.tmpl", id, preset.cls.__name__, skills=skills)
    }


def _file_copy(catalog: Catalog, source: Source) -> tuple[str, dict[Path, bytes]]:
    data = source.scenario or scenario_of(catalog.task(source))
    return class_name(data), {Path("presets.py"): to_python(data).encode()}


def _folder_copy(folder: Path, id: str) -> dict[Path, bytes]:
    """A whole scenario, under a new id and a new folder name. Its own tests name the old id, and are left out."""
    files = {}
    for file in sorted(folder.rglob("*")):
        inside = file.relative_to(folder)
        if file.is_file() and not any(part.startswith((".", "__pycache__", "test_")) for part in inside.parts):
            files[inside] = file.read_bytes()
    for path in [path for path in files if path.suffix == ".py"]:
        up = b"." * len(path.parts)
        own_name = re.escape(folder.name.encode())
        files[path] = re.sub(rb"""(from |["'])%b\.(?=[\w.]+(?: import|:\w))""" % own_name, rb"\1" + up, files[path])
    manifest = files[Path(MANIFEST)].decode()
    return files | {Path(MANIFEST): MANIFEST_ID.sub(rf"\g<before>{id}", manifest, count=1).encode()}


def _modules_copy(package: str, file: Path) -> dict[Path, bytes]:
    """An author's single file, and those beside it that it imports."""
    loaded = [
        getattr(module, "__file__", None) for name, module in list(sys.modules.items()) if is_inside(name, package)
    ]
    beside = [Path(each) for each in loaded if each and Path(each).is_relative_to(file.parent)]
    return {Path("presets.py") if each == file else each.relative_to(file.parent): each.read_bytes() for each in beside}


def _class_copy(preset: Preset) -> str:
    """A preset's own source, with an import for each name that it uses."""
    source = inspect.getsource(preset.cls)
    used = {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)} - {preset.cls.__name__}
    return f'"""Started as a copy of {preset.ref}."""\n\n' + "\n".join(_imports(preset.cls, used)) + f"\n\n\n{source}"


def _imports(cls: type, used: set[str]) -> Iterator[str]:
    module = sys.modules[cls.__module__]
    names: dict[str, list[str]] = {}
    lines: dict[str, list[str]] = {}
    left = used & vars(module).keys()
    for statement in ast.parse(inspect.getsource(module)).body:
        if not isinstance(statement, ast.Import | ast.ImportFrom):
            continue
        for alias in statement.names:
            if (bound := alias.asname or alias.name.partition(".")[0]) not in left:
                continue
            left.remove(bound)
            if isinstance(statement, ast.Import):
                lines[alias.name] = [f"import {ast.unparse(alias)}"]
            else:
                origin = resolve_name("." * statement.level + (statement.module or ""), module.__package__)
                names.setdefault(origin, []).append(ast.unparse(alias))
    if left:
        names.setdefault(module.__name__, []).extend(left)
    for origin, imported in names.items():
        lines.setdefault(origin, []).extend(import_lines(origin, imported))
    for origin in sorted(lines, key=lambda origin: (origin.partition(".")[0] not in sys.stdlib_module_names, origin)):
        yield from lines[origin]
