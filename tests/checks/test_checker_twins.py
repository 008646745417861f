"""Each finding has a broken scenario that raises it, and a mended twin that does not."""

import pytest

from playground.checks.checker import SEVERITIES, check, evidence
from tests.support.mistakes import MISTAKES
from tests.support.twins import CASES, grave

PAIRS = CASES | MISTAKES


def test_every_code_has_its_twins():
    assert {twins.finding for twins in PAIRS.values()} == set(SEVERITIES)


@pytest.mark.parametrize("name", PAIRS)
def test_a_broken_scenario_gets_its_finding_and_no_noise(name, tmp_path):
    twins = PAIRS[name]
    catalog, source = twins.load(tmp_path, twins.broken)
    report = check(catalog, source)
    (finding,) = [finding for finding in report.findings if finding.code == twins.finding]
    assert finding.stage == twins.stage
    assert {code for code, _ in grave(report)} - {twins.finding} == set(twins.also)
    if report.stages and finding.stage is not None:
        end = evidence(catalog, source, finding)[1].state
        assert end.index >= finding.stage - (finding.code == "invalid")


@pytest.mark.parametrize("name", PAIRS)
def test_a_mended_twin_is_clean_and_confirmed_in_physics(name, tmp_path):
    twins = PAIRS[name]
    report = check(*twins.load(tmp_path, twins.mended))
    assert twins.finding not in [finding.code for finding in report.findings]
    assert grave(report) == []
    assert all(stage.confirmed for stage in report.stages)
