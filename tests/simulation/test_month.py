from tests.simulation.faults import FAULTS
from tests.simulation.month import Month, Size


def test_week_of_changes_faults_and_kills_loses_repeats_and_hides_nothing(cli):
    month = Month(cli, Size(feeds=18, days=7, feeds_a_host=3, page_size=6, outages_a_run=1, timeout=0.25), seed=1)

    month.live()

    assert month.keeper.reported.keys() == {fault.name for fault in FAULTS}
    assert month.kills
