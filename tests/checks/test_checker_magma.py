from playground.catalog import Source
from playground.checks.checker import check
from tests.support.magma import magma_catalog


def checked(preset):
    return check(magma_catalog(), Source(preset=f"magma.{preset}"))


def test_a_sound_preset_has_no_error_or_warning_and_no_longer_count_is_called_the_shortest():
    report = checked("make_coffee.ConstrainedPreset")
    assert [finding for finding in report.findings if finding.severity != "note"] == []
    assert all(stage.confirmed for stage in report.stages)
    assert [(stage.calls, stage.proven) for stage in report.stages if stage.kind == "action"] == [(3, False)]


def test_an_attribute_edit_that_is_already_applied_is_an_error():
    report = checked("warehouse_sorting.WarehouseSortingSimpAdd2")
    assert {finding.code for finding in report.errors} == {"edit-already-applied"}
    assert str(report.errors[0].moves[-1]) == 'add_new_location(location_name="area4")'
