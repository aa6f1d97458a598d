"""Throws of the dice: typed in from the table, or rolled by the app."""

from random import Random

import pytest

from witsend import Refused
from witsend.dice import D6, D100, Dice, read_throw, throw

D10, TWO_D6 = Dice((10,)), Dice((6, 6))
ACING_D6, ACING_2D6 = Dice((6,), acing=True), Dice((6, 6), acing=True)


@pytest.mark.parametrize(
    ("dice", "typed", "total"),
    [
        (D100, "00", 100),
        (D100, "0", 100),
        (D100, "07", 7),
        (D100, "70 3", 73),
        (D100, "00 0", 100),
        (D10, "0", 10),
        (Dice((10, 10)), "0 4", 14),
        (TWO_D6, "3 4", 7),
        (TWO_D6, "3+4", 7),
        (TWO_D6, " ３, ４ ", 7),
        (TWO_D6, "7", 7),
        (Dice((12, 2)), "2 11", 13),
        (Dice((4,), 1), 3, 3),
        (ACING_D6, "6+6+2", 14),
        (ACING_D6, "14", 14),
        (ACING_2D6, "6 3 6 1", 16),
        (ACING_2D6, "12", 12),
    ],
)
def test_a_throw_is_read_as_the_table_calls_it(dice, typed, total):
    assert read_throw(dice, typed).total == total


@pytest.mark.parametrize(
    ("dice", "typed", "cause"),
    [
        (D6, "7", "It shows 1 to 6"),
        (D6, "0", "It shows 1 to 6"),
        (D100, 0, "It shows 1 to 100"),
        (TWO_D6, "1", "It shows 2 to 12"),
        (TWO_D6, "7 1", "It shows 2 to 12"),
        (TWO_D6, "1 2 3", "It shows 2 to 12"),
        (ACING_D6, "6", "roll it again and add"),
        (ACING_D6, "12", "roll it again and add"),
        (ACING_D6, "6+6", "roll it again and add"),
        (ACING_2D6, "6 3", "roll it again and add"),
        (ACING_D6, "3+2", "Only a 6 is rolled again"),
        (ACING_D6, "0", "starts at 1"),
        (ACING_2D6, "1", "starts at 2"),
        *((D6, typed, "Enter what 1d6 shows") for typed in ("", "four", "-1", "2.5", "3+")),
    ],
)
def test_what_the_dice_cannot_show_is_refused_with_what_they_can(dice, typed, cause):
    with pytest.raises(Refused, match=cause):
        read_throw(dice, typed)


def test_the_apps_dice_show_every_total_and_no_other():
    random = Random(1)
    assert {throw(TWO_D6, random).total for _ in range(2_000)} == set(range(2, 13))


def test_an_acing_die_goes_past_its_highest_face_and_never_stops_on_it():
    random = Random(1)
    totals = {throw(ACING_D6, random).total for _ in range(2_000)}
    assert totals & set(range(15)) == set(range(1, 15)) - {6, 12}


@pytest.mark.parametrize(
    "dice", [D10, D100, Dice((100, 100)), Dice((12, 2)), ACING_2D6, Dice((2,) * 100, acing=True)]
)
def test_every_throw_reads_back_from_its_own_text(dice):
    random = Random(1)
    throws = [throw(dice, random) for _ in range(100)]
    assert [read_throw(dice, str(thrown)) for thrown in throws] == throws
