"""Questions about a scene, with answers worked out from it."""

from typing import Literal, Self

from pydantic import model_validator

from playground.contract.wording import at_place, join
from playground.world.cubes import Cube
from playground.world.record import Record
from playground.world.scene import Scene
from playground.world.things import GRIPPER, LOOSE, TABLE

Topic = Literal[
    "count",
    "where",
    "contents",
    "present",
    "color",
    "holding",
    "sorted",
    "misplaced",
    "count_misplaced",
    "count_trays",
    "buttons",
    "pressed",
    "released",
    "count_pressed",
    "count_buttons",
]


class SceneQuestion(Record):
    """A topic, narrowed to the cubes of a colour, at a location or of a name, or to one button."""

    topic: Topic
    color: str | None = None
    location: str | None = None
    cube: str | None = None
    button: str | None = None

    @model_validator(mode="after")
    def _has_only_what_its_topic_uses(self) -> Self:
        for name in ("color", "location", "cube", "button"):
            if getattr(self, name) is not None and name not in _NARROWED_BY.get(self.topic, ()):
                raise ValueError(f'a "{self.topic}" question takes no {name}')
        return self

    @property
    def text(self) -> str:
        """The question in English."""
        cubes, place = self._noun(2), self._place
        match self.topic:
            case "count":
                return f"How many {cubes} are{place or ' there'}?"
            case "where":
                return f"Where is {self.cube}?" if self.cube else f"Where are the {cubes}?"
            case "contents":
                return f"Which {cubes} are{place or ' there'}?"
            case "present":
                return f"Is {self.cube}{place or ' there'}?" if self.cube else f"Are there any {cubes}{place}?"
            case "color":
                return f"What colour is {self.cube}?" if self.cube else f"What colours are the cubes{place}?"
            case "pressed" if self.button:
                return f"Is {self.button} pressed?"
            case _:
                return _WORDING[self.topic]

    def answer(self, scene: Scene) -> str:
        """A sentence that answers the question about `scene`, also when what it names has gone."""
        if self.cube and scene.location_of(self.cube) is None:
            return self._gone(self.cube)
        if self.location and self.location not in (*scene.locations, GRIPPER, LOOSE):
            return self._gone(self.location)
        if self.button and all(button.name != self.button for button in scene.buttons):
            return self._gone(self.button)
        if self.topic in ("buttons", "pressed", "released", "count_pressed", "count_buttons"):
            return self._about_buttons(scene)
        if self.topic in ("sorted", "misplaced", "count_misplaced"):
            return self._about_sorting(scene)
        return self._about_cubes(scene)

    def _about_cubes(self, scene: Scene) -> str:
        cubes = [cube for cube in scene.cubes_at(self.location, self.color) if self.cube in (None, cube.name)]
        match self.topic:
            case "holding":
                return f"The gripper holds {scene.held.name if scene.held else 'nothing'}."
            case "count_trays":
                return _there_are(len(scene.trays), "tray") + "."
            case "count":
                return f"{_there_are(len(cubes), self._noun(1))}{self._place}."
            case "present" if self.cube:
                return f"{'Yes' if cubes else 'No'}, {_whereabouts([scene.cube(self.cube)])}"
            case "present":
                return f"{'Yes' if cubes else 'No'}, t{_there_are(len(cubes), self._noun(1))[1:]}{self._place}."
            case _ if not cubes:
                return f"There are no {self._noun(2)}{self._place}."
            case "color":
                colors = join(dict.fromkeys(cube.color for cube in cubes))
                return f"{'It is' if len(cubes) == 1 else 'They are'} {colors}."
            case _:
                return _whereabouts(cubes)

    def _about_sorting(self, scene: Scene) -> str:
        homes = {tray.color: tray.name for tray in scene.trays}
        astray = [cube.name for cube in scene.cubes if cube.location != homes.get(cube.color, cube.location)]
        count = f"{len(astray)} {'cube is' if len(astray) == 1 else 'cubes are'} out of place."
        if self.topic == "sorted":
            return f"No, {count}" if astray else "Yes, the cubes are sorted."
        if self.topic == "count_misplaced":
            return count
        return f"{_are(astray)} out of place." if astray else "No cube is out of place."

    def _about_buttons(self, scene: Scene) -> str:
        if self.button:
            pressed = scene.button(self.button).pressed
            return f"Yes, {self.button} is pressed." if pressed else f"No, {self.button} is not pressed."
        if self.topic == "buttons":
            names = [button.name for button in scene.buttons]
            return f"{_are(names)} there." if names else "There are no buttons."
        if self.topic == "count_buttons":
            return _there_are(len(scene.buttons), "button") + "."
        state = "released" if self.topic == "released" else "pressed"
        names = [button.name for button in scene.buttons if button.pressed == (state == "pressed")]
        if self.topic == "count_pressed":
            return f"{len(names)} {'button is' if len(names) == 1 else 'buttons are'} pressed."
        return f"{_are(names)} {state}." if names else f"No button is {state}."

    def _gone(self, name: str) -> str:
        yes_or_no = self.topic in ("present", "pressed")
        return f"No, there is no {name}." if yes_or_no else f"There is no {name}."

    def _noun(self, count: int) -> str:
        return f"{self.color + ' ' if self.color else ''}cube{'' if count == 1 else 's'}"

    @property
    def _place(self) -> str:
        return f" {at_place(self.location)}" if self.location else ""


_NARROWED_BY = {
    "count": ("color", "location"),
    "where": ("color", "cube"),
    "contents": ("color", "location"),
    "present": ("color", "location", "cube"),
    "color": ("location", "cube"),
    "pressed": ("button",),
}

_WORDING = {
    "holding": "What is the robot holding?",
    "sorted": "Are the cubes sorted?",
    "misplaced": "Which cubes are out of place?",
    "count_misplaced": "How many cubes are out of place?",
    "count_trays": "How many trays are there?",
    "buttons": "Which buttons are there?",
    "pressed": "Which buttons are pressed?",
    "released": "Which buttons are released?",
    "count_pressed": "How many buttons are pressed?",
    "count_buttons": "How many buttons are there?",
}


def suggest_questions(scene: Scene) -> list[SceneQuestion]:
    """Questions that make sense for the objects of `scene`."""
    questions = []
    if scene.cubes:
        first = scene.cubes[0]
        questions += [SceneQuestion(topic="count", location=location) for location in scene.locations]
        questions += [
            SceneQuestion(topic="count", color=first.color),
            SceneQuestion(topic="where", cube=first.name),
            SceneQuestion(topic="contents", location=scene.locations[-1]),
            SceneQuestion(topic="present", color=first.color, location=TABLE),
            SceneQuestion(topic="holding"),
        ]
    if scene.buttons:
        questions += [
            SceneQuestion(topic="count_pressed"),
            SceneQuestion(topic="pressed"),
            SceneQuestion(topic="pressed", button=scene.buttons[0].name),
        ]
    return questions


def _are(names: list[str]) -> str:
    return f"{join(names)} {'is' if len(names) == 1 else 'are'}"


def _there_are(count: int, noun: str) -> str:
    return f"There is 1 {noun}" if count == 1 else f"There are {count or 'no'} {noun}s"


def _whereabouts(cubes: list[Cube]) -> str:
    places: dict[str, list[str]] = {}
    for cube in cubes:
        places.setdefault(cube.location, []).append(cube.name)
    return " ".join(f"{_are(names)} {at_place(location)}." for location, names in places.items())
