from playground import ScenarioManifest

MANIFEST = ScenarioManifest(
    id="cafe",
    description="A coffee counter, where drinks are made to order, step by step.",
    presets={"UrgentOrder": ".presets:UrgentOrder", "FreePlay": ".presets:FreePlay"},
)
