from playground import ScenarioManifest

MANIFEST = ScenarioManifest(
    id="press_button",
    description="Five buttons that stay down once pressed.",
    presets={
        "FirstTask": ".presets:FirstTask",
        "ButtonSequence": ".presets:ButtonSequence",
        "InterruptedSequence": ".presets:InterruptedSequence",
        "RememberTheRule": ".presets:RememberTheRule",
        "FreePlay": ".presets:FreePlay",
    },
    skills={"press_sequence": ".skills:PressSequence"},
)
