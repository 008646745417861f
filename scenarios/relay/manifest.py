from playground import ScenarioManifest

MANIFEST = ScenarioManifest(
    id="relay",
    description="A parcel depot with two arms, which hand goods over from one side to the other.",
    presets={"RedirectedParcel": ".presets:RedirectedParcel", "FreePlay": ".presets:FreePlay"},
)
