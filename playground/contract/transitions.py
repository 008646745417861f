"""Transitions: changes to the scene that are not the robot's doing."""

from playground.contract.arguments import ButtonName, CubeName, Location
from playground.contract.specs import Specified
from playground.world.scene import Scene
from playground.world.things import TABLE


class BaseStageEnvironmentTransition(Specified):
    """Runs once, when its stage is entered. Define `apply`."""

    def apply(self, scene: Scene) -> Scene:
        """The changed scene. See `Scene.add_cube`, `move_cube`, `remove_cube` and `set_button`."""
        raise NotImplementedError(f"{type(self).__name__} must define apply(self, scene).")

    def describe(self, before: Scene, after: Scene) -> str:
        """What happened, in a sentence. By default it is read off the two scenes."""
        was, now = before.objects, after.objects
        changes = [f"A person takes {name} away." for name in was if name not in now]
        for name, state in now.items():
            if name not in was:
                changes.append(f"{name} arrives {after.at(state)}.")
            elif state != was[name] and after.location_of(name):
                changes.append(f"A person puts {name} {after.at(state)}.")
            elif state != was[name]:
                changes.append(f"{name} is {state}.")
        return " ".join(changes) or "Nothing changes."


class DeliverCubes(BaseStageEnvironmentTransition):
    """New cubes arrive.

    cubes: How many of each colour.
    """

    def __init__(self, cubes: dict[str, int], location: Location = TABLE) -> None:
        self.cubes, self.location = dict(cubes), location

    def apply(self, scene: Scene) -> Scene:
        for color, count in self.cubes.items():
            for _ in range(count):
                scene = scene.add_cube(color, self.location)
        return scene


class MoveCube(BaseStageEnvironmentTransition):
    """A person moves a cube."""

    def __init__(self, name: CubeName, location: Location) -> None:
        self.name, self.location = name, location

    def apply(self, scene: Scene) -> Scene:
        return scene.move_cube(self.name, self.location)


class RemoveCube(BaseStageEnvironmentTransition):
    """A person takes a cube away."""

    def __init__(self, name: CubeName) -> None:
        self.name = name

    def apply(self, scene: Scene) -> Scene:
        return scene.remove_cube(self.name)


class ReleaseButton(BaseStageEnvironmentTransition):
    """A button springs back up."""

    def __init__(self, button: ButtonName) -> None:
        self.button = button

    def apply(self, scene: Scene) -> Scene:
        return scene.set_button(self.button, pressed=False)
