from playground import ScenarioManifest

MANIFEST = ScenarioManifest(
    id="color_sorting",
    description="Coloured cubes, and trays to sort them into.",
    presets={
        "CleanTablePreset": ".presets:CleanTablePreset",
        "CrossColorPreset": ".presets:CrossColorPreset",
        "QuestionWhileSorting": ".interruptions:QuestionWhileSorting",
        "NewDelivery": ".interruptions:NewDelivery",
        "ChangeOfPlan": ".interruptions:ChangeOfPlan",
        "MeddlingPerson": ".interruptions:MeddlingPerson",
        "TwoRequests": ".interruptions:TwoRequests",
        "FreePlay": ".presets:FreePlay",
    },
    skills={"sort_cubes": ".skills:SortCubes"},
)
