from playground import ScenarioManifest

MANIFEST = ScenarioManifest(
    id="workshop",
    description="Gears in a closed drawer, and a gauge that tells which are cracked.",
    presets={"InspectTheGears": ".presets:InspectTheGears", "FreePlay": ".presets:FreePlay"},
)
