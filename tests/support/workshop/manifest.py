"""A provider in MAGMA's terms, loaded with `--magma`. It is imported by nothing else."""

from magma_scenarios import ScenarioManifest

SCENARIO = ScenarioManifest(
    id="workshop",
    presets={name: f"workshop.presets:{name}" for name in ("Stack", "Lamp", "Shelves", "Counting", "Leaky")},
    skills={"Fetch": "workshop.tools:Fetch"},
    environments={"Workshop-v1": "workshop.bench"},
)
