"""A check's work is linear in the stages. Steps are counted here, and `benchmarks/checking.py` takes the time."""

import pytest

from playground.checks.checker import check, playing
from playground.engine.turn import Turn
from playground.world.ideal import IDEAL
from tests.support.drafts import draft

TRAY = "('red_tray', 'blue_tray')[n % 2]"
STAGES = {
    "no-target": f"stage(At('red_cube_1', {TRAY}), say=None if n else 'Go.', target=None, limit=2)",
    "target-too-small": f"stage(At('red_cube_1', {TRAY}), say=None if n else 'Go.', target=1, limit=2)",
}


@pytest.mark.parametrize("code", STAGES)
def test_five_times_the_stages_take_at_most_six_times_the_steps(code, tmp_path, monkeypatch):
    steps, finish = [], Turn.result
    monkeypatch.setattr(Turn, "result", lambda turn: steps.append(None) or finish(turn))
    monkeypatch.setattr(playing, "PHYSICS", IDEAL)

    def steps_for(stages):
        steps.clear()
        catalog, source = draft(tmp_path, f"*[{STAGES[code]} for n in range({stages})]")
        findings = [finding for finding in check(catalog, source).findings if finding.code == code]
        assert len(findings) == stages
        run, _ = playing.evidence_of_all(catalog, source, findings)
        assert len(run.nodes) == 1 + 2 * stages
        return len(steps)

    assert steps_for(40) <= 6 * steps_for(8)
