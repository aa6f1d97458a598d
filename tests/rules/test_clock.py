"""Lengths of game time, read and written."""

import pytest

from witsend import Refused
from witsend.campaign.story.timestamps import moment
from witsend.dice import Dice
from witsend.engine.clock import Duration, read_length, seconds_in, span

HOUR, DAY = 3_600, 86_400


@pytest.mark.parametrize(
    ("lengths", "seconds"),
    [
        ({"rounds": 4}, 60),
        ({"hours": 1.5}, 5_400),
        ({"days": "２", "minutes": " 1 "}, 2 * DAY + 60),
        ({"weeks": 1, "hours": 0}, 7 * DAY),
        ({"months": 1}, 30 * DAY),
    ],
)
def test_lengths_add_up_with_a_15_second_round_and_a_30_day_month(lengths, seconds):
    assert seconds_in(lengths) == seconds


@pytest.mark.parametrize("amount", [0, -1, "", "soon", True, None, float("nan"), 10**9])
def test_the_clock_only_moves_forward_and_not_for_ever(amount):
    with pytest.raises(Refused) as refused:
        seconds_in({"days": amount})
    assert list(refused.value.fields) == ["amount"]


def test_an_unknown_unit_is_refused_with_those_there_are():
    with pytest.raises(Refused, match="rounds, minutes, hours, days, weeks or months"):
        seconds_in({"years": 1})


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (1, "1 round"),
        (60, "1 minute"),
        (75, "5 rounds"),
        (120, "2 minutes"),
        (HOUR - 15, "59 minutes"),
        (300, "5 minutes"),
        (HOUR + 90, "1 hour 1 minute"),
        (DAY + 60, "1 day"),
        (21 * DAY, "3 weeks"),
        (37 * DAY, "1 month 7 days"),
    ],
)
def test_a_span_is_told_in_its_two_largest_units(seconds, words):
    assert span(seconds) == words


def test_the_clock_starts_at_midnight_on_day_1():
    assert moment(0) == "Day 1, 00:00"
    assert moment(2 * DAY + 21 * HOUR + 315) == "Day 3, 21:05:15"


def test_a_duration_is_dice_and_a_unit():
    assert Duration.parse(" 1D4 + 1 Rounds") == (Dice((4,), 1), "round")
    assert [str(Duration.parse(text)) for text in ("1 hours", "d6 day")] == ["1 hour", "1d6 days"]


@pytest.mark.parametrize("typed", ["", "hours", "3", "3 ages", "1d hours"])
def test_a_duration_without_both_is_refused(typed):
    with pytest.raises(Refused):
        Duration.parse(typed)


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("3 hours", 3 * HOUR),
        (" ３ Hours. ", 3 * HOUR),
        ("3h", 3 * HOUR),
        ("1.5 hrs", 5_400),
        ("1h30m", 5_400),
        ("1 hour and 30 mins", 5_400),
        ("an hour", HOUR),
        ("for a week", 7 * DAY),
        ("1 month 7 days", 37 * DAY),
        ("4 rounds", 60),
    ],
)
def test_a_length_is_read_as_people_type_it(typed, seconds):
    assert read_length(typed) == seconds


@pytest.mark.parametrize("typed", ["", "3", "soon", "0 days", "-1 day", "1d4 rounds", "1,5 hours"])
def test_a_refused_length_suggests_only_what_would_be_accepted(typed):
    with pytest.raises(Refused) as refused:
        read_length(typed)
    assert "1d4" not in str(refused.value)
