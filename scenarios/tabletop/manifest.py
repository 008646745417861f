from playground import ScenarioManifest

MANIFEST = ScenarioManifest(
    id="tabletop",
    description="Any table that you can describe: your own things, places and states, and one or two arms.",
    presets={"FreePlay": ".presets:FreePlay", "TwoArms": ".presets:TwoArms"},
)
