import random
from random import Random

import pytest

from playground.magma import installation, providers
from playground.magma.generation import Generator
from playground.magma.importer import Importer
from playground.magma.standins.chance import drawing_from
from tests.support.magma import magma_catalog, magma_game, skip_or_fail

pytestmark = pytest.mark.usefixtures("magma")

GEN = installation.Wheel("magma_gen", "2.0.0", "6f49d32ed0e46791d6d67e832de99e1a157987cf8dfae9dfdadfe2ba796ae015")


@pytest.fixture(scope="module")
def gen():
    """The folder of magma-gen's task generator. The rest of that package needs a simulator."""
    try:
        return installation.install((GEN,)) / "magma_gen" / "task_generator"
    except installation.InstallationError as error:
        skip_or_fail(f"magma-gen cannot be fetched: {error}")


def generated_by_magma(gen, importer, reference, seed):
    generator = Importer({"task_generator": gen}, importer).named("task_generator.generator:TaskGenerator")
    with drawing_from(seed):
        return generator().generate(importer.named(reference)()).stages


@pytest.mark.slow
def test_20_seeds_of_each_definition_give_the_stages_of_magmas_own_generator(gen):
    references = [entry.reference for listing in providers.official() for entry in listing.entries if entry.generated]
    assert len(references) == 18
    for reference in references:
        mine, theirs = providers.Provider().importer(), providers.Provider().importer()
        for seed in range(20):
            with drawing_from(rng := Random(seed)):
                requests = Generator(mine.named(reference)(), rng, 40).requests
            expected = generated_by_magma(gen, theirs, reference, seed)
            drawn = [stage for request in requests for stage in request.stages]
            completion = theirs.named("magma_core.simulation.stage:CompletionAnswerStage")
            drawn = Importer({"task_generator": gen}, mine).named(
                "task_generator.completion:materialize_completion_answer_stages"
            )(drawn, next((s.get_allowed_tools() for s in expected if isinstance(s, completion)), []))
            assert [(s.get_description(), s.to_spec()) for s in drawn] == [
                (s.get_description(), s.to_spec()) for s in expected
            ], (reference, seed)


def test_a_run_has_the_generators_stages_with_its_completion_answers(gen):
    game = magma_game("packaging.MainDefinition", 3)
    reference = magma_catalog().preset("magma.packaging.MainDefinition").entry.reference
    expected = generated_by_magma(gen, providers.Provider().importer(), reference, 3)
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
