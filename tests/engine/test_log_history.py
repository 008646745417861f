"""States share their logs, and a verifier still gets a list of its own."""

import copy
import random
from functools import reduce

import numpy as np
import pytest

from playground import Log
from playground.engine.log_history import LONG, NO_LOGS, LogHistory

LOGS = [Log(number) for number in range(LONG + 3)]
HISTORY = reduce(LogHistory.with_entry, LOGS, NO_LOGS)


def test_a_branch_leaves_the_history_that_it_grew_from_as_it_was():
    history = NO_LOGS
    for length, log in enumerate(LOGS):
        history.with_entry(Log("branch"))
        assert (list(history), len(history)) == (LOGS[:length], length)
        history = history.with_entry(log)


def last_by_pattern(logs):
    match logs:
        case [*_, before, last]:
            return before, last


USES = [
    *(len, bool, list, tuple, set, repr, copy.copy, copy.deepcopy, last_by_pattern),
    lambda logs: (logs[-1], logs[-3], logs[-4], logs[0], logs[-2:]),
    lambda logs: (isinstance(logs, list), [*logs], next(reversed(logs))),
    lambda logs: (LOGS[:1] + logs, logs * 2),
    lambda logs: logs + HISTORY.for_verifier(),
    lambda logs: logs == HISTORY.for_verifier(),
    lambda logs: LOGS == logs,  # noqa: SIM300
    lambda logs: Log(5) in logs,
    lambda logs: (logs.pop(), logs.append(Log("mine")), len(logs), logs[-1]),
    lambda logs: logs.sort(key=lambda log: -log.content),
    lambda logs: random.Random(0).shuffle(logs),
    lambda logs: np.array(logs).shape,
]


@pytest.mark.parametrize("use", USES)
def test_a_long_log_behaves_as_any_list(use):
    given, plain = HISTORY.for_verifier(), list(LOGS)
    assert use(given) == use(plain)
    assert (list(given), list(HISTORY)) == (plain, LOGS)
