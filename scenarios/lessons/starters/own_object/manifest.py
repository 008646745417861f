from playground import ScenarioManifest

MANIFEST = ScenarioManifest(id="own_object", presets={"PutItAway": ".presets:PutItAway"})
