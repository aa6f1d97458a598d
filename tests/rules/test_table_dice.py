"""A d66, and tables that count from zero: with the app's dice, real dice and the odds."""

from random import Random

import pytest

from support.house import switch_off
from witsend import Campaign, Refused
from witsend.campaign.house import OWN, add_table, roll_table
from witsend.dice import D20, D66, Dice, read_throw, throw
from witsend.odds.distributions import ways
from witsend.table_files.reading import find_table

THIRTY_SIX = [int(tens + units) for tens in "123456" for units in "123456"]


def test_d66_is_tens_and_units_but_1d66_has_66_sides():
    assert [Dice.parse(typed) for typed in ("d66", " D66 ", "1d66")] == [D66, D66, Dice((66,))]
    modified = Dice.parse("d66+2")
    assert (str(modified), modified.least, modified.most) == ("d66+2", 13, 68)
    with pytest.raises(Refused, match="no other dice"):
        Dice.parse("d66+1d6")


def test_each_of_its_results_is_as_likely_as_any_other():
    random = Random(1)
    assert sorted({throw(D66, random).total for _ in range(600)}) == THIRTY_SIX
    assert ways(D66) == tuple((total, 1) for total in THIRTY_SIX)


@pytest.mark.parametrize("typed", [53, "53", "5 3", "5,3"])
def test_real_dice_are_read_tens_first(typed):
    assert read_throw(D66, typed).total == 53


@pytest.mark.parametrize("typed", [8, "17", "70", "5 7", "30 5", "4 4 4"])
def test_what_a_d66_cannot_show_is_refused(typed):
    with pytest.raises(Refused, match="tens first"):
        read_throw(D66, typed)


@pytest.mark.parametrize(
    ("text", "rolls"),
    [
        ("D66\n11-36 Fog\n41-66 Rain", {"3 6": "Fog", "4 1": "Rain"}),
        ("d100\n00-09 Fog\n10-99 Rain", {"00": "Fog", "09": "Fog", "10": "Rain", "99": "Rain"}),
        ("d10\n0 Fog\n1-9 Rain", {"0": "Fog", "1": "Rain"}),
    ],
)
def test_real_dice_find_the_row_that_the_book_would(text, rolls):
    campaign = Campaign("Tuesday")
    table = add_table(campaign, find_table(text).table)
    assert {roll: roll_table(campaign, OWN, table, roll).parts[0].name for roll in rolls} == rolls


def test_a_huge_number_is_refused_wherever_it_is_a_roll():
    campaign, huge = Campaign("Tuesday"), 10**5000
    who = campaign.add("traveller", name="Eddie", end=8)
    for attempt in (
        lambda: read_throw(D20, huge),
        lambda: read_throw(Dice((6,), acing=True), -huge),
        lambda: roll_table(campaign, "savage", "fright", huge),
        lambda: roll_table(campaign, "savage", "fright", modifier=huge),
        lambda: campaign.act(who, "check", loss="0/1", rolls={"check": huge}),
    ):
        with pytest.raises(Refused):
            attempt()


@pytest.mark.parametrize(
    ("chosen", "why"),
    [
        ("heavy_torture", "switched off"),
        ("Torture: the self taken apart", "switched off"),
        ("r_0a1b2c3d4e5f", "no longer in play"),
        ("r12_3", "no longer in play"),
    ],
)
def test_a_row_that_is_not_in_play_is_refused_without_its_words_or_its_id(chosen, why):
    campaign = Campaign("Tuesday")
    switch_off(campaign, themes=["torture"])
    with pytest.raises(Refused, match=why) as refused:
        campaign.book("fuzion").row("situations", chosen)
    assert not {"_", "“"} & set(str(refused.value))
    assert "ortur" not in str(refused.value)
