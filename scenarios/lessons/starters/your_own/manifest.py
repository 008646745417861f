from playground import ScenarioManifest

MANIFEST = ScenarioManifest(id="your_own", presets={"MyTask": ".presets:MyTask"})
