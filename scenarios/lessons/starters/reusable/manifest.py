from playground import ScenarioManifest

MANIFEST = ScenarioManifest(id="reusable", presets={"Orders": ".presets:Orders"})
