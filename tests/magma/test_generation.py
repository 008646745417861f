import random
from itertools import product
from random import Random

import pytest

from playground.magma import installation, providers
from playground.magma.generation import Generator
from playground.magma.importer import Importer
from playground.magma.standins.chance import drawing_from
from tests.conftest import skip_unless_in_ci
from tests.support.magma import magma_catalog, magma_game

pytestmark = pytest.mark.magma

GEN = installation.Wheel("magma_gen", "2.0.0", "6f49d32ed0e46791d6d67e832de99e1a157987cf8dfae9dfdadfe2ba796ae015")


@pytest.fixture(scope="module")
def gen():
    """The folder of magma-gen's task generator. The rest of that package needs a simulator."""
    try:
        return installation.install((GEN,)) / "magma_gen" / "task_generator"
    except installation.InstallationError as error:
        skip_unless_in_ci(f"magma-gen cannot be fetched: {error}")


def importer_with(gen):
    return Importer(installation.packages() | {"task_generator": gen})


def generated_by_magma(importer, reference, seed):
    with drawing_from(seed):
        return importer.named("task_generator.generator:TaskGenerator")().generate(importer.named(reference)()).stages


def outlines(stages):
    return [(stage.get_description(), stage.to_spec()) for stage in stages]


@pytest.mark.slow
def test_20_seeds_of_each_definition_give_the_stages_of_magmas_own_generator(gen):
    entries = [entry for listing in providers.official().listings for entry in listing.entries if entry.generated]
    assert len(entries) == 18
    mine, theirs = importer_with(gen), importer_with(gen)
    add_answers = mine.named("task_generator.completion:materialize_completion_answer_stages")
    for entry, seed in product(entries, range(20)):
        with drawing_from(rng := Random(seed)):
            definition = mine.named(entry.reference)()
        stages = [stage for request in Generator(definition, rng, 40).requests for stage in request.stages]
        looks = [name for name, tool in definition.Tools_cls.registry.items() if tool.is_detection]
        expected = generated_by_magma(theirs, entry.reference, seed)
        assert outlines(add_answers(stages, looks)) == outlines(expected), (entry.name, seed)


def test_a_run_has_the_generators_stages_with_its_completion_answers(gen):
    game = magma_game("packaging.MainDefinition", 3)
    reference = magma_catalog().preset("magma.packaging.MainDefinition").entry.reference
    expected = generated_by_magma(importer_with(gen), reference, 3)
    assert [(row.name, row.instruction or "", row.target, row.limit, row.resets) for row in game.board.stages] == [
        (
            type(s).__name__,
            s.stage_input.instruction.content,
            s.target_tool_calls,
            s.max_tool_calls,
            s.should_reset_at_end(),
        )
        for s in expected
    ]


def test_drawing_a_task_leaves_the_global_generator_alone():
    before = random.getstate()
    magma_game("laundry.MainDefinition", budget=5)
    assert random.getstate() == before
