"""Formulas and losses, as people type them."""

import pytest

from witsend import Refused
from witsend.dice import Dice, Loss


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("2 / 2D4+1", "2/2d4+1"),
        (" 0/1d3 ", "0/1d3"),
        ("1d10/1d100", "1d10/1d100"),
        ("0/d6", "0/1d6"),
        ("1 / 1D6 + 1", "1/1d6+1"),
        ("0/d%", "0/1d100"),
        ("0/1D4-1", "0/1d4−1"),
        ("0/1D4−1", "0/1d4−1"),
        ("0/1D4–1", "0/1d4−1"),
        ("１／２ｄ６＋１", "1/2d6+1"),
        ("1\u00a0/\u202f1d6", "1/1d6"),
        ("1d6", "0/1d6"),
        ("1/1W6", "1/1d6"),
        ("0/1K4", "0/1d4"),
        ("W3 / 2w10+1", "1d3/2d10+1"),
        ("SAN check 1/k%", "1/1d100"),
        ("1/1d6+2+1d4+1d6-1", "1/2d6+1d4+1"),
    ],
)
def test_a_loss_is_read_as_written(typed, read):
    assert str(Loss.parse(typed)) == read


@pytest.mark.parametrize(
    "typed",
    [
        *("1/1d6/2", "1/", "/1d6", "0/1d0", "0/0d6", "0/2d", "0/1d6x", "0/1.5", "", " "),
        *("0/1d6+", "0/1 2", "0/1d6²", "0/2d6-1d4", "-1/1d6", "0/1d6d6"),
    ],
)
def test_a_garbled_loss_is_refused(typed):
    with pytest.raises(Refused):
        Loss.parse(typed)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("0/999999d999999", "100 dice"),
        ("0/101d6", "100 dice"),
        ("0/60d6+41d4", "100 dice"),
        ("0/1d1001", "1,000 sides"),
        ("0/10000", "9,999"),
        pytest.param("1+" * 50 + "1", "100 characters", id="101 characters"),
        pytest.param("1d6+" * 2_500, "100 characters", id="10,000 characters"),
    ],
)
def test_a_loss_past_a_limit_is_refused_with_that_limit(typed, cause):
    with pytest.raises(Refused, match=cause):
        Loss.parse(typed)


@pytest.mark.parametrize(
    ("typed", "least", "most"),
    [("d%", 1, 100), ("2d4+1", 3, 9), ("1d4-2", -1, 2), ("7", 7, 7), ("100d1000", 100, 100_000)],
)
def test_dice_know_their_range(typed, least, most):
    dice = Dice.parse(typed)
    assert (dice.least, dice.most) == (least, most)
