"""How a meter is laid out."""

from witsend.engine.contract import Meter
from witsend.players.gauges import gauge

MARKS = ((-11, "Prolonged Insanity"), (0, "Temporary Insanity"))


def test_one_of_eleven_looks_nearly_empty_though_the_meter_runs_below_zero():
    drawn = gauge(Meter("Points", 1, 11, -12, MARKS))
    assert (drawn["fill"] < 10, drawn["share"], drawn["dire"]) == (True, 9.1, True)
    assert drawn["start"] == drawn["marks"][1]["at"]


def test_below_zero_the_fill_runs_back_from_zero_and_labels_do_not_overlap():
    drawn = gauge(Meter("Points", -6, 11, -12, MARKS))
    assert (drawn["start"] + drawn["fill"], drawn["share"]) == (drawn["marks"][1]["at"], 0)
    assert [mark["line"] for mark in drawn["marks"]] == [1, 0]
