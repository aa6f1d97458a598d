"""A loss as a scenario prints it, and percentile dice in the order that they fell."""

import pytest

from witsend import Campaign, Refused
from witsend.dice import D100
from witsend.dice.throws import read_throw


@pytest.mark.parametrize(
    ("typed", "loss"),
    [
        ("SAN 1/1D4", "1/1d4"),
        ("(0/1d6 SAN loss)", "0/1d6"),
        ("Sanity Loss: 1/1D6.", "1/1d6"),
        ("SAN loss: 1 / 1D6 + 1 Sanity points", "1/1d6+1"),
        ("[san1/d%]", "1/1d100"),
        ("1d6 SAN", "0/1d6"),
    ],
)
def test_a_loss_is_read_inside_its_words(typed, loss):
    campaign = Campaign("Tuesday")
    assert campaign.convert(typed, "traveller") == {"loss": loss}
    eddie = campaign.add("traveller", end=8)
    odds = (campaign.odds(eddie, "check", loss=one).of("sanity") for one in (typed, loss))
    assert next(odds) == next(odds)


@pytest.mark.parametrize("typed", ["SAN", "SAN 1/", "Damage 1/1d6", "SAN 0/1.5", "SAN 0/1, 1/1d6"])
def test_other_words_and_broken_losses_are_refused(typed):
    with pytest.raises(Refused, match="Loss"):
        Campaign("Tuesday").convert(typed, "traveller")


@pytest.mark.parametrize(
    ("typed", "total"), [("70 5", 75), ("5 70", 75), ("0 70", 70), ("5 00", 5), ("0 00", 100)]
)
def test_the_tens_die_may_come_first_or_second(typed, total):
    assert read_throw(D100, typed).total == total


@pytest.mark.parametrize("typed", ["5 0", "7 5", "70 50", "5 75"])
def test_two_dice_with_no_one_tens_die_are_refused(typed):
    with pytest.raises(Refused, match="1d100"):
        read_throw(D100, typed)
