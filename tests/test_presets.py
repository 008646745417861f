"""What every registered preset must keep. A new preset is tested by being in a manifest."""

import json
from itertools import product
from typing import Literal, get_args, get_origin

import pytest
from pydantic import TypeAdapter

from playground import BaseTaskStage
from playground.agents.autopilot import Autopilot
from playground.catalog import Catalog, Source
from playground.checks.checker import check
from playground.engine.run import Run
from playground.play.session import Session
from playground.solver import solve
from playground.world.physics import PHYSICS

CATALOG = Catalog()
PRESETS = [ref for ref, preset in CATALOG.presets.items() if not (preset.free_play or preset.exercise or preset.magma)]
each_preset = pytest.mark.parametrize("preset", PRESETS)


@each_preset
def test_it_validates_and_its_specs_come_back_the_same(preset):
    task = CATALOG.task(Source(preset=preset, seed=1))
    task.validate()
    specs = json.loads(json.dumps([stage.to_spec() for stage in task.stages]))
    assert [BaseTaskStage.from_spec(spec).to_spec() for spec in specs] == specs


@each_preset
def test_one_seed_gives_one_scene_and_one_list_of_stages(preset):
    source = Source(preset=preset, seed=7)
    scene, specs = CATALOG.start(source).state.scene, CATALOG.specs(source)
    CATALOG.start(source.but(seed=8))
    assert (CATALOG.start(source).state.scene, CATALOG.specs(source)) == (scene, specs)


@each_preset
@pytest.mark.parametrize(("seed", "faults"), [(1, False), (2, True), (5, True)])
def test_the_autopilot_finishes_it_in_physics(preset, seed, faults):
    run = Run.starting_with(CATALOG.start(Source(preset=preset, seed=seed, faults=faults)))
    session, autopilot = Session(run, run.root, PHYSICS), Autopilot()
    while session.state.outcome == "running" and session.head.depth < 200:
        session.follow(autopilot)
    assert session.state.outcome == "succeeded"


@each_preset
def test_the_checker_has_at_most_notes_on_it(preset):
    report = check(CATALOG, Source(preset=preset, seed=3))
    assert [finding.message for finding in report.findings if finding.severity != "note"] == []
    assert all(stage.confirmed for stage in report.stages)


def extremes(parameter):
    """Each choice, or the least and the greatest value."""
    if get_origin(parameter.plain_type) is Literal:
        return get_args(parameter.plain_type)
    if parameter.plain_type is bool:
        return (False, True)
    schema = TypeAdapter(parameter.annotation).json_schema()
    return [schema[bound] for bound in ("minimum", "maximum") if bound in schema] or [parameter.default]


def at_their_extremes():
    for ref, preset in CATALOG.presets.items():
        names = [parameter.name for parameter in preset.parameters]
        for values in (
            product(*map(extremes, preset.parameters)) if names and not (preset.exercise or preset.magma) else ()
        ):
            yield pytest.param(ref, dict(zip(names, values, strict=True)), id=f"{ref}{values}")


@pytest.mark.parametrize(("preset", "arguments"), list(at_their_extremes()))
def test_extreme_arguments_lay_out_and_solve(preset, arguments):
    for seed in range(3):
        assert solve(CATALOG.start(Source(preset=preset, arguments=arguments, seed=seed)).state).status == "solved"
