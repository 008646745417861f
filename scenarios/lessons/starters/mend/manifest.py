from playground import ScenarioManifest

MANIFEST = ScenarioManifest(
    id="mend",
    presets={
        "BothCubes": ".presets:BothCubes",
        "StepByStep": ".presets:StepByStep",
        "TwoPresses": ".presets:TwoPresses",
    },
)
