from playground import ScenarioManifest

_SCENES = ["OneCube", "SpareRed", "OrderByGoals", "OrderByLog", "OnABudget", "HowMany", "Detour", "NewJob", "Shift"]
_BROKEN = ["BothCubes", "StepByStep", "TwoPresses"]

MANIFEST = ScenarioManifest(
    id="lessons",
    description="The scenes and exercises of the Learn page.",
    presets={name: f".presets:{name}" for name in _SCENES}
    | {name: f".starters.mend.presets:{name}" for name in _BROKEN},
    exercises=[*_SCENES, *_BROKEN],
    starters={
        "reusable": "starters/reusable",
        "mend": "starters/mend",
        "your-own": "starters/your_own",
        "own-object": "starters/own_object",
    },
)
