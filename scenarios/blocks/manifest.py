from playground import ScenarioManifest

MANIFEST = ScenarioManifest(
    id="blocks",
    description="Toy blocks of several shapes, and towers to build with them.",
    presets={"TowerToOrder": ".presets:TowerToOrder", "FreePlay": ".presets:FreePlay"},
)
