"""The ways to start a draft."""

from playground.app.author.declarations import scene_to_write_out
from playground.app.author.draft import Draft, Version
from playground.app.author.edits import Data
from playground.app.author.run_to_draft import as_played, spec_of
from playground.catalog import Catalog, Source
from playground.catalog.files import scenario_of
from playground.catalog.files.text import FileError, text_of
from playground.catalog.scenario_file import FORMAT, format_for
from playground.contract.errors import ScenarioError
from playground.contract.specs import Spec
from playground.contract.tasks import BaseTask
from playground.runs import SavedRun


def blank(catalog: Catalog, environment: str) -> Draft:
    """No stages, and the environment's own scene written out."""
    scene = scene_to_write_out(catalog.environments()[environment])
    data = {"name": "My scenario", "environment": environment, "scene": scene, "stages": []}
    return Draft(Version.of({"format": format_for(scene)} | data))


def from_preset(catalog: Catalog, source: Source) -> Draft:
    """The stages that the preset draws for this seed."""
    task, notes = catalog.task(source), list[str]()
    specs = [spec for stage in task.stages if (spec := spec_of(task, stage, notes))]
    return _draft(catalog, source, task, specs, notes, catalog.preset(source.preset or "").title)


def from_run(catalog: Catalog, saved: SavedRun) -> Draft:
    """The stages as they stand at the run's head, with its injections."""
    if saved.head.state is None:
        raise ScenarioError(f"This run's stages cannot be copied. {saved.reasons.get(saved.head.id, '')}")
    source = saved.source_of(saved.head)
    task = catalog.task(source)
    return _draft(catalog, source, task, *as_played(task, saved.head), saved.name)


def from_file(catalog: Catalog, content: bytes, name: str) -> Draft:
    """A file with a mistake on some line opens too, to be mended."""
    try:
        text = text_of(content)
    except FileError as error:
        raise ScenarioError(f"{name}{f', line {error.line}' if error.line else ''}: {error.cause}") from None
    stand_in = {"format": FORMAT, "name": name, "environment": next(iter(catalog.environments())), "stages": []}
    version = Version.of(stand_in).retyped(text)
    if version.problem and not version.line:
        raise ScenarioError(f"{name}: {version.problem}")
    return Draft(version.but(readable_text=""))


def _draft(catalog: Catalog, source: Source, task: BaseTask, specs: list[Spec], notes: list[str], name: str) -> Draft:
    data: Data = scenario_of(task, []) | {"name": name, "stages": specs}
    if type(task).starting_scene is not BaseTask.starting_scene:
        notes.append("The preset lays out its scene in Python. A file holds only what the preset declares.")
    bare = source.but(preset=None, arguments={}, scenario=data | {"stages": []})
    if lost := set(catalog.skills(source, task)) - set(catalog.skills(bare, task)):
        names = ", ".join(sorted(skill.spec.name for skill in lost))
        notes.append(f"A file has only its environment's skills, so these are left out: {names}.")
    return Draft(Version.of(data), source.seed, source.faults, tuple(notes), 0 if specs else None)
