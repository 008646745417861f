"""Drawing a task from a definition, as MAGMA's generator does, and drawing further requests for a run of it."""

import threading
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from random import Random
from typing import Any

from playground.contract.errors import ScenarioError
from playground.magma.standins.chance import drawing_from

MAX_DRAWS = 8
"""For each point at which a further request might fit."""

_COUNTERS = ("_generator_request_index", "_generator_tool_call_index")

History = tuple[int, ...]
"""Some requests in order. From 0 up, a number is one of the task's own. Below 0, it is the seed of a further one."""


@dataclass(frozen=True)
class DrawnRequest:
    stages: list[Any]
    state: Any
    """MAGMA's `TaskState` once the request has been served."""

    @property
    def calls(self) -> int:
        return sum(stage.get_target_tool_calls() for stage in self.stages)

    @property
    def outline(self) -> list[Any]:
        """What its stages say and want."""
        return [(s.get_description(), s.get_verification_prompt(), [vars(g) for g in s.goals]) for s in self.stages]


class Generator:
    def __init__(self, definition: Any, rng: Random, budget: int) -> None:
        """Draw requests until their stages' target calls would exceed `budget`."""
        self._definition, self._lock = definition, threading.Lock()
        self._base = definition.starting_state.clone()
        self._start = self._base.clone()
        for counter in _COUNTERS:
            self._start.properties.setdefault(counter, 0)
        self._draws: list[Any] = []
        """The generator's state before each of the task's own requests."""
        self.requests: list[DrawnRequest] = []
        state, calls = self._start, 0
        while calls < budget:
            self._draws.append(rng.getstate())
            request = self._draw(state, rng, budget - calls if self.requests else None)
            if request is None:
                break
            self.requests.append(request)
            state, calls = request.state, calls + request.calls

    def _draw(self, state: Any, rng: Random, room: int | None = None) -> DrawnRequest | None:
        """None if no request is possible, or if the one drawn wants more calls than there is `room` for."""
        state = state.clone()
        number, made = (state.properties.get(counter, 0) for counter in _COUNTERS)
        with drawing_from(rng):
            weighed = [(each, each.sampling_weight(state)) for each in self._definition.active_requests]
            if not (possible := [pair for pair in weighed if pair[1] > 0]):
                return None
            kind = rng.choices(possible, [weight for _, weight in possible])[0][0]
            parameters, name = kind.sample_parameters(state), type(kind).__name__
            stages = list(kind.create_stages(state, parameters))
            for stage in stages:
                stage.set_request_type(name)
            targets = [stage.get_target_tool_calls() for stage in stages]
            if None in targets or sum(targets) <= 0:
                raise ScenarioError(
                    f"the stages of {name} have the targets {targets}. In a generated task each stage needs a "
                    "target_tool_calls, and a request's must add up to at least 1."
                )
            if room is not None and sum(targets) > room:
                return None
            state = kind.apply_request(state, parameters)
            if kind.force_state_recompute():
                state = state.recompute_from_base(self._base)
        state.properties.update(zip(_COUNTERS, (number + 1, made + sum(targets)), strict=True))
        return DrawnRequest(stages, state)

    def replay(self, history: History) -> list[DrawnRequest]:
        """The requests of a history, drawn again. It ends early at one that can no longer be drawn."""
        requests, state = list[DrawnRequest](), self._start
        with self._lock:
            for number in history:
                rng = Random(f"further/{number}")
                if number >= len(self.requests):
                    break
                if number >= 0:
                    rng.setstate(self._draws[number])
                if (request := self._draw(deepcopy(state), rng)) is None:
                    break
                requests.append(request)
                state = request.state
        return requests

    def further(self, history: History, earliest: int, seed: int) -> History | None:
        """The start of `history`, with at least `earliest` requests, and then a new request.

        It comes at the first point where the requests after it would still have been drawn just as they were.
        """
        expected, rng = _outlines(self.replay(history)), Random(seed)
        for place in range(earliest, len(history) + 1):
            for _ in range(MAX_DRAWS):
                head = (*history[:place], -rng.randrange(1, 2**31))
                drawn = self.replay((*head, *history[place:]))
                if len(drawn) > len(history) and _outlines(drawn[place + 1 :]) == expected[place:]:
                    return head
        return None


def _outlines(requests: Sequence[DrawnRequest]) -> list[str]:
    return [repr(request.outline) for request in requests]
