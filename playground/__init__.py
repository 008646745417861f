"""The API that scenario authors write against."""

from playground.contract.arguments import (
    ButtonName,
    Choices,
    CubeColor,
    CubeName,
    DrawerName,
    InForm,
    ItemColor,
    ItemName,
    KindName,
    Location,
    StateName,
    Target,
)
from playground.contract.environments import Environment
from playground.contract.errors import ScenarioError
from playground.contract.faults import BaseError, FaultContext, GraspFailure, Masking, OneShotFailure
from playground.contract.goals import BaseGoal, Explanation
from playground.contract.instructions import EmptyInstruction, Instruction, StageInput, UserInstruction
from playground.contract.logs import Log
from playground.contract.questions import SceneQuestion
from playground.contract.restraint import NothingElse
from playground.contract.scene_goals import CountAt, HasState, IsOpen
from playground.contract.skills import BaseSkill, CallTick, MessTick, RetryingSkill, SkillSpec, ToolStatus
from playground.contract.stages import BaseTaskStage, StageErrorParameters, StageGlobalParameters, TextOnlyValidation
from playground.contract.standard_goals import (
    And,
    At,
    AtLeastCountAt,
    ExactCountAt,
    MaxAt,
    NotAt,
    Or,
    Placed,
    Pressed,
    Share,
)
from playground.contract.standard_stages import (
    AcknowledgeStage,
    AskingBaseStage,
    CompletionAnswerStage,
    GoalStage,
    SceneQuestionStage,
)
from playground.contract.tasks import BaseTask, InitializationParameters, ScenarioManifest, SituationInit
from playground.contract.tools import BaseToolsAPI, ToolError, ToolResult, register_tool
from playground.contract.transitions import (
    AddItem,
    BaseStageEnvironmentTransition,
    DeliverCubes,
    MoveCube,
    MoveItem,
    ReleaseButton,
    RemoveCube,
    RemoveItem,
    SetOpen,
    SetState,
    TakeTop,
)
from playground.contract.vocabulary import BUTTON_WORDS, CUBE_WORDS, Vocabulary
from playground.world.cubes import Cube, Tray
from playground.world.errors import SceneError
from playground.world.geometry import COLORS
from playground.world.kinds import Kind, Part, StateValue
from playground.world.layout import ItemOptions, KindOptions, PlaceOptions, SceneOptions
from playground.world.scene import Scene
from playground.world.things import GRIPPER, TABLE, Button, Item, Place, Robot

JUDGE = TextOnlyValidation.JUDGE
SAY_ONLY = TextOnlyValidation.SAY_ONLY

__all__ = [
    "BUTTON_WORDS",
    "COLORS",
    "CUBE_WORDS",
    "GRIPPER",
    "JUDGE",
    "SAY_ONLY",
    "TABLE",
    "AcknowledgeStage",
    "AddItem",
    "And",
    "AskingBaseStage",
    "At",
    "AtLeastCountAt",
    "BaseError",
    "BaseGoal",
    "BaseSkill",
    "BaseStageEnvironmentTransition",
    "BaseTask",
    "BaseTaskStage",
    "BaseToolsAPI",
    "Button",
    "ButtonName",
    "CallTick",
    "Choices",
    "CompletionAnswerStage",
    "CountAt",
    "Cube",
    "CubeColor",
    "CubeName",
    "DeliverCubes",
    "DrawerName",
    "EmptyInstruction",
    "Environment",
    "ExactCountAt",
    "Explanation",
    "FaultContext",
    "GoalStage",
    "GraspFailure",
    "HasState",
    "InForm",
    "InitializationParameters",
    "Instruction",
    "IsOpen",
    "Item",
    "ItemColor",
    "ItemName",
    "ItemOptions",
    "Kind",
    "KindName",
    "KindOptions",
    "Location",
    "Log",
    "Masking",
    "MaxAt",
    "MessTick",
    "MoveCube",
    "MoveItem",
    "NotAt",
    "NothingElse",
    "OneShotFailure",
    "Or",
    "Part",
    "Place",
    "PlaceOptions",
    "Placed",
    "Pressed",
    "ReleaseButton",
    "RemoveCube",
    "RemoveItem",
    "RetryingSkill",
    "Robot",
    "ScenarioError",
    "ScenarioManifest",
    "Scene",
    "SceneError",
    "SceneOptions",
    "SceneQuestion",
    "SceneQuestionStage",
    "SetOpen",
    "SetState",
    "Share",
    "SituationInit",
    "SkillSpec",
    "StageErrorParameters",
    "StageGlobalParameters",
    "StageInput",
    "StateName",
    "StateValue",
    "TakeTop",
    "Target",
    "TextOnlyValidation",
    "ToolError",
    "ToolResult",
    "ToolStatus",
    "Tray",
    "UserInstruction",
    "Vocabulary",
    "register_tool",
]
